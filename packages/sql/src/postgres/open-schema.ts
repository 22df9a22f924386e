import { AceError } from '@ace/core';
import { sql } from 'kysely';
import { ginIndex } from '../search/gin-index.ts';
import { type Queries, transact } from '../store/database.ts';
import type { ColumnTypes } from '../store/format-1.ts';
import { currentFormat, migrate, readFormat } from '../store/migrate.ts';
import { createReceipts } from './receipts.ts';

const columnTypes: ColumnTypes = {
  sequence: sql`bigint generated always as identity primary key`,
  key: sql`text collate "C"`,
  bytes: sql`bytea`,
};

/** A schema that is up to date is only read, so the role needs no right to change it. */
export async function openSchema(queries: Queries, schema: string, subject: string): Promise<void> {
  if ((await identify(queries, schema, subject)).format === currentFormat) return;
  await transact(queries, async (locked) => {
    await sql`select pg_advisory_xact_lock(hashtextextended(${`ace migrates ${schema}`}, 0))`.execute(locked);
    const { exists, format } = await identify(locked, schema, subject);
    if (format === currentFormat) return;
    // `if not exists` would ask for the right to create schemas even where an administrator has made this one.
    if (!exists) await sql`create schema ${sql.id(schema)}`.execute(locked);
    await sql`set local search_path = ${sql.id(schema)}`.execute(locked);
    // Every write reads this table first, so this waits for those of an older version and shuts out the rest.
    if (format > 0) await sql`lock table ace_format`.execute(locked);
    else await createReceipts(locked);
    await migrate(locked, format, columnTypes, ginIndex);
  });
}

/** The format is 0 if there are no tables of ours. */
export async function identify(
  queries: Queries,
  schema: string,
  subject: string,
): Promise<{ exists: boolean; format: number }> {
  // Not `to_regclass`, whose cache can miss what was created while this transaction waited for the lock.
  const { rows } = await sql<{ encoding: string; exists: boolean; ours: boolean }>`
    select
      current_setting('server_encoding') as encoding,
      exists (select from pg_catalog.pg_namespace where nspname = ${schema}) as exists,
      exists (select from pg_catalog.pg_tables where schemaname = ${schema} and tablename = 'ace_format') as ours
  `.execute(queries);
  const [{ encoding, exists, ours }] = rows as [(typeof rows)[number]];
  // SQL_ASCII keeps bytes as they come.
  if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII') {
    const problem = `is in a ${encoding} database, which cannot hold all text. Use one with the encoding UTF8`;
    throw new AceError('incompatible-store', `${subject} ${problem}.`);
  }
  return { exists, format: ours ? await readFormat(queries, subject) : 0 };
}
