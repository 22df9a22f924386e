import { storeConformance } from '@ace/core/testing';
import { afterAll, describe, test } from 'vitest';
import { startPooler, startPostgres } from '../../test/postgres-server.ts';
import { postgresStore } from './index.ts';

const server = await startPostgres();
afterAll(() => server.remove());
// Defaults that the store must not rely on, and a collation that ignores punctuation and puts `a` before `B`.
await server.query(
  `create database odd template template0 locale_provider icu icu_locale 'en-US-u-ka-shifted' locale 'C'`,
);
await server.query(`
  alter database odd set default_transaction_isolation = 'serializable';
  alter database odd set search_path = ''`);
const pooler = await startPooler(server);
afterAll(() => pooler.remove());

describe.each([
  ['on a database with unusual defaults', server.url.replace(/postgres$/, 'odd')],
  ['behind PgBouncer in transaction mode', pooler.url],
])('%s', (_, url) => {
  const cases = storeConformance({
    create: (schema) => postgresStore(url, { schema, timeoutMs: 30_000 }),
    persistent: true,
  });
  for (const { name, run } of cases) test(name, run);
});
