import { expect, test } from 'vitest';
import type { RunRecord } from '../runs/types.ts';
import { memoryStore } from '../store/memory-store.ts';
import type { Store, StoreKey } from '../store/store.ts';
import { storeConformance } from './store-conformance.ts';

type Fault = (sound: Store) => Partial<Store>;

function confusingKeys(confuse: (key: StoreKey) => StoreKey): Fault {
  return (sound) => ({
    commit: (key, commit) => sound.commit(confuse(key), commit),
    readPlaybook: (key, since) => sound.readPlaybook(confuse(key), since),
  });
}

/** An index that finds a run under any of the terms, by the last `termsOf`. */
const findingAnyTerm: Fault = (sound) => {
  let termsOf = (_: RunRecord): string[] => [];
  return {
    async indexRuns(_, given) {
      termsOf = given;
      return false;
    },
    async findRuns(name, { terms }) {
      const runs = await sound.listRuns(name, { limit: 1000 });
      return { runs: runs.filter((run) => terms.flat().some((term) => termsOf(run).includes(term))) };
    },
  };
};

const faults: [description: string, caughtBy: string, fault: Fault][] = [
  [
    'checks the version and writes in separate steps',
    'of racing commits, exactly one is written',
    (sound) => ({
      async commit(key, commit) {
        if ((await sound.readPlaybook(key, 0)).version !== commit.expectedVersion) return false;
        while (!(await sound.commit(key, { ...commit, expectedVersion: (await sound.readPlaybook(key, 0)).version })));
        return true;
      },
    }),
  ],
  [
    'writes runs outside the transaction',
    'a commit writes nothing if one of its runs has moved',
    (sound) => ({
      async commit(key, commit) {
        for (const run of commit.runs) if (!(await sound.writeRun(key.name, run))) return false;
        return sound.commit(key, { ...commit, runs: [] });
      },
    }),
  ],
  [
    'reads the version and the entries in separate steps',
    'a reader never sees part of a commit',
    (sound) => ({
      async readPlaybook(key, since) {
        const { entries } = await sound.readPlaybook(key, since);
        return { ...(await sound.readPlaybook(key, since)), entries };
      },
    }),
  ],
  [
    'joins a scope with slashes',
    'scopes are apart, however their parts could be joined',
    confusingKeys(({ name, scope }) => ({ name, scope: [scope.join('/')] })),
  ],
  [
    'ignores letter case',
    'names that look alike are apart',
    confusingKeys(({ name, scope }) => ({ name: name.toLowerCase(), scope })),
  ],
  [
    'stores the whole buffer behind a vector',
    'a vector may be a view on a larger buffer',
    (sound) => ({
      writeVectors: (key, embedderId, records) =>
        sound.writeVectors(
          key,
          embedderId,
          records.map((record) => ({ ...record, vector: new Float32Array(record.vector.buffer) })),
        ),
    }),
  ],
  [
    'passes text through UTF-8',
    'any text survives, NUL and lone surrogates included',
    (sound) => ({
      commit: (key, commit) =>
        sound.commit(key, {
          ...commit,
          runs: commit.runs.map((run) => ({ ...run, input: run.input?.toWellFormed() })),
        }),
    }),
  ],
  [
    'keeps only the fields it knows',
    'fields that later versions add survive',
    (sound) => ({
      readVotes: async (key, query) =>
        (await sound.readVotes(key, query)).map(({ bulletId, ballot, vote, note, createdAt }) => ({
          bulletId,
          ballot,
          vote,
          note,
          createdAt,
        })),
    }),
  ],
  [
    'writes documents outside the transaction',
    'documents are written with a commit, or neither is',
    (sound) => ({
      commit: async (key, { documents = [], ...commit }) =>
        (await sound.writeDocuments(key.name, documents)) && sound.commit(key, commit),
    }),
  ],
  [
    'leaves erased text in the blocks of other runs',
    'erasing a text takes its vectors, and the blocks that list it in that scope and below',
    (sound) => ({
      commit: (key, { erase, ...commit }) =>
        sound.commit(key, { ...commit, erase: erase && { ...erase, textIds: [] } }),
    }),
  ],
  ['needs only one of the terms', 'findRuns needs a term of each list, and takes any text as a term', findingAnyTerm],
  [
    'cuts a long list of ids short',
    'thousands of vectors are written and read in one call',
    (sound) => ({ readVectors: (key, embedderId, ids) => sound.readVectors(key, embedderId, ids.slice(0, 32_766)) }),
  ],
];

test.each(faults)('the suite catches a store that %s', async (_, caughtBy, fault) => {
  const create = (): Store => {
    const sound = memoryStore();
    return { ...sound, ...fault(sound) };
  };
  const check = storeConformance({ create }).find(({ name }) => name === caughtBy);
  await expect(check?.run()).rejects.toThrow(/expected: .*received: /s);
});

test('the suite catches a store that only claims to be persistent', async () => {
  const cases = storeConformance({ create: () => memoryStore(), persistent: true });
  const check = cases.find(({ name }) => name === 'everything is there after closing and connecting again');
  await expect(check?.run()).rejects.toThrow('received: undefined');
});

test('a failing case closes its store and reports its own error', async () => {
  let closed = false;
  const create = (): Store => ({
    ...memoryStore(),
    readPlaybook: () => Promise.reject(new Error('Cannot read.')),
    async close() {
      closed = true;
      throw new Error('Cannot close.');
    },
  });
  await expect(storeConformance({ create })[0]?.run()).rejects.toThrow('Cannot read.');
  expect(closed).toBe(true);
});
