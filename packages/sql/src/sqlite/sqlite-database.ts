import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { AceError } from '@ace/core';
import pLimit from 'p-limit';
import pRetry from 'p-retry';
import { type Database, type Queries, transact } from '../store/database.ts';
import { readFormat } from '../store/migrate.ts';
import { explainError, isBusy } from './errors.ts';
import { inMemory, openFile } from './open-file.ts';

export function sqliteDatabase(path: string, lockTimeoutMs: number): Database {
  // Resolved now, in case the app changes its working directory.
  const file = isPath(path) ? (path === inMemory ? path : resolve(path)) : undefined;
  const subject = `The SQLite store at ${file}`;
  const writeInTurn = pLimit(1);
  const calls = new Set<Promise<unknown>>();
  let opening: Promise<Queries> | undefined;
  let closing: Promise<void> | undefined;
  let lastWriteAt = 0;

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

  /**
   * SQLite's own busy timeout sleeps on this thread. That would freeze the app, and could never end if the lock's
   * holder is another store in this process. The timers keep the process alive only while a call is waiting.
   */
  function whenUnlocked<Result>(since: number, work: (queries: Queries) => Promise<Result>): Promise<Result> {
    return pRetry(async () => work(await open()), {
      retries: Number.POSITIVE_INFINITY,
      minTimeout: 1,
      maxTimeout: 25,
      randomize: true,
      maxRetryTime: Math.max(0, lockTimeoutMs - (performance.now() - since)),
      shouldRetry: ({ error }) => isBusy(error),
    });
  }

  async function track<Result>(start: (calledAt: number) => Promise<Result>): Promise<Result> {
    if (closing) throw new AceError('closed', `${subject} is closed.`);
    if (!(lockTimeoutMs >= 0)) throw new AceError('invalid-input', 'lockTimeoutMs must be a number, zero or more.');
    const call = start(performance.now());
    calls.add(call);
    try {
      return await call;
    } catch (error) {
      throw explainError(error, subject);
    } finally {
      calls.delete(call);
    }
  }

  async function write<Result>(calledAt: number, work: (queries: Queries) => Promise<Result>): Promise<Result> {
    // Each write waits for the disk, so the app gets a turn between them.
    await setImmediate();
    // Time spent behind our own successful writes is not time spent locked out.
    const result = await whenUnlocked(Math.max(calledAt, lastWriteAt), (queries) =>
      transact(queries, async (transaction) => {
        // A newer version may have migrated the file since it was opened.
        await readFormat(transaction, subject);
        return work(transaction);
      }),
    );
    lastWriteAt = performance.now();
    return result;
  }

  async function close(): Promise<void> {
    await Promise.allSettled(calls);
    await (await opening)?.destroy();
  }

  return {
    // Reads do not queue behind writes: in WAL mode they go on while a write is locked out.
    read: (work) => track((calledAt) => whenUnlocked(calledAt, work)),
    write: (work) => track((calledAt) => writeInTurn(() => write(calledAt, work))),
    close: () => (closing ??= close()),
  };
}

function isPath(path: unknown): boolean {
  return typeof path === 'string' && path !== '' && !/^(file:|[a-z]{2,}:\/\/)/i.test(path);
}
