import type { Base } from '../engine/engine.ts';
import { pathTo } from '../playbook/scope.ts';
import type { Scope } from '../playbook/types.ts';
import { readOr, type Stored, withValue } from '../store/documents.ts';
import type { StoreDocument } from '../store/store.ts';

/** Sums by name. One shard may go below zero, as a score need not be replaced in the shard that took it. */
export type Counts = Record<string, number>;

/** A `day` is named by its date, and `arms` by the share that is held out. */
type Kind = 'day' | 'arms';

/** Every scope adds to the root's counters, so each is spread over several documents for writers to choose from. */
const shards = 8;

function added(a: Counts, b: Counts): Counts {
  const sum = { ...a };
  for (const [name, amount] of Object.entries(b)) sum[name] = (sum[name] ?? 0) + amount;
  return sum;
}

/** The document to write. After a lost race, the next call most likely picks another shard. */
export async function countIn(
  base: Base,
  scope: Scope,
  kind: Kind,
  name: string,
  counts: Counts,
): Promise<StoreDocument> {
  const id = `${name}/${Math.floor(Math.random() * shards)}`;
  const stored = await readOr<Counts>(base, { scope, kind, id }, {});
  return withValue(stored, added(stored.value, counts));
}

/** A scope's days include those of the scopes below it, so that reading the root's costs no more than a tenant's. */
export const countInDay = (base: Base, scope: Scope, date: string, counts: Counts): Promise<StoreDocument[]> =>
  Promise.all(pathTo(scope).map((level) => countIn(base, level, 'day', date, counts)));

/** By name, from `first` to `last`. */
export async function readCounts(
  { store, settings }: Base,
  scope: Scope,
  kind: Kind,
  first: string,
  last: string = first,
): Promise<Map<string, Counts>> {
  const query = { kind, scope, after: `${first}/`, before: `${last}/~`, limit: Number.POSITIVE_INFINITY };
  const byName = new Map<string, Counts>();
  for (const { id, value } of (await store.listDocuments(settings.name, query)) as Stored<Counts>[]) {
    const name = id.slice(0, id.lastIndexOf('/'));
    byName.set(name, added(byName.get(name) ?? {}, value));
  }
  return byName;
}
