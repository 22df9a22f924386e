import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import { batches } from './batches.ts';
import { countBlockUses } from './blocks.ts';
import type { Database, Queries } from './database.ts';
import { distinctKeys, type EncodedKey } from './encoding.ts';
import { countingPieces, type PieceUses } from './pieces.ts';
import { inSlices, rest, sliceSize } from './slices.ts';
import { hashesIn } from './split-run.ts';
import type { Tables } from './tables.ts';

type RunFilter = (row: ExpressionBuilder<Tables, 'ace_runs'>) => Expression<SqlBool>;

export async function expireRuns(database: Database, name: string, updatedBefore: number): Promise<number> {
  const deleted = await deleteAllRuns(database, name, (row) =>
    row.and([row('updated_at', '<', updatedBefore), row('status', '!=', 'pending')]),
  );
  if (deleted > 0) await database.termIndex.purge?.(database);
  await database.afterExpiry?.(deleted > 0);
  return deleted;
}

/** A transaction a slice, so that a large backlog never holds the write lock for long. */
export function deleteAllRuns(database: Database, name: string, filter: RunFilter): Promise<number> {
  const afterSlice = database.termIndex.followDeletion?.(database);
  return inSlices(async () => {
    const deleted = await database.write((queries) =>
      countingPieces(queries, name, (pieces) => deleteRuns(queries, name, filter, pieces)),
    );
    await afterSlice?.(deleted);
    return deleted;
  });
}

export async function dropRuns(database: Database, key: EncodedKey, runIds: string[]): Promise<void> {
  for (const ids of batches(distinctKeys(runIds), sliceSize)) {
    await database.write((queries) =>
      countingPieces(queries, key.name, (pieces) => deleteRuns(queries, key.name, among(key, ids), pieces)),
    );
    await rest();
  }
}

export const among =
  ({ scope }: EncodedKey, ids: string[]): RunFilter =>
  (row) =>
    row.and([row('scope', '=', scope), row('id', 'in', ids)]);

/** Deletes at most one slice. */
export async function deleteRuns(
  queries: Queries,
  name: string,
  filter: RunFilter,
  pieces: PieceUses,
): Promise<number> {
  const batch = queries
    .selectFrom('ace_runs')
    .select('sequence')
    .where('name', '=', name)
    .where(filter)
    .limit(sliceSize);
  // Under READ COMMITTED only the outer conditions are tested again on a row that has just been changed.
  const deleted = await queries
    .deleteFrom('ace_runs')
    .where('sequence', 'in', batch)
    .where(filter)
    .returning(['block_id', 'pieces'])
    .execute();
  const uses = deleted.flatMap(({ block_id }) => (block_id === null ? [] : { released: block_id }));
  await countBlockUses(queries, name, uses);
  pieces.release(deleted.flatMap(hashesIn));
  return deleted.length;
}
