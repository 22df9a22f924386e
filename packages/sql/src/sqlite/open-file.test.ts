import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { openDirectly, openStore, temporaryFile, temporaryFolder } from '../../test/temporary-files.ts';

function execute(file: string, statements: string): void {
  const database = new DatabaseSync(file);
  database.exec(statements);
  database.close();
}

async function createThenExecute(file: string, statements: string): Promise<void> {
  const store = openStore(file);
  await store.reserveNumbers('support', 1);
  await store.close();
  execute(file, statements);
}

/** The shared-memory file holds no data, and every reader writes to it. */
function contentsOf(folder: string): [string, string][] {
  return readdirSync(folder).map((name) => [
    name,
    name.endsWith('-shm') ? '' : readFileSync(join(folder, name), 'hex'),
  ]);
}

const foreign = "another application's database";
const refusals: [description: string, message: string, make: (file: string) => unknown][] = [
  ['a text file', 'not a SQLite database', (file) => writeFileSync(file, 'Notes.\n'.repeat(1000))],
  ['a short text file', 'not a SQLite database', (file) => writeFileSync(file, '{}')],
  ['a file of one byte', 'not a SQLite database', (file) => writeFileSync(file, '\n')],
  ['a foreign database', foreign, (file) => execute(file, 'create table users (id)')],
  ['a foreign database without tables', foreign, (file) => execute(file, 'pragma application_id = 7')],
  ['a foreign WAL database', foreign, (file) => execute(file, 'pragma journal_mode = wal; create table users (id)')],
  [
    'a foreign database whose log was left by a crash',
    foreign,
    (file) => {
      const live = temporaryFile();
      openDirectly(live).exec('pragma journal_mode = wal; create table users (id)');
      for (const suffix of ['', '-wal', '-shm']) copyFileSync(live + suffix, file + suffix);
    },
  ],
  [
    'a newer format',
    'format 99, from a newer',
    (file) => createThenExecute(file, 'update ace_format set version = 99'),
  ],
  ['a lost format version', 'no valid format version', (file) => createThenExecute(file, 'delete from ace_format')],
];

test.each(refusals)('%s is refused and left untouched', async (_, message, make) => {
  const file = temporaryFile();
  await make(file);
  const before = contentsOf(dirname(file));
  await expect(openStore(file).reserveNumbers('support', 1)).rejects.toMatchObject({
    code: 'incompatible-store',
    message: expect.stringContaining(message),
  });
  expect(contentsOf(dirname(file))).toEqual(before);
});

test('an open store stops writing once a newer version has migrated the file', async () => {
  const file = temporaryFile();
  const store = openStore(file);
  await store.reserveNumbers('support', 1);
  openDirectly(file).exec('update ace_format set version = 99');
  await expect(store.reserveNumbers('support', 1)).rejects.toMatchObject({ code: 'incompatible-store' });
});

test('the file and its folders are made on first use, and closing leaves one file', async () => {
  const folder = temporaryFolder();
  const store = openStore(join(folder, 'data', 'ace', 'ace.db'));
  expect(readdirSync(folder)).toEqual([]);
  expect(await store.reserveNumbers('support', 1)).toBe(1);
  await store.close();
  expect(readdirSync(join(folder, 'data', 'ace'))).toEqual(['ace.db']);
});

test('an empty file becomes a store', async () => {
  const file = temporaryFile();
  writeFileSync(file, '');
  expect(await openStore(file).reserveNumbers('support', 1)).toBe(1);
});

test(':memory: is a private database', async () => {
  const store = openStore(':memory:');
  await store.reserveNumbers('support', 1);
  expect(await store.reserveNumbers('support', 1)).toBe(2);
  expect(await openStore(':memory:').reserveNumbers('support', 1)).toBe(1);
});

test('a directory is refused, and the next call tries again', async () => {
  const file = temporaryFile();
  mkdirSync(file);
  const store = openStore(file);
  await expect(store.reserveNumbers('support', 1)).rejects.toThrow(`${file} is a directory`);
  rmSync(file, { recursive: true });
  expect(await store.reserveNumbers('support', 1)).toBe(1);
});

test('a folder that cannot be made is named', async () => {
  const obstacle = temporaryFile();
  writeFileSync(obstacle, '');
  await expect(openStore(join(obstacle, 'ace.db')).reserveNumbers('support', 1)).rejects.toMatchObject({
    code: 'store-failed',
    message: expect.stringContaining(`needs the folder ${obstacle}, which cannot be created`),
  });
});

test.each(['', undefined, 'file:ace.db', 'postgres://user:secret@db.invalid/app'])('%j is not a path', async (path) => {
  const call = openStore(path as string).reserveNumbers('support', 1);
  await expect(call).rejects.toMatchObject({ code: 'invalid-input', message: expect.not.stringContaining('secret') });
});
