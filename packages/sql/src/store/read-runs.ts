import type { RunRecord, Store } from '@ace/core';
import type { SelectQueryBuilder } from 'kysely';
import type { Queries } from './database.ts';
import { type EncodedKey, encodeKey, encodeLimit, encodeScope } from './encoding.ts';
import type { Tables } from './tables.ts';

type RunSelection = SelectQueryBuilder<Tables, 'ace_runs', object>;

export async function readRun(queries: Queries, key: EncodedKey, idOrAlias: string): Promise<RunRecord | undefined> {
  const wanted = encodeKey(idOrAlias);
  const byId = queries
    .selectFrom('ace_runs')
    .select('sequence')
    .where((row) => row.and({ ...key, id: wanted }));
  const byAlias = queries
    .selectFrom('ace_run_aliases')
    .select('run_sequence')
    .where((row) => row.and({ ...key, alias: wanted }))
    .orderBy('run_sequence', 'desc')
    .limit(1);
  const [run] = await loadRuns(
    queries.selectFrom('ace_runs').where('sequence', '=', queries.fn.coalesce(byId, byAlias)),
  );
  return run;
}

export function listRuns(
  queries: Queries,
  name: string,
  { scope, status, userId, limit }: Parameters<Store['listRuns']>[1],
): Promise<RunRecord[]> {
  const filter = {
    name,
    ...(scope && { scope: encodeScope(scope) }),
    ...(status && { status }),
    ...(userId !== undefined && { user_id: encodeKey(userId) }),
  };
  return loadRuns(
    queries
      .selectFrom('ace_runs')
      .where((row) => row.and(filter))
      .orderBy('sequence', 'desc')
      .limit(encodeLimit(limit)),
  );
}

export function listPendingRuns(
  queries: Queries,
  name: string,
  { by, until, limit }: Parameters<Store['listPendingRuns']>[1],
): Promise<RunRecord[]> {
  const time = by === 'readyAt' ? 'ready_at' : 'due_at';
  return loadRuns(
    queries
      .selectFrom('ace_runs')
      .where('name', '=', name)
      .where(time, '<=', until)
      .orderBy(time)
      .orderBy('sequence')
      .limit(encodeLimit(limit)),
  );
}

/** One statement, so that a block cannot be deleted between reading its run and reading it. */
async function loadRuns(selection: RunSelection): Promise<RunRecord[]> {
  const rows = await selection
    .select((run) => [
      'record',
      'version',
      run
        .selectFrom('ace_blocks')
        .select('ace_blocks.record')
        .whereRef('ace_blocks.name', '=', 'ace_runs.name')
        .whereRef('ace_blocks.id', '=', 'ace_runs.block_id')
        .as('block'),
    ])
    .execute();
  return rows.map(({ record, version, block }) => ({
    ...JSON.parse(record),
    version,
    ...(block && { block: JSON.parse(block) }),
  }));
}
