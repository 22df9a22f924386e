import { AceError } from '@ace/core';
import { missingPeer } from '../store/missing-peer.ts';
import { invalidUrl } from './errors.ts';

/** What ACE uses of a `pg.Pool`. */
export interface PostgresPool {
  connect(): Promise<PostgresClient>;
  readonly totalCount: number;
  listenerCount(event: 'error'): number;
  on(event: 'error', listener: () => void): unknown;
}

export interface PostgresClient {
  query(query: { text: string }): Promise<{ rows: unknown[]; rowCount: number | null }>;
  release(destroy?: boolean): void;
  on(event: 'error', listener: () => void): unknown;
  off(event: 'error', listener: () => void): unknown;
}

export interface PostgresOptions {
  /** The schema that holds the tables. */
  schema?: string | undefined;
  /** The longest wait for a connection or a statement. Default 10,000. */
  timeoutMs?: number | undefined;
}

export interface Settings {
  schema: string;
  timeoutMs: number;
}

export interface OpenPool {
  pool: PostgresPool;
  /** Ends the pool only if it is ours. */
  release(): Promise<void>;
}

// An `@` or `#` after the host is the rest of a password that was not encoded, which errors would then quote.
const urlPattern = /^postgres(ql)?:\/\/[^/?#]*([/?][^@#]*)?$/i;

export async function openPool(connection: string | PostgresPool, settings: Settings, max: number): Promise<OpenPool> {
  checkSettings(settings);
  if (typeof connection !== 'string') {
    // A `pg.Client` has `connect` too.
    if (typeof connection?.totalCount !== 'number') throw invalidUrl();
    return { pool: surviveIdleErrors(connection), release: async () => {} };
  }
  if (!urlPattern.test(connection)) throw invalidUrl();
  const { default: pg } = await import('pg').catch(missingPeer('pg'));
  const pool = new pg.Pool({
    connectionString: connection,
    max,
    connectionTimeoutMillis: settings.timeoutMs,
    allowExitOnIdle: true,
  });
  return { pool: surviveIdleErrors(pool), release: () => pool.end() };
}

function checkSettings({ schema, timeoutMs }: Settings): void {
  // pg-boss takes no longer name.
  if (typeof schema !== 'string' || !/^[a-z_][a-z0-9_]{0,49}$/.test(schema)) {
    const rule = 'must be at most 50 lower-case letters, digits and underscores, and not start with a digit';
    throw new AceError('invalid-input', `schema ${rule}.`);
  }
  if (!Number.isInteger(timeoutMs) || timeoutMs < 1 || timeoutMs > 86_400_000) {
    throw new AceError('invalid-input', 'timeoutMs must be a whole number from 1 to 86,400,000.');
  }
}

/** The pool has already dropped the client, but an `error` event that nobody hears would end the process. */
function surviveIdleErrors(pool: PostgresPool): PostgresPool {
  if (pool.listenerCount('error') === 0) pool.on('error', () => {});
  return pool;
}
