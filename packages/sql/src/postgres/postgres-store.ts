import type { Store } from '@ace/core';
import { sqlStore } from '../store/sql-store.ts';
import type { PostgresOptions, PostgresPool } from './pool.ts';
import { postgresDatabase } from './postgres-database.ts';

/**
 * A durable store that any number of machines may share, from a URL or your own `pg` pool. The first call connects,
 * and creates the schema (`ace` by default) if need be. If that fails the call rejects, and the next one tries again.
 *
 * @example
 * createAce({ name: 'support', model, store: postgresStore('postgres://app@localhost/app') });
 */
export function postgresStore(
  connection: string | PostgresPool,
  { schema = 'ace', timeoutMs = 10_000 }: PostgresOptions = {},
): Store {
  return sqlStore(postgresDatabase(connection, { schema, timeoutMs }));
}
