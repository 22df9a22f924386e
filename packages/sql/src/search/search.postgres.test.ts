import { expect, test } from 'vitest';
import { commit, idsOf, mustCommit, name, range, run } from '../../../core/src/testing/conformance/records.ts';
import { searching } from '../../../core/test/searching.ts';
import { openPostgres, usePostgres } from '../../test/use-postgres.ts';

const server = await usePostgres();

searching(() => openPostgres(server.url));

test('a page is whole where it reaches past the newest thousand runs', async () => {
  const store = openPostgres(server.url);
  await mustCommit(store, commit(0, { runs: range(1100).map((index) => run(`${index}`)) }));
  while (await store.indexRuns?.(name, ({ id }) => [`ends in ${id.slice(-2)}`]));
  const first = await store.findRuns?.(name, { terms: [['ends in 50']], limit: 11 });
  expect(idsOf(first?.runs ?? [])).toEqual(range(11).map((index) => `${1050 - index * 100}`));
  expect(await store.findRuns?.(name, { terms: [['ends in 50']], limit: 11, before: first?.next })).toEqual({
    runs: [],
  });
});
