import { memoryStore, type Store } from '@ace/core';
import { expect, test, vi } from 'vitest';
import {
  block,
  commit,
  document,
  entry,
  erasure,
  key,
  learning,
  name,
  range,
  revision,
  run,
  vector,
  vote,
} from '../../../core/src/testing/conformance/records.ts';
import { openDirectly, openStore, temporaryFile } from '../../test/temporary-files.ts';
import { newSchema, openPostgres, usePostgres } from '../../test/use-postgres.ts';
import { copyStore } from '../index.ts';
import { databaseOf } from '../store/sql-store.ts';

const server = await usePostgres();
const odd = 'NUL \0, half \ud800, "返金"';
const limit = Number.POSITIVE_INFINITY;

/** More than a page of rows in most tables. */
async function fill(store: Store): Promise<Store> {
  const ids = range(230).map((index) => `${index % 2 ? 'a' : 'B'}-${index}`);
  const entries = ids.map((id) => entry(id, { content: odd }));
  const shown = block('shown', { bulletIds: ids });
  const waiting = learning('pending', { readyAt: 0.1 + 0.2, dueAt: 1 });
  const common = { block: shown, learning: waiting, instructions: odd.repeat(100) };
  const runs = ids.map((id) => run(id, { ...common, aliases: [`alias-${id}`, 'shared'], input: id.repeat(1000) }));
  const votes = ids.map((id) => vote(id, odd));
  const documents = ids.map((id) => document(id));
  await store.commit(key, commit(0, { entries, revision: revision(1, entries), runs, votes, documents }));
  await store.commit(key, commit(1, { erase: erasure({ runIds: ['a-1'] }) }));
  await store.writeVectors(key, 'model', [vector('a-1', [0.1, -2], odd)]);
  await store.reserveNumbers(name, 230);
  await store.writeRun(odd, run('only', { scope: [odd] }));
  return store;
}

/** Every row of a file, with each run's number replaced by its rank. */
function rowsOf(file: string): Record<string, string[]> {
  const database = openDirectly(file);
  const ranks = database
    .prepare('select sequence from ace_runs order by 1')
    .all()
    .map(({ sequence }) => sequence);
  const ranked = (column: string, value: unknown): unknown =>
    column.endsWith('sequence') ? ranks.indexOf(value as number) : value;
  // The target makes its own search index.
  const copied = `select name from sqlite_schema where type = 'table' and name not like 'ace_run_terms%'`;
  const tables = database.prepare(copied).all();
  const read = (table: unknown) => database.prepare(`select * from ${table}`).all();
  return Object.fromEntries(
    tables.map(({ name }) => [
      name,
      read(name)
        .map((row) => JSON.stringify(row, ranked))
        .sort(),
    ]),
  );
}

test('every row of every table survives the way to PostgreSQL and back', async () => {
  const [first, last] = [temporaryFile(), temporaryFile()];
  const middle = openPostgres(server.url);
  const report = { names: [odd, name], bullets: 230, revisions: 1, runs: 230 };
  expect(await copyStore({ from: await fill(openStore(first)), to: middle })).toEqual(report);
  expect(await copyStore({ from: middle, to: openStore(last) })).toEqual(report);
  expect(rowsOf(last)).toEqual(rowsOf(first));
  expect(Object.values(rowsOf(first))).not.toContainEqual([]);
});

test('a target with other names keeps them, and goes on from where the source was', async () => {
  const [from, to] = [await fill(openStore(':memory:')), openPostgres(server.url)];
  await to.writeRun('another', run('kept'));
  await copyStore({ from, to });
  expect(await to.listRuns('another', { limit })).toEqual([run('kept')]);
  expect(await to.listRuns(name, { limit })).toEqual(await from.listRuns(name, { limit }));
  expect((await to.readRun(key, 'alias-B-100'))?.id).toBe('B-100');
  await to.writeRun(name, run('later', { aliases: ['shared'] }));
  expect([(await to.readRun(key, 'shared'))?.id, await to.reserveNumbers(name, 1)]).toEqual(['later', 231]);
});

test('a copy that fails at its last table leaves nothing, and one that is repeated is refused', async () => {
  const [from, to] = [await fill(openStore(':memory:')), openPostgres(server.url, { schema: 'failing' })];
  await to.reserveNumbers(name, 0);
  await server.query(`alter table failing.ace_runs add constraint no check (id != 'only')`);
  await expect(copyStore({ from, to })).rejects.toThrow('The PostgreSQL store in the schema "failing" failed');
  expect(await to.listScopes(name)).toEqual([]);
  await server.query('alter table failing.ace_runs drop constraint no');
  await copyStore({ from, to });
  await expect(copyStore({ from, to })).rejects.toThrow('already holds data');
});

test.each(['SQLite', 'PostgreSQL'])('what an app writes to %s during a copy is left out whole', async (engine) => {
  const [file, schema] = [temporaryFile(), newSchema()];
  const open = (): Store => (engine === 'SQLite' ? openStore(file) : openPostgres(server.url, { schema }));
  const [app, to] = [open(), openStore(':memory:')];
  await app.commit(key, commit(0, { entries: [entry('a')] }));
  const target = databaseOf(to) ?? expect.unreachable();
  const { write } = target;
  vi.spyOn(target, 'write').mockImplementation(async (work) => {
    await app.commit(key, commit(1, { entries: [entry('b')], runs: [run('late')] }));
    return write(work);
  });
  expect(await copyStore({ from: open(), to })).toMatchObject({ bullets: 1, runs: 0 });
  expect([(await to.readPlaybook(key, 0)).version, (await app.readPlaybook(key, 0)).version]).toEqual([1, 2]);
});

test('a source that is missing, empty, the target itself or not SQL is refused', async () => {
  const [file, to] = [temporaryFile(), openStore(':memory:')];
  await expect(copyStore({ from: openPostgres(server.url), to })).rejects.toThrow('does not exist');
  await expect(copyStore({ from: openStore(':memory:'), to })).rejects.toThrow('is empty');
  for (const from of [to, memoryStore()]) await expect(copyStore({ from, to })).rejects.toThrow('must be two stores');
  await openStore(file).reserveNumbers(name, 1);
  await expect(copyStore({ from: openStore(file), to: openStore(file) })).rejects.toThrow('already holds data');
});
