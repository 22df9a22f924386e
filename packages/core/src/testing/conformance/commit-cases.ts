import type { RunRecord } from '../../runs/types.ts';
import type { Store } from '../../store/store.ts';
import { type Cases, checkEqual } from './check.ts';
import { block, commit, entry, idsOf, key, mustCommit, mustWrite, name, revision, run, vote } from './records.ts';

async function readEverything(store: Store): Promise<unknown> {
  return {
    playbook: await store.readPlaybook(key, 0),
    history: await store.readHistory(key, { after: 0 }),
    votes: await store.readVotes(key, { bulletId: 'a' }),
    runs: await store.listRuns(name, { limit: 10 }),
    aliased: await store.readRun(key, 'alias'),
  };
}

async function checkRefused(store: Store, expectedVersion: number, lastRuns: RunRecord[]): Promise<void> {
  const before = structuredClone(await readEverything(store));
  const refused = commit(expectedVersion, {
    entries: [entry('a', { content: 'Refused.' }), entry('b')],
    revision: revision(2),
    withdrawnVotes: [vote('a', 'run:old')],
    votes: [vote('a', 'run:new')],
    runs: [run('new', { aliases: ['alias'] }), run('old', { version: 2, block: block('other') }), ...lastRuns],
  });
  checkEqual(await store.commit(key, refused), false, 'The result of the commit');
  checkEqual(await readEverything(store), before, 'The store after a refused commit');
}

async function prepare(store: Store): Promise<void> {
  await mustCommit(store, commit(0, { entries: [entry('a')], revision: revision(1), votes: [vote('a', 'run:old')] }));
  await mustCommit(store, commit(1));
  await mustWrite(store, run('old', { block: block('shown') }), run('moved'), run('moved', { version: 2 }));
}

export const commitCases: Cases = {
  async 'a commit writes its entries, revision, votes and runs'(store) {
    await mustWrite(store, run('old'));
    const entries = [entry('a')];
    const votes = [vote('a', 'run:old')];
    const aliased = run('old', { version: 2, aliases: ['alias'], block: block('shown') });
    await mustCommit(store, commit(0, { entries, revision: revision(1), votes, runs: [aliased] }));
    const playbook = { version: 1, revision: 1, entries };
    const expected = { playbook, history: [revision(1)], votes, runs: [aliased], aliased };
    checkEqual(await readEverything(store), expected, 'The store after a commit');
  },

  async 'the new runs of a commit are written in its order'(store) {
    await mustCommit(store, commit(0, { runs: [run('b'), run('c'), run('a')] }));
    checkEqual(idsOf(await store.listRuns(name, { limit: 10 })), ['a', 'c', 'b'], 'The runs');
  },

  async 'a commit on another version writes nothing'(store) {
    await prepare(store);
    for (const version of [0, 1, 3]) await checkRefused(store, version, []);
  },

  async 'a commit writes nothing if one of its runs has moved'(store) {
    await prepare(store);
    for (const version of [1, 2, 4]) await checkRefused(store, 2, [run('moved', { version })]);
    await checkRefused(store, 2, [run('unknown', { version: 2 })]);
    await mustCommit(store, commit(2, { runs: [run('moved', { version: 3 })] }));
  },

  async 'a refused first commit leaves the playbook unknown'(store) {
    await mustWrite(store, run('old'));
    await checkRefused(store, 1, []);
    await checkRefused(store, 0, [run('unknown', { version: 2 })]);
    await mustCommit(store, commit(0));
  },
};
