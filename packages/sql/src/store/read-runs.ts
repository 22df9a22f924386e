import { AceError, type Block, type RunRecord, type Store } from '@ace/core';
import type { SelectQueryBuilder } from 'kysely';
import { decodeBlock, readBlocks } from './blocks.ts';
import type { Queries } from './database.ts';
import { type EncodedKey, encodeKey, encodeLimit, encodeScope, isWithin } from './encoding.ts';
import { readPieces } from './pieces.ts';
import { hashesIn, joinRun, type SplitRun } from './split-run.ts';
import type { Tables } from './tables.ts';

type RunSelection = SelectQueryBuilder<Tables, 'ace_runs', object>;
type RunFilter = Parameters<Store['countRuns']>[1];
type RunRow = SplitRun & { version: number; block: Block | undefined };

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
  const selection = queries
    .selectFrom('ace_runs as run')
    .leftJoin('ace_blocks as block', (join) =>
      join.onRef('block.name', '=', 'run.name').onRef('block.id', '=', 'run.block_id'),
    )
    .select(['run.version', 'run.record', 'run.pieces', 'block.bullet_ids', 'block.record as block'])
    .where('sequence', '=', queries.fn.coalesce(byId, byAlias));
  const [run] = await withPieces(queries, key.name, async () =>
    (await selection.execute()).map(({ bullet_ids, block, ...row }) => ({
      ...row,
      block: bullet_ids && block ? decodeBlock({ bullet_ids, record: block }) : undefined,
    })),
  );
  return run;
}

export function listRuns(
  queries: Queries,
  name: string,
  { offset = 0, limit, ...filter }: Parameters<Store['listRuns']>[1],
): Promise<RunRecord[]> {
  // The page is chosen by number first, so that no record is sorted or skipped.
  const page = runsMatching(queries, name, filter)
    .select('sequence')
    .orderBy('sequence', 'desc')
    .limit(encodeLimit(limit))
    .offset(offset);
  return loadRuns(
    queries,
    name,
    queries.selectFrom('ace_runs').where('sequence', 'in', page).orderBy('sequence', 'desc'),
  );
}

export async function countRuns(queries: Queries, name: string, filter: RunFilter): Promise<number> {
  const counted = runsMatching(queries, name, filter).select(queries.fn.countAll<number>().as('count'));
  return (await counted.executeTakeFirstOrThrow()).count;
}

function runsMatching(
  queries: Queries,
  name: string,
  { scope, includeBelow, status, userId }: RunFilter,
): RunSelection {
  const equal = {
    name,
    ...(scope && !includeBelow && { scope: encodeScope(scope) }),
    ...(status && { status }),
    ...(userId !== undefined && { user_id: encodeKey(userId) }),
  };
  const runs = queries.selectFrom('ace_runs').where((row) => row.and(equal));
  return scope && includeBelow ? runs.where(isWithin(encodeScope(scope))) : runs;
}

export function listPendingRuns(
  queries: Queries,
  name: string,
  { by, until, limit }: Parameters<Store['listPendingRuns']>[1],
): Promise<RunRecord[]> {
  const time = by === 'readyAt' ? 'ready_at' : 'due_at';
  return loadRuns(
    queries,
    name,
    queries
      .selectFrom('ace_runs')
      .where('name', '=', name)
      .where(time, '<=', until)
      .orderBy(time)
      .orderBy('sequence')
      .limit(encodeLimit(limit)),
  );
}

/** Those of these numbers that the name has, the highest first. */
export function readRunsAt(queries: Queries, name: string, sequences: number[]): Promise<RunRecord[]> {
  const selection = queries.selectFrom('ace_runs').where('name', '=', name).where('sequence', 'in', sequences);
  return loadRuns(queries, name, selection.orderBy('sequence', 'desc'));
}

function loadRuns(queries: Queries, name: string, selection: RunSelection): Promise<RunRecord[]> {
  return withPieces(queries, name, () => withBlocks(queries, name, selection));
}

/** A block is far larger than a run, and many runs share it, so each is read once. */
async function withBlocks(queries: Queries, name: string, selection: RunSelection): Promise<RunRow[]> {
  const blocks = new Map<string | null, Block>();
  let missing: string[] = [];
  for (;;) {
    const rows = await selection.select(['version', 'record', 'pieces', 'block_id']).execute();
    const wanted = [...new Set(rows.flatMap(({ block_id }) => block_id ?? []))].filter((id) => !blocks.has(id));
    for (const [id, block] of await readBlocks(queries, name, wanted)) blocks.set(id, block);
    // A block that has gone meanwhile took its runs with it, or was erased from them. One that stays lost is left out.
    const isSettled = wanted.every((id) => blocks.has(id) || missing.includes(id));
    if (isSettled) return rows.map((row) => ({ ...row, block: blocks.get(row.block_id) }));
    missing = wanted.filter((id) => !blocks.has(id));
  }
}

/** A piece never changes, so a row whose pieces are all found is whole, whatever was written meanwhile. */
async function withPieces(queries: Queries, name: string, readRows: () => Promise<RunRow[]>): Promise<RunRecord[]> {
  const values = new Map<string, unknown>();
  const missingFrom = (row: RunRow): string[] => hashesIn(row).filter((hash) => !values.has(hash));
  let incomplete: RunRow[] = [];
  for (;;) {
    const rows = await readRows();
    const wanted = [...new Set(rows.flatMap(missingFrom))];
    for (const [hash, value] of await readPieces(queries, name, wanted)) values.set(hash, value);
    const before = incomplete;
    incomplete = rows.filter((row) => missingFrom(row).length > 0);
    if (incomplete.length === 0) return rows.map((row) => toRun(row, values));
    // A piece goes only when its runs change or go, so the next read of the rows will not ask for it.
    if (incomplete.some((row) => before.some((old) => old.version === row.version && old.record === row.record))) {
      throw new AceError('store-failed', 'A part of a stored run is missing. Restore the store from a backup.');
    }
  }
}

function toRun(row: RunRow, values: ReadonlyMap<string, unknown>): RunRecord {
  const { version, block } = row;
  return { ...joinRun(row, values), version, ...(block && { block }) } as RunRecord;
}
