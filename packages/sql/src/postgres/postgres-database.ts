import { AceError } from '@ace/core';
import { sql } from 'kysely';
import pRetry from 'p-retry';
import { ginIndex } from '../search/gin-index.ts';
import { Calls } from '../store/calls.ts';
import { type Database, type Queries, type Read, transact } from '../store/database.ts';
import { connect } from './connect.ts';
import { explainError, isWorthRetrying } from './errors.ts';
import { identify, openSchema } from './open-schema.ts';
import { type OpenPool, openPool, type PostgresPool, type Settings } from './pool.ts';
import { dropOldReceipts, leaveReceipt, newReceipt } from './receipts.ts';

/** Twenty instances stay under PostgreSQL's default of 100 connections. */
const poolSize = 4;
const writesPerCleanup = 100;

function locationOf(connection: string | PostgresPool, schema: string): string {
  const { connectionString = connection, host, port, database } = Object(Object(connection).options);
  const url = URL.parse(String(connectionString));
  return `${url ? url.host + url.pathname : `${host}:${port}/${database}`} ${schema}`;
}

export function postgresDatabase(connection: string | PostgresPool, settings: Settings): Database {
  const { schema, timeoutMs } = settings;
  const subject = `The PostgreSQL store in the schema "${schema}"`;
  const calls = new Calls(subject, (error) => explainError(error, subject));
  let connecting: Promise<OpenPool & { queries: Queries }> | undefined;
  let opening: Promise<void> | undefined;
  let hasOpened = false;
  let writes = 0;

  async function connected(): Promise<Queries> {
    connecting ??= openPool(connection, settings, poolSize).then((open) => ({
      ...open,
      queries: connect(open.pool, settings),
    }));
    return (await connecting).queries;
  }

  async function open(queries: Queries): Promise<void> {
    opening ??= openSchema(queries, schema, subject).catch((error: unknown) => {
      opening = undefined;
      throw error;
    });
    await opening;
    hasOpened = true;
  }

  async function persist<Result>(work: (queries: Queries) => Promise<Result>): Promise<Result> {
    const queries = await connected();
    return pRetry(() => open(queries).then(() => work(queries)), {
      retries: Number.POSITIVE_INFINITY,
      minTimeout: 10,
      maxTimeout: 500,
      randomize: true,
      // Long enough to try another connection after one that hung.
      maxRetryTime: timeoutMs * 1.5,
      shouldRetry: ({ error }) => isWorthRetrying(error, hasOpened),
    });
  }

  function write<Result>(work: (queries: Queries) => Promise<Result>): Promise<Result> {
    const receipt = newReceipt();
    const cleansUp = writes++ % writesPerCleanup === 0;
    let latest: Result;
    return persist((queries) =>
      transact(queries, async (transaction) => {
        if (!(await leaveReceipt(transaction, receipt, subject))) return latest;
        if (cleansUp) await dropOldReceipts(transaction, writesPerCleanup * 10);
        latest = await work(transaction);
        return latest;
      }),
    );
  }

  async function snapshot<Result>(work: (read: Read) => Promise<Result>): Promise<Result> {
    const queries = await connected();
    const { format } = await identify(queries, schema, subject);
    if (format === 0) throw new AceError('not-found', `${subject} does not exist.`);
    await open(queries);
    // It only reads, so a connection that is lost after the work must not fail it.
    const frozen = await queries.startTransaction().setIsolationLevel('repeatable read').execute();
    try {
      // It sits idle for as long as `work` is busy elsewhere.
      await sql`set local idle_in_transaction_session_timeout = 0`.execute(frozen);
      return await work((read) => calls.explained(() => read(frozen)));
    } finally {
      await frozen.rollback().execute();
    }
  }

  return {
    location: locationOf(connection, schema),
    termIndex: ginIndex,
    read: (work) => calls.run(() => persist(work)),
    write: (work) => calls.run(() => write(work)),
    snapshot: (work) => calls.run(() => snapshot(work)),
    close: () => calls.close(async () => (await connecting?.catch(() => undefined))?.release()),
  };
}
