import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'vitest';
import { openPostgres, usePostgres } from '../../../../packages/sql/test/use-postgres.ts';
import { folderOf, versions } from './shop.ts';
import { storeCases } from './store-cases.ts';

const server = await usePostgres();

describe.each(versions)('a version %i PostgreSQL schema', (version) => {
  const dump = readFileSync(join(folderOf(version), 'postgres.sql'), 'utf8');
  storeCases(version, async () => {
    await server.query(`drop schema if exists ace cascade; ${dump}`);
    return openPostgres(server.url, { schema: 'ace' });
  });
});
