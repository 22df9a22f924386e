import type { Store } from '@ace/core';
import { assertKeys } from '@ace/core/adapter';
import { sqlStore } from '../store/sql-store.ts';
import { type LibsqlOptions, libsqlDatabase } from './libsql-database.ts';

/**
 * A durable store in a libSQL database, which may be the app's own: its tables all start with `ace_`. The first call
 * connects. If that fails the call rejects, and the next one tries again.
 *
 * @example
 * createAce({ name: 'support', model, store: libsqlStore({ url: 'file:/var/lib/shop/mastra.db' }) });
 */
export function libsqlStore(options: LibsqlOptions): Store {
  assertKeys(options, ['url', 'authToken'], 'An option of libsqlStore');
  return sqlStore(libsqlDatabase({ ...options }));
}
