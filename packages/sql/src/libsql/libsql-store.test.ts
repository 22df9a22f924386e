import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createAce, type Store } from '@ace/core';
import { storeConformance } from '@ace/core/testing';
import { createClient } from '@libsql/client';
import { expect, onTestFinished, test } from 'vitest';
import { feedbackLife } from '../../../core/test/feedback-life.ts';
import { marker, markerTerm } from '../../test/erasures.ts';
import { openStore, temporaryFile } from '../../test/temporary-files.ts';
import { copyStore } from '../index.ts';
import { libsqlStore } from './index.ts';

function open(file: string = temporaryFile()): Store {
  const store = libsqlStore({ url: `file:${file}` });
  onTestFinished(() => store.close());
  return store;
}

let folder = '';
for (const { name, run } of storeConformance({ create: (id) => open(join(folder, `${id}.db`)), persistent: true })) {
  test(name, () => {
    folder = dirname(temporaryFile());
    return run();
  });
}

feedbackLife(() => open());

test("shares the app's database, waits for its lock, and leaves no forgotten text", async () => {
  const file = temporaryFile();
  const app = createClient({ url: `file:${file}` });
  onTestFinished(() => app.close());
  await app.execute('create table orders (id integer)');
  const ace = createAce({ name: 'support', store: open(file), learning: 'external' });
  await ace.playbook().get();

  const held = await app.transaction('write');
  await held.execute('insert into orders values (1)');
  const recorded = ace.record({ input: `My pet is ${marker}.`, output: 'Noted.', userId: 'ann' });
  setTimeout(() => void held.commit(), 50);
  await recorded;
  await ace.playbook().apply([{ type: 'add', content: 'Be brief.' }]);
  const bytes = (): string => [file, `${file}-wal`].map((path) => readFileSync(path, 'latin1')).join();
  expect([(await ace.runs.list({ query: marker })).length, bytes().includes(markerTerm)]).toEqual([1, true]);
  expect(await ace.forget({ userId: 'ann' })).toMatchObject({ runs: 1 });
  expect([(await app.execute('select * from orders')).rows.length, bytes().includes(marker)]).toEqual([1, false]);
  expect(bytes().includes(markerTerm)).toBe(false);
});

test('is copied to and from SQLite', async () => {
  const [first, middle, last] = [openStore(temporaryFile()), open(), openStore(temporaryFile())];
  await createAce({ name: 'support', store: first, learning: 'external' })
    .playbook()
    .apply([{ type: 'add', content: 'Be brief.' }]);
  await copyStore({ from: first, to: middle });
  await copyStore({ from: middle, to: last });
  expect(await createAce({ name: 'support', store: last, learning: 'off' }).playbook().render()).toContain('Be brief.');
});

test.each([':memory:', 'file::memory:', 'app.db', undefined])('refuses the URL %s', async (url) => {
  await expect(libsqlStore({ url: url as string }).listScopes('support')).rejects.toMatchObject({
    code: 'invalid-input',
  });
});
