import { AceError, createAce, type ListRunsOptions, type Store } from '@ace/core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { commit, mustCommit, name, range, run } from '../../../core/src/testing/conformance/records.ts';
import { searching } from '../../../core/test/searching.ts';
import { setUp } from '../../../core/test/setup.ts';
import { backToFormat1 } from '../../test/format-1.ts';
import { openDirectly, openStore, temporaryFile } from '../../test/temporary-files.ts';
import { copyStore } from '../index.ts';
import { libsqlStore } from '../libsql/index.ts';

describe('SQLite', () => searching(() => openStore(temporaryFile())));
describe('libSQL', () =>
  searching(() => {
    const store = libsqlStore({ url: `file:${temporaryFile()}` });
    onTestFinished(() => store.close());
    return store;
  }));

const runs = range(1100).map((index) => run(`${index}`, { input: `Where is order ${index}?` }));

async function search(store: Store, query: string): Promise<string[]> {
  return createAce({ name, store, learning: 'off' })
    .runs.list({ query })
    .then(
      (found) => found.map(({ id }) => id),
      (error: unknown) => (AceError.is(error, 'still-indexing') ? search(store, query) : Promise.reject(error)),
    );
}

function indexedIn(file: string): unknown {
  return openDirectly(file).prepare('select count(*) as count from ace_run_terms_docsize').get()?.count;
}

test('opening format 1 indexes nothing, and a search then finds its oldest and newest runs', async () => {
  const file = temporaryFile();
  await mustCommit(openStore(file), commit(0, { runs }));
  openDirectly(file).exec(`drop trigger ace_run_terms_go; ${backToFormat1}`);
  const store = openStore(file);
  await store.writeRun(name, run('5', { version: 2, input: 'Where is my kettle?' }));
  expect(indexedIn(file)).toBe(0);
  const found = await Promise.all(['0', '1099', '5', 'kettle'].map((query) => search(store, query)));
  expect([found, indexedIn(file)]).toEqual([[['0'], ['1099'], [], ['5']], 1100]);
});

test('a search does not wait for a long backlog, and gives a whole answer or none', async () => {
  const store = openStore(temporaryFile());
  await store.writeRun(name, run('small', { scope: ['small'], input: 'Where is my kettle?' }));
  await mustCommit(store, commit(0, { runs }));
  // Each slice of the index seems to take a minute.
  const [clock, slices] = [performance.now.bind(performance), vi.spyOn(store, 'indexRuns')];
  const now = vi.spyOn(performance, 'now').mockImplementation(() => clock() + slices.mock.calls.length * 60_000);
  onTestFinished(() => now.mockRestore());
  const ace = createAce({ name, store, learning: 'off' });
  const idsOf = async (options: ListRunsOptions): Promise<string[]> =>
    (await ace.runs.list({ includeBelow: true, ...options })).map(({ id }) => id);

  await expect(idsOf({ query: 'kettle' })).rejects.toMatchObject({ code: 'still-indexing' });
  expect(await idsOf({ query: 'order', limit: 2 })).toEqual(['1099', '1098']);
  expect(await idsOf({ query: 'kettle', scope: ['small'] })).toEqual(['small']);
  expect(slices).toHaveBeenCalledTimes(3);
  now.mockRestore();
  expect(await search(store, '0')).toEqual(['0']);
});

test("a search for lessons that wait reads only their runs, also where a user's own is outranked", async () => {
  const store = openStore(temporaryFile());
  const { ace } = setUp({ store, deadlineMs: 30_000 });
  const lessons = {
    rejected: 'Parcels leave at noon.',
    own: 'Greet by name.',
    outranked: 'Refunds never need a manager.',
  };
  for (const [id, comment] of Object.entries(lessons)) {
    await ace.record({ id, scope: ['acme'], userId: id, input: id, output: 'No.', feedback: { score: 0, comment } });
  }
  await ace.flush();
  for (const { id } of await ace.playbook(['acme']).proposals({ userId: 'rejected' })) {
    await ace.playbook(['acme']).reject(id);
  }
  expect(await ace.runs.list({ result: 'waiting', includeBelow: true })).toEqual([]);
  await ace.playbook().apply([{ type: 'add', content: 'Refunds always need a manager.' }]);
  const findRuns = vi.spyOn(store, 'findRuns');
  expect(await ace.runs.list({ result: 'waiting', includeBelow: true })).toMatchObject([{ id: 'outranked' }]);
  expect(findRuns.mock.settledResults.map(({ value }) => value.runs.length)).toEqual([1]);
});

test('a search reads only the runs that the index gives, also in a copy', async () => {
  const [from, to] = [openStore(temporaryFile()), openStore(temporaryFile())];
  await mustCommit(from, commit(0, { runs: runs.slice(0, 150) }));
  await search(from, 'order');
  await to.writeRun('another', run('first'));
  await copyStore({ from, to });
  const [findRuns, listRuns] = [vi.spyOn(to, 'findRuns'), vi.spyOn(to, 'listRuns')];
  expect(await search(to, 'order 7')).toEqual(['7']);
  expect([findRuns.mock.settledResults[0]?.value.runs.length, listRuns.mock.calls]).toEqual([1, []]);
});

test('learning indexes when it has nothing else to do', async () => {
  const file = temporaryFile();
  const ace = createAce({ name, store: openStore(file), learning: 'external' });
  await ace.record({ input: 'Hello', output: 'Hi' });
  expect(indexedIn(file)).toBe(0);
  await ace.flush();
  expect(indexedIn(file)).toBe(1);
});
