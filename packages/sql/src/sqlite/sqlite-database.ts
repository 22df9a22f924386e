import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { AceError } from '@ace/core';
import { sql } from 'kysely';
import pLimit from 'p-limit';
import { fts5Index } from '../search/fts5-index.ts';
import { Calls } from '../store/calls.ts';
import { type Database, type Queries, type Read, transact } from '../store/database.ts';
import { readFormat } from '../store/migrate.ts';
import { connect, maxHoldMs } from './connect.ts';
import { explainError, isBusy, LogInUse } from './errors.ts';
import { inMemory, openFile } from './open-file.ts';
import { isLogOursToSync, type Log, openLog } from './sync-log.ts';
import { isVacuumDue, vacuum } from './vacuum.ts';
import { whenUnlocked } from './when-unlocked.ts';

export function sqliteDatabase(path: string, lockTimeoutMs: number, vacuums = true): Database {
  // Resolved now, in case the app changes its working directory.
  const file = isPath(path) ? (path === inMemory ? path : resolve(path)) : undefined;
  const subject = `The SQLite store at ${file}`;
  const writeInTurn = pLimit(1);
  const calls = new Calls(subject, (error) => explainError(error, subject));
  let opening: Promise<Queries> | undefined;
  let reader: Queries | undefined;
  let log: Log | undefined;
  let lastWriteAt = 0;
  let isLogStale = false;
  let nextRewrite: Promise<void> | undefined;

  function open(): Promise<Queries> {
    if (file === undefined) {
      throw new AceError(
        'invalid-input',
        "sqliteStore needs a file path such as 'ace.db', not a URL or an empty value.",
      );
    }
    opening ??= openFile(file, subject).catch((error: unknown) => {
      opening = undefined;
      throw error;
    });
    return opening;
  }

  function withConnection<Result>(since: number, work: (queries: Queries) => Promise<Result>): Promise<Result> {
    return whenUnlocked(async () => work(await open()), isBusy, lockTimeoutMs - (performance.now() - since));
  }

  /** A connection of their own, since a long transaction keeps the writer's through many turns of the event loop. */
  function readerBeside(writer: Queries): Queries {
    if (file === undefined || file === inMemory) return writer;
    reader ??= connect(file, { readOnly: true });
    return reader;
  }

  function track<Result>(start: (calledAt: number) => Promise<Result>): Promise<Result> {
    return calls.run(async () => {
      if (!(lockTimeoutMs >= 0)) throw new AceError('invalid-input', 'lockTimeoutMs must be a number, zero or more.');
      return start(performance.now());
    });
  }

  async function read<Result>(calledAt: number, work: (queries: Queries) => Promise<Result>): Promise<Result> {
    const result = await withConnection(calledAt, (writer) => work(readerBeside(writer)));
    // A large result takes its caller long too.
    if (performance.now() - calledAt >= maxHoldMs) await setImmediate();
    return result;
  }

  async function write<Result>(calledAt: number, work: (queries: Queries) => Promise<Result>): Promise<Result> {
    // The app gets a turn between writes.
    await setImmediate();
    // Time spent behind our own successful writes is not time spent locked out.
    const result = await withConnection(Math.max(calledAt, lastWriteAt), (queries) =>
      transact(queries, async (transaction) => {
        // A newer version may have migrated the file since it was opened.
        await readFormat(transaction, subject);
        // By now it exists, and a failure to open it has changed nothing.
        if (isLogOursToSync && file && file !== inMemory) log ??= openLog(file);
        return work(transaction);
      }),
    );
    await log?.sync();
    lastWriteAt = performance.now();
    // The failure has been reported once, and this write has succeeded.
    if (isLogStale) await emptyLog(await open()).catch(() => undefined);
    return result;
  }

  /** Those who ask before it has begun share it. */
  function rewrite(file: string): Promise<void> {
    nextRewrite ??= writeInTurn(async () => {
      nextRewrite = undefined;
      await vacuum(file, lockTimeoutMs).catch((cause: unknown) => {
        const { message } = explainError(cause, subject);
        throw new AceError('store-failed', `The records are deleted, but the file was not rewritten. ${message}`, {
          cause,
        });
      });
      lastWriteAt = performance.now();
    });
    return nextRewrite;
  }

  async function scrub(calledAt: number): Promise<void> {
    // The rewrite has a connection of its own, which would not notice that the file is another application's.
    await withConnection(calledAt, async () => undefined);
    if (vacuums && file && file !== inMemory) await rewrite(file);
    await withConnection(performance.now(), emptyLog);
  }

  async function afterExpiry(calledAt: number, hasDeleted: boolean): Promise<void> {
    const isDue = vacuums && (await withConnection(calledAt, (queries) => isVacuumDue(queries, hasDeleted)));
    if (isDue) await scrub(performance.now());
    else if (hasDeleted) await withConnection(performance.now(), emptyLog);
  }

  /** The log holds earlier versions of pages, and the file keeps its own until the log is folded into it. */
  async function emptyLog(queries: Queries): Promise<void> {
    const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(queries);
    isLogStale = rows[0]?.busy !== 0;
    if (isLogStale) throw new LogInUse();
  }

  async function snapshot<Result>(calledAt: number, work: (read: Read) => Promise<Result>): Promise<Result> {
    if (file && file !== inMemory && !existsSync(file)) throw new AceError('not-found', `${subject} does not exist.`);
    const opened = await withConnection(calledAt, async (queries) => queries);
    return opened.connection().execute(async (queries) => {
      // Unlike our usual transactions, this one leaves the write lock to others.
      await sql`begin deferred`.execute(queries);
      try {
        return await work((read) => calls.explained(() => read(queries)));
      } finally {
        await sql`rollback`.execute(queries);
      }
    });
  }

  return {
    location: file === inMemory ? undefined : file,
    termIndex: fts5Index,
    // Reads do not queue behind writes: in WAL mode they go on while a write is under way or locked out.
    read: (work) => track((calledAt) => read(calledAt, work)),
    write: (work) => track((calledAt) => writeInTurn(() => write(calledAt, work))),
    snapshot: (work) => track((calledAt) => snapshot(calledAt, work)),
    scrub: () => track(scrub),
    afterExpiry: (hasDeleted) => track((calledAt) => afterExpiry(calledAt, hasDeleted)),
    close: () =>
      calls.close(async () => {
        log?.close();
        // The writer closes last, since only it can fold the log into the file.
        await reader?.destroy();
        await (await opening)?.destroy();
      }),
  };
}

function isPath(path: unknown): boolean {
  return typeof path === 'string' && path !== '' && !/^(file:|[a-z]{2,}:\/\/)/i.test(path);
}
