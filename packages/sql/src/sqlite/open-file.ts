import { AceError } from '@ace/core';
import { sql } from 'kysely';
import { fts5Index } from '../search/fts5-index.ts';
import { type Queries, transact } from '../store/database.ts';
import { sqliteTypes } from '../store/format-1.ts';
import { currentFormat, migrate, readFormat } from '../store/migrate.ts';
import { connect } from './connect.ts';
import { preparePath } from './prepare-path.ts';
import { isLogOursToSync } from './sync-log.ts';

export const inMemory = ':memory:';

/** Writes nothing until the file is known to be ours or empty. It fails at once on a lock, and can be tried again. */
export async function openFile(file: string, subject: string): Promise<Queries> {
  // Closing a writable connection folds an existing log into the file, while a read-only one would leave a new log
  // behind. So which of them looks first depends on whether there is a log.
  if (file !== inMemory && preparePath(file, subject).hasLog) {
    const reader = connect(file, { readOnly: true });
    await identify(reader, subject).finally(() => reader.destroy());
  }

  const queries = connect(file, { readOnly: false });
  try {
    const format = await identify(queries, subject);
    await configure(queries);
    if (format < currentFormat) {
      await transact(queries, async (locked) =>
        migrate(locked, await identify(locked, subject), sqliteTypes, fts5Index),
      );
    }
    return queries;
  } catch (error) {
    await queries.destroy();
    throw error;
  }
}

/** The file's format, or 0 if it is empty. */
async function identify(queries: Queries, subject: string): Promise<number> {
  const { rows } = await sql<{ ours: number; used: number }>`
    select
      exists (select 1 from sqlite_schema where type = 'table' and name = 'ace_format') as ours,
      exists (select 1 from sqlite_schema) or application_id != 0 or user_version != 0 as used
    from pragma_application_id, pragma_user_version`.execute(queries);
  if (rows[0]?.ours) return readFormat(queries, subject);
  if (!rows[0]?.used) return 0;
  throw new AceError(
    'incompatible-store',
    `${subject} is another application's database. It was left untouched. Give ACE a file of its own.`,
  );
}

async function configure(queries: Queries): Promise<void> {
  const pragmas = [
    // Less than FULL can lose an acknowledged write in a power cut, unless we sync the log ourselves.
    sql`pragma synchronous = full`,
    sql`pragma journal_mode = wal`,
    ...(isLogOursToSync ? [sql`pragma synchronous = normal`] : []),
    sql`pragma foreign_keys = on`,
    // Without this, users' text would linger in free pages after its run is deleted.
    sql`pragma secure_delete = on`,
  ];
  for (const pragma of pragmas) await pragma.execute(queries);
}
