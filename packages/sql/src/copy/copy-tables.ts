import { type Kysely, type Selectable, sql } from 'kysely';
import { batches } from '../store/batches.ts';
import type { Queries, Read } from '../store/database.ts';
import type { Tables } from '../store/tables.ts';

type NumberedTable = 'ace_runs' | 'ace_run_aliases' | 'ace_run_terms' | 'ace_unindexed_runs' | 'ace_older_runs';
type KeyedTable = Exclude<keyof Tables, 'ace_format' | NumberedTable>;
type Row = Record<string, unknown>;

/** The primary keys. */
const keys: { [Table in KeyedTable]: (keyof Tables[Table] & string)[] } = {
  ace_counters: ['name'],
  ace_playbooks: ['name', 'scope'],
  ace_entries: ['name', 'bullet_id', 'scope'],
  ace_revisions: ['name', 'scope', 'revision'],
  ace_votes: ['name', 'bullet_id', 'scope', 'ballot'],
  ace_vectors: ['name', 'scope', 'bullet_id', 'embedder_id'],
  ace_blocks: ['name', 'id'],
  ace_pieces: ['name', 'hash'],
  ace_documents: ['name', 'scope', 'kind', 'id'],
};

export const keyedTables = Object.keys(keys) as KeyedTable[];

/** The most rows in memory. */
const pageSize = 100;

const untyped = (queries: Queries): Kysely<Record<string, Row>> => queries as unknown as Kysely<Record<string, Row>>;

/** Encoded and sorted. It steps from name to name through each table's index, rather than read every row. */
export async function listNames(queries: Queries): Promise<string[]> {
  const names = new Set<string>();
  for (const table of [...keyedTables, 'ace_runs'] as const) {
    const first = queries.selectFrom(table).select('name').orderBy('name').limit(1);
    let row = await first.executeTakeFirst();
    while (row) {
      names.add(row.name);
      row = await first.where('name', '>', row.name).executeTakeFirst();
    }
  }
  return [...names].sort();
}

export async function copyTable(read: Read, target: Queries, table: KeyedTable): Promise<number> {
  let count = 0;
  for await (const rows of pagesOf(read, table, keys[table])) {
    await untyped(target).insertInto(table).values(rows).execute();
    count += rows.length;
  }
  return count;
}

/** The target numbers the runs anew, in their old order, since it may hold others. It indexes them anew too. */
export async function copyRuns(read: Read, target: Queries): Promise<number> {
  let count = 0;
  for await (const page of pagesOf(read, 'ace_runs', ['sequence'])) {
    const rows = page as Selectable<Tables['ace_runs']>[];
    const before = rows.map(({ sequence }) => sequence);
    const inserted = await target
      .insertInto('ace_runs')
      .values(rows.map(({ sequence: _, ...row }) => row))
      .returning(['name', 'sequence'])
      .execute();
    const unindexed = inserted.map(({ name, sequence }) => ({ name, run_sequence: sequence }));
    await target.insertInto('ace_unindexed_runs').values(unindexed).execute();
    // Numbers are given out in the order of the rows, but SQLite may return them in any.
    const after = inserted.map(({ sequence }) => sequence).sort((a, b) => a - b);
    const aliases = await read((source) =>
      source.selectFrom('ace_run_aliases').selectAll().where('run_sequence', 'in', before).execute(),
    );
    const moved = aliases.map((row) => ({ ...row, run_sequence: after[before.indexOf(row.run_sequence)] as number }));
    for (const batch of batches(moved)) await target.insertInto('ace_run_aliases').values(batch).execute();
    count += rows.length;
  }
  return count;
}

async function* pagesOf(read: Read, table: string, key: string[]): AsyncGenerator<Row[]> {
  const columns = sql.join(key.map((column) => sql.ref(column)));
  let last: Row | undefined;
  do {
    const isNew = last ? sql`(${columns}) > (${sql.join(key.map((column) => last?.[column]))})` : sql`true`;
    const rows = await read((source) =>
      untyped(source)
        .selectFrom(table)
        .selectAll()
        .where(isNew.$castTo<boolean>())
        .orderBy(columns)
        .limit(pageSize)
        .execute(),
    );
    if (rows.length > 0) yield rows;
    last = rows[pageSize - 1];
  } while (last);
}
