import { createAce, type Store } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { termsOfRun } from '../../core/src/learning/find-runs/terms.ts';
import {
  block,
  commit,
  document,
  entry,
  erasure,
  longOpening,
  longStep,
  name,
  range,
  revision,
  run,
  vector,
  vote,
} from '../../core/src/testing/conformance/records.ts';
import { numbersOf } from '../src/search/run-index.ts';

export const marker = 'm4rker';
export const bystander = 'byst4nder';

/** What stands for the last word of each in the search index. */
export const terms: string[] = numbersOf(name, ['rker', 'nder']).map(String);
/** FTS5 leaves out the digits that a term shares with the one before it. */
export const [markerTerm = '', bystanderTerm = ''] = terms.map((term) => term.slice(-6));

export async function indexAll(store: Store): Promise<void> {
  while (await store.indexRuns?.(name, termsOfRun));
}

const key = { name, scope: ['acme'] };
const below = ['acme', 'billing'];
const ids = range(150).map((index) => `${marker}-${index}`);
const textOf = (word: string, index: number): string =>
  `${word} `.repeat(1 + ((index * 37) % 101) * (index % 20 ? 1 : 20));

/** Runs of many sizes among another tenant's, each written twice, so that pages split, overflow and are rewritten. */
async function plantRuns(store: Store, scope: string[]): Promise<void> {
  const shown = block('shown', { text: marker, bulletIds: ['a'] });
  for (const version of [1, 2]) {
    for (const [index, id] of ids.entries()) {
      const input = textOf(marker, index * version);
      const long = index % 10 === 0 && { ...longOpening(index / 5, marker), steps: [longStep(`${version}`, marker)] };
      await store.writeRun(
        name,
        run(id, { scope, version, input, userId: id, aliases: [`${id}-alias`], block: shown, ...long }),
      );
      const other = {
        scope: ['acme2'],
        version,
        input: textOf(bystander, index + version),
        updatedAt: '2040-01-01T00:00:00.000Z',
      };
      await store.writeRun(name, run(`other-${index}`, { ...other, userId: `${index}` }));
    }
    await indexAll(store);
  }
}

async function plantBullet(store: Store, scope: string[]): Promise<void> {
  const entries = [entry('a', { content: marker })];
  const [votes, documents] = [[vote('a', 'ballot', { note: marker })], [document('a', { scope, value: marker })]];
  await store.commit({ name, scope }, commit(0, { entries, revision: revision(1, entries), votes, documents }));
  await store.writeVectors({ name, scope }, 'model', [vector('a', [1], marker)]);
}

/** Each plants the marker, and gives the call that must remove it once the store is scrubbed. */
export const erasures: [string, (store: Store) => Promise<() => Promise<unknown>>][] = [
  [
    'retention',
    async (store) => {
      await plantRuns(store, key.scope);
      return () => store.expireRuns(name, '2035-01-01T00:00:00.000Z');
    },
  ],
  [
    'erasing',
    async (store) => {
      await plantRuns(store, key.scope);
      await plantBullet(store, key.scope);
      await store.writeRun(
        name,
        run('shown it', { scope: below, block: block('also', { text: marker, bulletIds: ['a'] }) }),
      );
      const erase = erasure({ runIds: ids, entryIds: ['a'], textIds: ['a'], revisions: [revision(1)] });
      const documents = [document('a', { scope: key.scope, version: 2, value: undefined })];
      return () => store.commit(key, commit(1, { erase, documents }));
    },
  ],
  [
    'deleting a scope',
    async (store) => {
      await plantRuns(store, below);
      await plantBullet(store, below);
      return () => store.deleteScope(key);
    },
  ],
  [
    'writing the runs without it',
    async (store) => {
      const { scope } = key;
      const sharers = range(3).map((index) => run(`run-${index}`, { ...longOpening(20 + index, marker), scope }));
      await store.commit(
        key,
        commit(0, { runs: [...sharers, run('other', { ...longOpening(20, bystander), scope })] }),
      );
      return () => store.commit(key, commit(1, { runs: sharers.map(({ id }) => run(id, { scope, version: 2 })) }));
    },
  ],
  [
    'ace.forget',
    async (store) => {
      const lesson = `Greet each ${marker} by name.`;
      const curator = { operations: [{ type: 'add', content: lesson }] };
      const model = scriptedModel({ reflector: { key_insight: lesson }, curator });
      const ace = createAce({ name, model, store, learning: 'external', deadlineMs: 30_000 });
      const told = { ...longOpening(8, marker), input: marker, output: marker, userId: marker };
      await ace.learn([{ ...told, feedback: { score: 0, comment: marker } }]);
      await (await ace.startRun({ input: bystander, scope: below })).end({ output: 'Shown the lesson.' });
      await ace.flush();
      return () => ace.forget({ userId: marker });
    },
  ],
];
