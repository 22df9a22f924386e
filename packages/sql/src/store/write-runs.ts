import type { RunRecord } from '@ace/core';
import type { Selectable } from 'kysely';
import { batches } from './batches.ts';
import { type BlockUse, countBlockUses } from './blocks.ts';
import type { Queries } from './database.ts';
import { distinctKeys, type EncodedKey, encodeKey, encodeScope } from './encoding.ts';
import type { Tables } from './tables.ts';

type RunRow = Selectable<Tables['ace_runs']>;
type NewRow = Omit<RunRow, 'sequence'>;
/** The run's place, and the block that it had before this write. */
type Replaced = Pick<RunRow, 'sequence' | 'block_id'>;

/** False if one of the runs has moved, in which case the caller must roll back. `name` is encoded. */
export async function writeRuns(queries: Queries, name: string, runs: RunRecord[]): Promise<boolean> {
  const uses: BlockUse[] = [];
  for (const run of runs) {
    const row = toRow(name, run);
    const replaced = await (run.version === 1 ? insertRun(queries, row) : updateRun(queries, row));
    if (!replaced) return false;
    await insertAliases(queries, row, replaced.sequence, run.aliases);
    if (replaced.block_id === row.block_id) continue;
    if (replaced.block_id !== null) uses.push({ released: replaced.block_id });
    if (run.block) uses.push({ taken: run.block });
  }
  await countBlockUses(queries, name, uses);
  return true;
}

function toRow(name: string, { block, ...run }: RunRecord): NewRow {
  const pending = run.learning.status === 'pending' ? run.learning : undefined;
  return {
    name,
    scope: encodeScope(run.scope),
    id: encodeKey(run.id),
    version: run.version,
    user_id: run.userId === undefined ? null : encodeKey(run.userId),
    block_id: block ? encodeKey(block.id) : null,
    status: run.learning.status,
    ready_at: pending?.readyAt ?? null,
    due_at: pending?.dueAt ?? null,
    updated_at: Date.parse(run.updatedAt),
    record: JSON.stringify(run),
  };
}

async function insertRun(queries: Queries, row: NewRow): Promise<Replaced | undefined> {
  const inserted = await queries
    .insertInto('ace_runs')
    .values(row)
    .onConflict((conflict) => conflict.columns(['name', 'scope', 'id']).doNothing())
    .returning('sequence')
    .executeTakeFirst();
  return inserted && { sequence: inserted.sequence, block_id: null };
}

async function updateRun(queries: Queries, { name, scope, id, ...values }: NewRow): Promise<Replaced | undefined> {
  const version = values.version - 1;
  const stored = await queries
    .selectFrom('ace_runs')
    .select(['sequence', 'block_id'])
    .where((row) => row.and({ name, scope, id, version }))
    .executeTakeFirst();
  if (!stored) return undefined;

  // The version is tested again, since under READ COMMITTED another writer may have come in between.
  const { numUpdatedRows } = await queries
    .updateTable('ace_runs')
    .set(values)
    .where((row) => row.and({ sequence: stored.sequence, version }))
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) return undefined;

  await queries.deleteFrom('ace_run_aliases').where('run_sequence', '=', stored.sequence).execute();
  return stored;
}

async function insertAliases(
  queries: Queries,
  { name, scope }: EncodedKey,
  sequence: RunRow['sequence'],
  aliases: string[],
): Promise<void> {
  const rows = distinctKeys(aliases).map((alias) => ({ name, scope, alias, run_sequence: sequence }));
  for (const batch of batches(rows)) await queries.insertInto('ace_run_aliases').values(batch).execute();
}
