import { pathTo } from '../playbook/scope.ts';
import type { Scope } from '../playbook/types.ts';
import { type Documents, withValue } from '../store/documents.ts';
import type { Counts } from '../store/kinds.ts';
import type { StoreDocument } from '../store/store.ts';

type Kind = 'day' | 'arms';

/** Every scope adds to the root's counters, so each is spread over several documents for writers to choose from. */
const shards = 8;

export function added(a: Counts, b: Counts): Counts {
  const sum = { ...a };
  for (const [name, amount] of Object.entries(b)) sum[name] = (sum[name] ?? 0) + amount;
  return sum;
}

/** The document to write. After a lost race, the next call most likely picks another shard. */
export async function countIn(
  documents: Documents,
  scope: Scope,
  kind: Kind,
  name: string,
  counts: Counts,
): Promise<StoreDocument> {
  const id = `${name}/${Math.floor(Math.random() * shards)}`;
  const stored = await documents.readOr({ scope, kind, id }, {});
  return withValue(stored, added(stored.value, counts));
}

/** A scope's days include those of the scopes below it, so that reading the root's costs no more than a tenant's. */
export const countInDay = (
  documents: Documents,
  scope: Scope,
  date: string,
  counts: Counts,
): Promise<StoreDocument[]> =>
  Promise.all(pathTo(scope).map((level) => countIn(documents, level, 'day', date, counts)));

/** By name, from `first` to `last`. */
export async function readCounts(
  documents: Documents,
  scope: Scope,
  kind: Kind,
  first: string,
  last: string = first,
): Promise<Map<string, Counts>> {
  const query = { scope, after: `${first}/`, before: `${last}/~` };
  const byName = new Map<string, Counts>();
  for (const { id, value } of await documents.list(kind, query)) {
    const name = id.slice(0, id.lastIndexOf('/'));
    byName.set(name, added(byName.get(name) ?? {}, value));
  }
  return byName;
}
