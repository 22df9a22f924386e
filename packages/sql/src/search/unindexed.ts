// A write only lists its run here, so a loop of tools does not index its text at every step.
import type { Queries, TermIndex } from '../store/database.ts';

const olderRunsAtOnce = 1000;

/** The caller holds the lock of the run's row. */
export async function markUnindexed(queries: Queries, name: string, sequence: number, isNew: boolean): Promise<void> {
  const { numInsertedOrUpdatedRows } = await queries
    .insertInto('ace_unindexed_runs')
    .values({ name, run_sequence: sequence })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  if (numInsertedOrUpdatedRows && !isNew)
    await queries.deleteFrom('ace_run_terms').where('rowid', '=', sequence).execute();
}

/** What is left to do for this name, if anything. */
export async function readBacklog(queries: Queries, name: string): Promise<{ hasListed: boolean; hasOlder: boolean }> {
  const listed = queries.selectFrom('ace_unindexed_runs').select('run_sequence').where('name', '=', name).limit(1);
  const row = await queries
    .selectFrom('ace_older_runs')
    .select(['up_to', listed.as('listed')])
    .executeTakeFirstOrThrow();
  return { hasListed: row.listed !== null, hasOlder: row.up_to > 0 };
}

/** Lists the next runs of format 1, of any name. One that was written and indexed since is indexed again. */
export async function listOlderRuns(queries: Queries, index: TermIndex): Promise<void> {
  // An update, so that two processes take turns.
  const { up_to } = await queries
    .updateTable('ace_older_runs')
    .set((row) => ({ up_to: row.ref('up_to') }))
    .returning('up_to')
    .executeTakeFirstOrThrow();
  const newest = queries
    .selectFrom('ace_runs')
    .select(['name', 'sequence as run_sequence'])
    .where('sequence', '<=', up_to)
    .orderBy('sequence', 'desc')
    .limit(olderRunsAtOnce);
  const runs = await index.lock(newest).execute();
  if (runs.length > 0) {
    const sequences = runs.map(({ run_sequence }) => run_sequence);
    await queries.deleteFrom('ace_run_terms').where('rowid', 'in', sequences).execute();
    await queries
      .insertInto('ace_unindexed_runs')
      .values(runs)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  const rest = (runs[olderRunsAtOnce - 1]?.run_sequence ?? 1) - 1;
  await queries.updateTable('ace_older_runs').set({ up_to: rest }).execute();
}

/** The oldest, which no writer can change until the transaction ends. */
export async function takeUnindexed(
  queries: Queries,
  index: TermIndex,
  name: string,
  limit: number,
): Promise<number[]> {
  const listed = queries.selectFrom('ace_unindexed_runs').select('run_sequence').where('name', '=', name);
  const oldest = await index.lock(listed.orderBy('run_sequence').limit(limit), { skipsLocked: true }).execute();
  if (oldest.length === 0) return [];
  // Not a join, for which PostgreSQL may read every run that is already indexed.
  const sequences = oldest.map(({ run_sequence }) => run_sequence);
  const runs = queries.selectFrom('ace_runs').select('sequence').where('sequence', 'in', sequences).orderBy('sequence');
  return (await index.lock(runs, { skipsLocked: true }).execute()).map(({ sequence }) => sequence);
}
