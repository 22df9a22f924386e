import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAce, type ExportFile, memoryStore, type Store } from '@ace/core';
import { readSyncFile } from '@ace/core/formats';
import { describe, expect, test } from 'vitest';
import { openStore, temporaryFile } from '../../../../packages/sql/test/temporary-files.ts';
import { folderOf, lessons, openShop, team, versions } from './shop.ts';
import { storeCases } from './store-cases.ts';

function openCopy(version: number): Store {
  const copy = temporaryFile();
  copyFileSync(join(folderOf(version), 'store.sqlite'), copy);
  return openStore(copy);
}

describe.each(versions)('a version %i SQLite file', (version) => {
  storeCases(version, () => openCopy(version));
});

describe('a version 1 export file', () => {
  const text = readFileSync(join(folderOf(1), 'export.json'), 'utf8');

  test('is imported whole', async () => {
    const playbook = createAce({ name: 'support', store: memoryStore(), learning: 'external' }).playbook();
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

describe('a version 2 export file', () => {
  const file = readSyncFile(readFileSync(join(folderOf(2), 'export.yaml'), 'utf8'));

  test('is synced whole to an empty store', async () => {
    const ace = createAce({ name: 'support', store: memoryStore(), learning: 'external' });
    await ace.sync(file);
    expect((await ace.exportAll()).scopes).toEqual(file.scopes);
    expect(await ace.playbook(team).render()).toContain(lessons.refunds);
  });

  test('matches the store that it came from', async () => {
    const { scopes } = await openShop(openCopy(2)).sync(file, { dryRun: true });
    expect(scopes.flatMap(({ changes, drift }) => [...changes, ...drift])).toEqual([]);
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
  for (const version of versions) {
    const expected = readFileSync(join(folderOf(version), 'expected.json'), 'utf8');
    expect(
      values.filter((value) => !expected.includes(`"${field}": "${value}"`)),
      `version ${version}`,
    ).toEqual([]);
  }
});
