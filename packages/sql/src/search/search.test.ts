import { createAce, type Store } from '@ace/core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { commit, mustCommit, name, range, run } from '../../../core/src/testing/conformance/records.ts';
import { searching } from '../../../core/test/searching.ts';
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
  return (await createAce({ name, store, learning: 'off' }).runs.list({ query })).map(({ id }) => id);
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
