import { sql } from 'kysely';
import type { Queries, TermIndex } from './database.ts';
import type { ColumnTypes } from './format-1.ts';

/** It touches no run, so it is quick at any size: a run of format 1 has no pieces, and is indexed later. */
export async function createFormat2(queries: Queries, { key }: ColumnTypes, index: TermIndex): Promise<void> {
  const statements = [
    sql`create table ace_pieces (
      name ${key} not null, hash ${key} not null, uses integer not null, value text not null,
      primary key (name, hash))`,
    sql`alter table ace_runs add column pieces text`,

    sql`create table ace_unindexed_runs (
      name ${key} not null, run_sequence bigint not null primary key references ace_runs on delete cascade)`,
    sql`create index ace_unindexed_runs_by_name on ace_unindexed_runs (name, run_sequence)`,
    sql`create table ace_older_runs (up_to bigint not null primary key)`,
    sql`insert into ace_older_runs (up_to) select coalesce(max(sequence), 0) from ace_runs`,
    ...index.create,
  ];
  for (const statement of statements) await statement.execute(queries);
}
