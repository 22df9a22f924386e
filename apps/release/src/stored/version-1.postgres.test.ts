import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'vitest';
import { openPostgres, usePostgres } from '../../../../packages/sql/test/use-postgres.ts';
import { folder } from './shop.ts';
import { storeCases } from './store-cases.ts';

const server = await usePostgres();

describe('a version 1 PostgreSQL schema', () => {
  storeCases(async () => {
    await server.query(`drop schema if exists ace cascade; ${readFileSync(join(folder, 'postgres.sql'), 'utf8')}`);
    return openPostgres(server.url, { schema: 'ace' });
  });
});
