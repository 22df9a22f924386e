import { describe, expect, test } from 'vitest';
import { idsOf, learning, mustWrite, name, run } from '../testing/conformance/records.ts';
import { storeConformance } from '../testing/index.ts';
import { memoryStore } from './memory-store.ts';

describe('conformance', () => {
  for (const check of storeConformance({ create: () => memoryStore() })) test(check.name, check.run);
});

test('past maxRuns, the oldest runs that are not pending make room', async () => {
  const store = memoryStore({ maxRuns: 2 });
  await mustWrite(store, run('pending', { learning: learning('pending') }), run('a'), run('b'), run('c'));
  expect(idsOf(await store.listRuns(name, { limit: 10 }))).toEqual(['c', 'b', 'pending']);
});

test('pending runs and the run just written are kept even past maxRuns', async () => {
  const store = memoryStore({ maxRuns: 1 });
  const pending = { learning: learning('pending') };
  await mustWrite(store, run('a', pending), run('b', pending), run('c'));
  expect(idsOf(await store.listRuns(name, { limit: 10 }))).toEqual(['c', 'b', 'a']);
});

test('a maxRuns that would drop every run unasked is refused', () => {
  for (const maxRuns of [-1, Number.NaN]) expect(() => memoryStore({ maxRuns })).toThrow('maxRuns must be');
});
