import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAce, type ExportFile } from '@ace/core';
import { describe, expect, test } from 'vitest';
import { openStore, temporaryFile } from '../../../../packages/sql/test/temporary-files.ts';
import { folder, lessons } from './shop.ts';
import { storeCases } from './store-cases.ts';

describe('a version 1 SQLite file', () => {
  storeCases(() => {
    const copy = temporaryFile();
    copyFileSync(join(folder, 'store.sqlite'), copy);
    return openStore(copy);
  });
});

describe('a version 1 export file', () => {
  const text = readFileSync(join(folder, 'export.json'), 'utf8');

  test('is imported whole', async () => {
    const playbook = createAce({ name: 'support', learning: 'external' }).playbook();
    expect((await playbook.import(text)).rejected).toEqual([]);
    const { bullets }: ExportFile = JSON.parse(text);
    expect((await playbook.export()).bullets).toMatchObject(bullets.map((each) => ({ ...each, origin: 'imported' })));
  });

  test('serves as a read-only playbook', async () => {
    const ace = createAce({ name: 'support', playbook: text, learning: 'off' });
    const { playbookText } = await ace.startRun({ input: 'Hello.' });
    expect(playbookText).toContain(lessons.refunds);
    expect(playbookText).not.toContain('Coupons');
  });
});

test.each([
  ['origin', ['learned', 'written', 'imported']],
  ['source', ['learned', 'written', 'imported', 'rollback', 'forgotten']],
  ['status', ['active', 'retired', 'waiting', 'rejected', 'none', 'pending', 'learned', 'skipped', 'failed']],
  ['outcome', ['completed', 'cut-off', 'waiting', 'aborted', 'failed', 'abandoned']],
  ['type', ['add', 'update', 'combine', 'retire', 'conflict', 'rollback', 'model', 'tool']],
  ['vote', ['helpful', 'harmful']],
])('the stored records have each %s', (field, values) => {
  const expected = readFileSync(join(folder, 'expected.json'), 'utf8');
  expect(values.filter((value) => !expected.includes(`"${field}": "${value}"`))).toEqual([]);
});
