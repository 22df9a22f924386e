import { setImmediate } from 'node:timers/promises';
import { AceError } from '@ace/core';
import { sql } from 'kysely';
import pLimit from 'p-limit';
import { fts5Index } from '../search/fts5-index.ts';
import { whenUnlocked } from '../sqlite/when-unlocked.ts';
import { Calls } from '../store/calls.ts';
import { type Database, type Queries, type Read, transact } from '../store/database.ts';
import { sqliteTypes } from '../store/format-1.ts';
import { currentFormat, migrate, readFormat } from '../store/migrate.ts';
import { missingPeer } from '../store/missing-peer.ts';
import { connect } from './connect.ts';

export interface LibsqlOptions {
  /** `file:` and a path, or a server's `libsql:` or `https:` address. */
  url: string;
  authToken?: string | undefined;
}

const lockTimeoutMs = 15_000;

const isBusy = (error: unknown): boolean => /^SQLITE_BUSY/.test(Object(error).code);

export function libsqlDatabase({ url, authToken }: LibsqlOptions): Database {
  // A token may be among the parameters.
  const location = String(url)
    .replace(/[?#].*/s, '')
    .replace(/\/\/[^/]*@/, '//');
  const isFile = /^file:/i.test(location);
  const subject = `The libSQL store at ${location}`;
  const calls = new Calls(
    subject,
    (cause) => new AceError('store-failed', `${subject} failed: ${Object(cause).message}`, { cause }),
  );
  const writeInTurn = pLimit(1);
  let opening: Promise<Queries> | undefined;

  async function formatOf(queries: Queries): Promise<number> {
    const { rows } = await sql`select 1 from sqlite_schema where name = 'ace_format'`.execute(queries);
    return rows.length > 0 ? readFormat(queries, subject) : 0;
  }

  async function openOnce(): Promise<Queries> {
    // Each connection to `:memory:` would have a database of its own.
    if (!/^(?:file|libsql|https?|wss?):/i.test(location) || location.includes(':memory:')) {
      throw new AceError('invalid-input', "libsqlStore needs a `url` such as 'file:/data/app.db' or 'libsql://host'.");
    }
    const { createClient } = await import('@libsql/client').catch(missingPeer('@libsql/client'));
    const client = createClient({ url, ...(authToken !== undefined && { authToken }) });
    const queries = connect(client);
    try {
      if (isFile) await client.executeMultiple('pragma journal_mode = wal');
      if ((await formatOf(queries)) < currentFormat) {
        await transact(queries, async (locked) => migrate(locked, await formatOf(locked), sqliteTypes, fts5Index));
      }
      return queries;
    } catch (error) {
      client.close();
      throw error;
    }
  }

  function open(): Promise<Queries> {
    opening ??= whenUnlocked(openOnce, isBusy, lockTimeoutMs).catch((error: unknown) => {
      opening = undefined;
      throw error;
    });
    return opening;
  }

  async function read<Result>(work: (queries: Queries) => Promise<Result>): Promise<Result> {
    const queries = await open();
    return whenUnlocked(() => work(queries), isBusy, lockTimeoutMs);
  }

  /** On a file, a transaction begins and ends in one turn of the event loop, so the app never finds it locked. */
  const write = <Result>(work: (queries: Queries) => Promise<Result>): Promise<Result> =>
    read(async (queries) => {
      await setImmediate();
      return transact(queries, async (transaction) => {
        // A newer version may have migrated it since it was opened.
        await readFormat(transaction, subject);
        return work(transaction);
      });
    });

  async function snapshot<Result>(work: (read: Read) => Promise<Result>): Promise<Result> {
    const frozen = await (await open()).startTransaction().setAccessMode('read only').execute();
    try {
      return await work((read) => calls.explained(() => read(frozen)));
    } finally {
      await frozen.rollback().execute();
    }
  }

  /** The log holds earlier versions of pages. */
  async function emptyLog(queries: Queries): Promise<void> {
    const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(queries);
    const message = "the records are deleted, but stay in its log until another connection's transaction ends.";
    if (rows[0]?.busy !== 0) throw Object.assign(new Error(message), { code: 'SQLITE_BUSY' });
  }

  return {
    location,
    termIndex: fts5Index,
    read: (work) => calls.run(() => read(work)),
    write: (work) => calls.run(() => writeInTurn(() => write(work))),
    snapshot: (work) => calls.run(() => snapshot(work)),
    ...(isFile && { scrub: () => calls.run(() => read(emptyLog)) }),
    close: () => calls.close(async () => (await opening?.catch(() => undefined))?.destroy()),
  };
}
