import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { storeConformance } from '@ace/core/testing';
import { afterAll, test } from 'vitest';
import { sqliteStore } from './index.ts';

const folder = mkdtempSync(join(tmpdir(), 'ace-sql-'));
afterAll(() => rmSync(folder, { recursive: true }));

const cases = storeConformance({ create: (id) => sqliteStore(join(folder, `${id}.db`)), persistent: true });
for (const { name, run } of cases) test(name, run);
