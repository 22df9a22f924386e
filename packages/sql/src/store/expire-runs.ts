import { batchSize } from './batches.ts';
import { countBlockUses } from './blocks.ts';
import type { Database, Queries } from './database.ts';

/** A transaction a batch, so that a large backlog never holds the write lock for long. `name` is encoded. */
export async function expireRuns(database: Database, name: string, updatedBefore: number): Promise<number> {
  let total = 0;
  let deleted: number;
  do {
    deleted = await database.write((queries) => expireBatch(queries, name, updatedBefore));
    total += deleted;
  } while (deleted > 0);
  return total;
}

async function expireBatch(queries: Queries, name: string, updatedBefore: number): Promise<number> {
  const batch = queries
    .selectFrom('ace_runs')
    .select('sequence')
    .where('name', '=', name)
    .where('updated_at', '<', updatedBefore)
    .where('status', '!=', 'pending')
    .limit(batchSize);
  // Under READ COMMITTED only the outer conditions are tested again on a row that has just been changed.
  const deleted = await queries
    .deleteFrom('ace_runs')
    .where('sequence', 'in', batch)
    .where('updated_at', '<', updatedBefore)
    .where('status', '!=', 'pending')
    .returning('block_id')
    .execute();
  const uses = deleted.flatMap(({ block_id }) => (block_id === null ? [] : { released: block_id }));
  await countBlockUses(queries, name, uses);
  return deleted.length;
}
