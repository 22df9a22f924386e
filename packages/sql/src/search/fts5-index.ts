import { sql } from 'kysely';
import type { Database, Queries, TermIndex } from '../store/database.ts';
import { rest } from '../store/slices.ts';

/** How many pages of the index one transaction rewrites. */
const mergedPages = 16;
/** A long deletion purges once it has hidden this many rows, and this many for each that is left. */
const [minHiddenRows, maxHiddenRatio] = [2000, 3];

/** A negative number begins to merge the whole index, and a positive one goes on. Says whether there was work. */
async function merge(queries: Queries, pages: number): Promise<{ hasWorked: boolean }> {
  const changes = async (): Promise<number> =>
    Number((await sql<{ count: number }>`select total_changes() as count`.execute(queries)).rows[0]?.count);
  const before = await changes();
  await sql`insert into ace_run_terms (ace_run_terms, rank) values ('merge', ${sql.lit(pages)})`.execute(queries);
  return { hasWorked: (await changes()) - before > 1 };
}

/** FTS5's `secure-delete` would do this in each deletion, at the cost of a page for each term. */
async function purge({ write }: Database): Promise<void> {
  // The first round may only finish a merge that had begun before the rows were deleted.
  for (let round = 0; round < 2; round += 1) {
    let pages = -mergedPages;
    for (; (await write((queries) => merge(queries, pages))).hasWorked; pages = mergedPages) await rest();
  }
}

/** A step of a merge ends by what it has written, so it would read an index of hidden rows all at once. */
function followDeletion(database: Database): (deleted: number) => Promise<void> {
  let hidden = 0;
  return async (deleted) => {
    hidden += deleted;
    if (hidden < minHiddenRows) return;
    const others = sql`select 1 from ace_run_terms_docsize limit 1 offset ${sql.lit(Math.ceil(hidden / maxHiddenRatio))}`;
    if ((await database.read((queries) => others.execute(queries))).rows.length > 0) return;
    await purge(database);
    hidden = 0;
  };
}

/** For SQLite and libSQL: https://sqlite.org/fts5.html. */
export const fts5Index: TermIndex = {
  create: [
    sql`create virtual table ace_run_terms using fts5 (
      terms, content = '', contentless_delete = 1, detail = none, tokenize = ascii)`,
    // By default a deletion may merge, for hundreds of milliseconds.
    sql`insert into ace_run_terms (ace_run_terms, rank) values ('deletemerge', 0)`,
    sql`create trigger ace_run_terms_go after delete on ace_runs
      begin delete from ace_run_terms where rowid = old.sequence; end`,
  ],
  encode: (terms) => terms.join(' '),
  select(_, { terms, before, limit }) {
    const match = terms.map((anyOf) => `(${anyOf.join(' OR ')})`).join(' AND ');
    // FTS5 starts at a bound only if that is an integer, and drivers send every number as a real.
    return sql`select rowid from ace_run_terms where ace_run_terms match ${match} and rowid < cast(${before} as integer)
      order by rowid desc limit ${limit}`;
  },
  // A transaction has the whole database.
  lock: (rows) => rows,
  purge,
  followDeletion,
};
