import type { RunRecord } from '@ace/core';
import type { Selectable } from 'kysely';
import { markUnindexed } from '../search/unindexed.ts';
import { addAliases, replaceAliases } from './aliases.ts';
import { type BlockUse, countBlockUses } from './blocks.ts';
import type { Queries } from './database.ts';
import { encodeKey, encodeScope } from './encoding.ts';
import type { PieceUses } from './pieces.ts';
import { hashesIn, type SplitRun, splitRun } from './split-run.ts';
import type { Tables } from './tables.ts';

type RunRow = Selectable<Tables['ace_runs']>;
type NewRow = Omit<RunRow, 'sequence'>;
/** The run's place, and the block and pieces that it had before this write. */
type Replaced = Pick<RunRow, 'sequence' | 'block_id' | 'pieces'>;

/** False if one of the runs has moved, in which case the caller must roll back. `name` is encoded. */
export async function writeRuns(
  queries: Queries,
  name: string,
  runs: RunRecord[],
  pieces: PieceUses,
): Promise<boolean> {
  const uses: BlockUse[] = [];
  for (const run of runs) {
    const { block, ...fields } = run;
    const { values, ...split } = splitRun(fields);
    const row = toRow(name, run, split);
    const replaced = await (run.version === 1 ? insertRun(queries, row) : updateRun(queries, row));
    if (!replaced) return false;
    const owner = { name, scope: row.scope, run_sequence: replaced.sequence };
    await (run.version === 1 ? addAliases : replaceAliases)(queries, owner, run.aliases);
    await markUnindexed(queries, name, replaced.sequence, run.version === 1);
    pieces.release(hashesIn(replaced));
    pieces.take(hashesIn(row), values);
    if (replaced.block_id === row.block_id) continue;
    if (replaced.block_id !== null) uses.push({ released: replaced.block_id });
    if (block) uses.push({ taken: block });
  }
  await countBlockUses(queries, name, uses);
  return true;
}

function toRow(name: string, run: RunRecord, split: SplitRun): NewRow {
  const pending = run.learning.status === 'pending' ? run.learning : undefined;
  return {
    name,
    scope: encodeScope(run.scope),
    id: encodeKey(run.id),
    version: run.version,
    user_id: run.userId === undefined ? null : encodeKey(run.userId),
    block_id: run.block ? encodeKey(run.block.id) : null,
    status: run.learning.status,
    ready_at: pending?.readyAt ?? null,
    due_at: pending?.dueAt ?? null,
    updated_at: Date.parse(run.updatedAt),
    ...split,
  };
}

async function insertRun(queries: Queries, row: NewRow): Promise<Replaced | undefined> {
  const inserted = await queries
    .insertInto('ace_runs')
    .values(row)
    .onConflict((conflict) => conflict.columns(['name', 'scope', 'id']).doNothing())
    .returning('sequence')
    .executeTakeFirst();
  return inserted && { sequence: inserted.sequence, block_id: null, pieces: null };
}

async function updateRun(
  queries: Queries,
  { name, scope, id, pieces, ...values }: NewRow,
): Promise<Replaced | undefined> {
  const version = values.version - 1;
  const stored = await queries
    .selectFrom('ace_runs')
    .select(['sequence', 'block_id', 'pieces'])
    .where((row) => row.and({ name, scope, id, version }))
    .executeTakeFirst();
  if (!stored) return undefined;

  // The version is tested again, since under READ COMMITTED another writer may have come in between.
  const { numUpdatedRows } = await queries
    .updateTable('ace_runs')
    .set({ ...values, ...(pieces !== stored.pieces && { pieces }) })
    .where((row) => row.and({ sequence: stored.sequence, version }))
    .executeTakeFirstOrThrow();
  return numUpdatedRows === 0n ? undefined : stored;
}
