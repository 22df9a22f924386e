import { sql } from 'kysely';
import type { TermIndex } from '../store/database.ts';

/** Terms that fill a page among this many of the newest rows are too common for the index to help. */
const newestRows = 1000;

const encode = (terms: number[]): string => `{${terms.join()}}`;

/** For PostgreSQL, which indexes arrays with no extension. */
export const ginIndex: TermIndex = {
  create: [
    sql`create table ace_run_terms (
      rowid bigint not null primary key references ace_runs on delete cascade, terms integer[] not null)`,
    // Every search reads the list of new entries whole, and that has 4 MB by default.
    sql`create index ace_run_terms_by_term on ace_run_terms using gin (terms) with (gin_pending_list_limit = 512)`,
  ],
  encode,
  select(queries, { terms, before, limit }) {
    const hasTerms = sql.join(
      terms.map((anyOf) => sql`terms && ${encode(anyOf)}::integer[]`),
      sql` and `,
    );
    const rows = queries.selectFrom('ace_run_terms').selectAll();
    const newest = rows.where('rowid', '<', before).orderBy('rowid', 'desc').limit(newestRows);
    // GIN gives all matches, in no order. Left to itself, the planner would read every row in order for a rare term.
    return sql`
      with newest as materialized (select rowid from ${newest} as run where ${hasTerms} order by rowid desc limit ${limit})
      select rowid from newest
      union all
      select rowid from ${rows} as run
      where ${hasTerms} and rowid + 0 < ${before} and (select count(*) from newest) < ${limit}`;
  },
  lock: (rows, options) => (options?.skipsLocked ? rows.forUpdate().skipLocked() : rows.forUpdate()),
};
