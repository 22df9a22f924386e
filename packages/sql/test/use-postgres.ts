import type { Store } from '@ace/core';
import { afterAll, onTestFinished } from 'vitest';
import { postgresStore } from '../src/postgres/index.ts';
import type { PostgresPool } from '../src/postgres/pool.ts';
import { type PostgresServer, startPostgres } from './postgres-server.ts';

/** A server for the current test file. */
export async function usePostgres(): Promise<PostgresServer> {
  const server = await startPostgres();
  afterAll(() => server.remove());
  return server;
}

export const newSchema = (): string => `ace_${crypto.randomUUID().slice(0, 8)}`;

/** In a new schema unless one is named, and closed when the current test ends. */
export function openPostgres(
  connection: string | PostgresPool,
  options: Parameters<typeof postgresStore>[1] = {},
): Store {
  const store = postgresStore(connection, { schema: newSchema(), timeoutMs: 30_000, ...options });
  onTestFinished(() => store.close());
  return store;
}
