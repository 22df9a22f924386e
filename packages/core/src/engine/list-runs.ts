import { isWithin } from '../playbook/scope.ts';
import type { Scope } from '../playbook/types.ts';
import type { RunRecord } from '../runs/types.ts';
import type { RunQuery } from '../store/store.ts';
import type { Base } from './engine.ts';

/** The newest runs of a scope and those below it. A store lists one scope or all, so the rest are merged here. */
export async function listRunsWithin(
  { store, settings: { name } }: Base,
  upper: Scope,
  query: Pick<RunQuery, 'status' | 'limit'>,
): Promise<RunRecord[]> {
  if (upper.length === 0) return store.listRuns(name, query);
  let newest: RunRecord[] = [];
  for (const scope of (await store.listScopes(name)).filter((each) => isWithin(each, upper))) {
    newest = [...newest, ...(await store.listRuns(name, { ...query, scope }))]
      .sort((a, b) => b.createdAt.localeCompare(a.createdAt))
      .slice(0, query.limit);
  }
  return newest;
}
