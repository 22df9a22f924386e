import { AceError } from '@ace/core';
import type { Queries, TermIndex } from './database.ts';
import { type ColumnTypes, createFormat1 } from './format-1.ts';
import { createFormat2 } from './format-2.ts';

/** Step n leads to format n. A released step never changes: append a new one. */
const migrations: (typeof createFormat2)[] = [createFormat1, createFormat2];

export const currentFormat: number = migrations.length;

export async function readFormat(queries: Queries, subject: string): Promise<number> {
  const row = await queries.selectFrom('ace_format').selectAll().executeTakeFirst();
  return checkFormat(row?.version, subject);
}

/** Refuses a format that this version does not know. `subject` names the database in that error. */
export function checkFormat(version: number | undefined, subject: string): number {
  if (version === undefined || !Number.isInteger(version) || version < 1) {
    throw new AceError('incompatible-store', `${subject} has no valid format version. Restore it from a backup.`);
  }
  if (version > currentFormat) {
    throw new AceError(
      'incompatible-store',
      `${subject} has format ${version}, from a newer version of ACE. This version reads up to format ${currentFormat}. Upgrade ACE to use it.`,
    );
  }
  return version;
}

/**
 * Call it in a transaction that shuts out other migrators, with the format read inside it (0 for an empty database).
 * Kysely's own migrator takes neither a transaction nor a lock on SQLite.
 */
export async function migrate(queries: Queries, format: number, types: ColumnTypes, index: TermIndex): Promise<void> {
  for (const migration of migrations.slice(format)) await migration(queries, types, index);
  await queries.updateTable('ace_format').set({ version: currentFormat }).execute();
}
