import type { Block } from '@ace/core';
import { batches } from './batches.ts';
import type { Queries } from './database.ts';
import { distinctKeys, encodeKey } from './encoding.ts';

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
      .values({ ...key, run_count: change, record: JSON.stringify(block) })
      .onConflict((conflict) =>
        conflict
          .columns(['name', 'id'])
          .doUpdateSet((row) => ({ run_count: row('ace_blocks.run_count', '+', change) })),
      )
      .execute();
    const links = distinctKeys(block.bulletIds).map((id) => ({ name: key.name, block_id: key.id, bullet_id: id }));
    for (const batch of batches(links)) {
      await queries
        .insertInto('ace_block_bullets')
        .values(batch)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
  }
}

/** Takes each block that lists one of these bullets from its runs. The ids are encoded. */
export async function eraseBlocks(queries: Queries, name: string, bulletIds: string[]): Promise<void> {
  const blocks = await queries
    .selectFrom('ace_block_bullets')
    .select('block_id')
    .where('name', '=', name)
    .where('bullet_id', 'in', bulletIds)
    .execute();
  for (const id of [...new Set(blocks.map(({ block_id }) => block_id))].sort()) {
    const { numUpdatedRows } = await queries
      .updateTable('ace_runs')
      .set((row) => ({ block_id: null, version: row('version', '+', 1) }))
      .where((row) => row.and({ name, block_id: id }))
      .executeTakeFirstOrThrow();
    await changeCount(queries, { name, id }, -Number(numUpdatedRows), undefined);
  }
}
