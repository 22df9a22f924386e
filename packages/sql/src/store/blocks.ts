import type { Block } from '@ace/core';
import type { Queries } from './database.ts';
import { encodeKey } from './encoding.ts';

/** A run has begun to use a block, or has let go of the block with this encoded id. */
export type BlockUse = { taken: Block } | { released: string };

/**
 * Keeps one row per block, with a count of its runs. The count takes the row's lock, which a search for remaining
 * runs would not: under READ COMMITTED that search could miss a run that is being written.
 */
export async function countBlockUses(queries: Queries, name: string, uses: BlockUse[]): Promise<void> {
  const usesById = Map.groupBy(uses, (use) => ('taken' in use ? encodeKey(use.taken.id) : use.released));
  // One order of locking for all writers.
  for (const [id, group] of [...usesById].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const taken = group.flatMap((use) => ('taken' in use ? use.taken : []));
    const released = group.length - taken.length;
    await changeCount(queries, { name, id }, taken.length - released, taken[0]);
  }
}

async function changeCount(
  queries: Queries,
  key: { name: string; id: string },
  change: number,
  block: Block | undefined,
): Promise<void> {
  const counted = await queries
    .updateTable('ace_blocks')
    .set((row) => ({ run_count: row('run_count', '+', change) }))
    .where((row) => row.and(key))
    .returning('run_count')
    .executeTakeFirst();

  if (counted?.run_count === 0) {
    await queries
      .deleteFrom('ace_blocks')
      .where((row) => row.and(key))
      .execute();
  } else if (!counted && block) {
    await queries
      .insertInto('ace_blocks')
      .values({ ...key, run_count: change, bullet_ids: JSON.stringify(block.bulletIds), record: JSON.stringify(block) })
      .onConflict((conflict) =>
        conflict
          .columns(['name', 'id'])
          .doUpdateSet((row) => ({ run_count: row('ace_blocks.run_count', '+', change) })),
      )
      .execute();
  }
}
