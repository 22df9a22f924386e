import { type Expression, sql } from 'kysely';
import type { Queries } from './database.ts';

/** The column types that engines spell differently. */
export interface ColumnTypes {
  /** A 64-bit primary key that the engine numbers in rising order. */
  sequence: Expression<unknown>;
  /** Text that is compared byte by byte, whatever the database's collation. */
  key: Expression<unknown>;
  bytes: Expression<unknown>;
}

export const sqliteTypes: ColumnTypes = { sequence: sql`integer primary key`, key: sql`text`, bytes: sql`blob` };

export async function createFormat1(queries: Queries, types: ColumnTypes): Promise<void> {
  const { key } = types;
  const scoped = sql`name ${key} not null, scope ${key} not null`;

  // Large columns come last, because SQLite reads a row from its start.
  const statements = [
    sql`create table ace_format (version integer not null)`,
    sql`insert into ace_format (version) values (1)`,

    sql`create table ace_counters (name ${key} not null primary key, taken bigint not null)`,

    sql`create table ace_playbooks (
      ${scoped}, version bigint not null, revision bigint not null, erased_in bigint,
      primary key (name, scope))`,

    sql`create table ace_entries (
      ${scoped}, bullet_id ${key} not null, version bigint not null, record text not null,
      primary key (name, bullet_id, scope))`,
    sql`create index ace_entries_by_version on ace_entries (name, scope, version)`,

    sql`create table ace_revisions (
      ${scoped}, revision bigint not null, record text not null,
      primary key (name, scope, revision))`,

    sql`create table ace_votes (
      ${scoped}, bullet_id ${key} not null, ballot ${key} not null, record text not null,
      primary key (name, bullet_id, scope, ballot))`,
    sql`create index ace_votes_by_ballot on ace_votes (name, scope, ballot)`,

    sql`create table ace_vectors (
      ${scoped}, bullet_id ${key} not null, embedder_id ${key} not null,
      content text not null, vector ${types.bytes} not null,
      primary key (name, scope, bullet_id, embedder_id))`,

    sql`create table ace_blocks (
      name ${key} not null, id ${key} not null, run_count integer not null, bullet_ids text not null, record text not null,
      primary key (name, id))`,

    sql`create table ace_documents (
      ${scoped}, kind ${key} not null, id ${key} not null, version bigint not null, value text not null,
      primary key (name, scope, kind, id))`,
    sql`create index ace_documents_by_kind on ace_documents (name, kind, id)`,

    // A double holds any JavaScript time exactly, fractions included, and every driver gives it back as a number.
    sql`create table ace_runs (
      sequence ${types.sequence}, ${scoped}, id ${key} not null, version bigint not null,
      user_id ${key}, block_id ${key}, status ${key} not null,
      ready_at double precision, due_at double precision, updated_at double precision not null,
      record text not null,
      unique (name, scope, id))`,
    sql`create index ace_runs_by_name on ace_runs (name, sequence)`,
    sql`create index ace_runs_by_scope on ace_runs (name, scope, sequence)`,
    sql`create index ace_runs_by_status on ace_runs (name, status, sequence)`,
    sql`create index ace_runs_by_scope_and_status on ace_runs (name, scope, status, sequence)`,
    sql`create index ace_runs_by_update on ace_runs (name, updated_at)`,
    sql`create index ace_runs_by_ready on ace_runs (name, ready_at, sequence) where ready_at is not null`,
    sql`create index ace_runs_by_due on ace_runs (name, due_at, sequence) where due_at is not null`,
    sql`create index ace_runs_by_user on ace_runs (name, user_id, sequence) where user_id is not null`,
    sql`create index ace_runs_by_block on ace_runs (name, block_id) where block_id is not null`,

    sql`create table ace_run_aliases (
      ${scoped}, alias ${key} not null, run_sequence bigint not null references ace_runs on delete cascade,
      primary key (name, scope, alias, run_sequence))`,
    sql`create index ace_run_aliases_by_run on ace_run_aliases (run_sequence)`,
  ];
  for (const statement of statements) await statement.execute(queries);
}
