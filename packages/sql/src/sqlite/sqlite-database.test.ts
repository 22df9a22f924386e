import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { openDirectly, openStore, temporaryFile } from '../../test/temporary-files.ts';
import type { Database } from '../store/database.ts';
import { sqliteDatabase } from './sqlite-database.ts';
import { isLogOursToSync } from './sync-log.ts';

function openDatabase(file: string): Database {
  const database = sqliteDatabase(file, 15_000);
  onTestFinished(() => database.close());
  return database;
}

test('the connection is durable, and never sleeps on a lock', async () => {
  const { rows } = await openDatabase(temporaryFile()).write((queries) =>
    sql`select * from pragma_journal_mode, pragma_synchronous, pragma_busy_timeout`.execute(queries),
  );
  expect(rows).toEqual([{ journal_mode: 'wal', synchronous: isLogOursToSync ? 1 : 2, timeout: 0 }]);
});

test('while this process holds the lock across an await, reads go on and writes wait in order', async () => {
  const file = temporaryFile();
  const store = openStore(file);
  await store.reserveNumbers('support', 1);
  const holder = openDirectly(file);
  holder.exec('begin immediate');

  const writes = Promise.all([1, 2, 3].map(() => store.reserveNumbers('support', 1)));
  await setImmediate();
  await setImmediate();
  expect(await store.reserveNumbers('support', 0)).toBe(2);
  expect(await openStore(file).reserveNumbers('support', 0)).toBe(2);
  holder.exec('commit');
  expect(await writes).toEqual([2, 3, 4]);
});

test('reads go on during a long transaction, and do not see it', async () => {
  const database = openDatabase(temporaryFile());
  const counters = () => database.read((queries) => queries.selectFrom('ace_counters').selectAll().execute());
  const during = await database.write(async (queries) => {
    await queries.insertInto('ace_counters').values({ name: 'support', taken: 1 }).execute();
    return counters();
  });
  expect([during.length, (await counters()).length]).toEqual([0, 1]);
});

test('an unbroken chain of reads lets the event loop turn', async () => {
  const store = openStore(temporaryFile());
  await store.reserveNumbers('support', 1);
  let hasTurned = false;
  void setImmediate().then(() => (hasTurned = true));
  for (let reads = 0; reads < 100_000 && !hasTurned; reads += 1) await store.reserveNumbers('support', 0);
  expect(hasTurned).toBe(true);
});

test('a lock that outlasts lockTimeoutMs is reported, and the store recovers', async () => {
  const file = temporaryFile();
  const store = openStore(file, { lockTimeoutMs: 0 });
  await store.reserveNumbers('support', 1);
  const holder = openDirectly(file);
  holder.exec('begin immediate');
  await expect(store.reserveNumbers('support', 1)).rejects.toMatchObject({
    code: 'store-failed',
    message: expect.stringContaining('stayed locked'),
  });
  holder.exec('commit');
  expect(await store.reserveNumbers('support', 1)).toBe(2);
});

test('many stores in one process open a new file at once', async () => {
  const file = temporaryFile();
  const numbers = await Promise.all(Array.from({ length: 20 }, () => openStore(file).reserveNumbers('support', 1)));
  expect(new Set(numbers).size).toBe(20);
});

test('close lets started calls finish and refuses new ones', async () => {
  const file = temporaryFile();
  const store = openStore(file);
  const started = [store.reserveNumbers('support', 1), store.reserveNumbers('support', 1)];
  await store.close();
  expect(await Promise.all(started)).toEqual([1, 2]);
  await expect(store.reserveNumbers('support', 0)).rejects.toMatchObject({ code: 'closed' });
});

test('a full disk is reported as such, and its transaction leaves nothing', async () => {
  const database = openDatabase(temporaryFile());
  await database.write((queries) => sql`pragma max_page_count = 100`.execute(queries));
  const write = database.write(async (queries) => {
    for (const name of ['small', 'large'.repeat(200_000)]) {
      await queries.insertInto('ace_counters').values({ name, taken: 1 }).execute();
    }
  });
  await expect(write).rejects.toThrow('the disk is full');
  expect(await database.write((queries) => queries.selectFrom('ace_counters').selectAll().execute())).toEqual([]);
});

test('a damaged record is reported without its text', async () => {
  const file = temporaryFile();
  const store = openStore(file);
  await store.reserveNumbers('support', 1);
  openDirectly(file).exec(`insert into ace_revisions values ('support', '', 1, 'private words')`);
  await expect(store.readHistory({ name: 'support', scope: [] }, { after: 0 })).rejects.toMatchObject({
    code: 'store-failed',
    message: `The SQLite store at ${file} holds a record that is not JSON.`,
  });
});

test('names a lock timeout that is not a number, as from an unset variable', async () => {
  await expect(sqliteDatabase(':memory:', Number(undefined)).read(async () => 1)).rejects.toMatchObject({
    code: 'invalid-input',
    message: expect.stringContaining('lockTimeoutMs'),
  });
});
