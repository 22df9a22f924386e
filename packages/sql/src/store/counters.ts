import type { Queries } from './database.ts';

export async function peekNumber(queries: Queries, name: string): Promise<number> {
  const row = await queries.selectFrom('ace_counters').select('taken').where('name', '=', name).executeTakeFirst();
  return (row?.taken ?? 0) + 1;
}

export async function takeNumbers(queries: Queries, name: string, count: number): Promise<number> {
  const { taken } = await queries
    .insertInto('ace_counters')
    .values({ name, taken: count })
    .onConflict((conflict) =>
      conflict.column('name').doUpdateSet((row) => ({ taken: row('ace_counters.taken', '+', count) })),
    )
    .returning('taken')
    .executeTakeFirstOrThrow();
  return taken - count + 1;
}
