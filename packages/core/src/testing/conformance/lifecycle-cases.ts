import type { Store } from '../../store/store.ts';
import { type Cases, checkEqual } from './check.ts';
import { block, commit, entry, key, mustCommit, mustWrite, name, revision, run, vector, vote } from './records.ts';

const stored = run('run', { aliases: ['alias'], block: block('shown') });

async function writeOneOfEach(store: Store): Promise<void> {
  await mustCommit(store, commit(0, { entries: [entry('a')], revision: revision(1), votes: [vote('a', 'ballot')] }));
  await store.reserveNumbers(name, 2);
  await store.writeVectors(key, 'embedder', [vector('a', [1])]);
  await mustWrite(store, stored);
}

async function checkOneOfEach(store: Store): Promise<void> {
  checkEqual(await store.readRun(key, 'alias'), stored, 'The run');
  checkEqual(await store.readPlaybook(key, 0), { version: 1, revision: 1, entries: [entry('a')] }, 'The playbook');
  checkEqual(await store.readHistory(key, { after: 0 }), [revision(1)], 'The history');
  checkEqual(await store.readVotes(key, { bulletId: 'a' }), [vote('a', 'ballot')], 'The votes');
  checkEqual(await store.reserveNumbers(name, 0), 3, 'The counter');
  checkEqual(await store.readVectors(key, 'embedder', ['a']), [vector('a', [1])], 'The vectors');
}

export const lifecycleCases: Cases = {
  async 'the store has version 1, and closes without having been used'(store) {
    checkEqual(store.version, 1, 'The version');
    await store.close();
  },

  async 'close may be called more than once'(store) {
    await writeOneOfEach(store);
    const results = await Promise.allSettled([store.close(), store.close()]);
    checkEqual(
      results.map(({ status }) => status),
      ['fulfilled', 'fulfilled'],
      'Closing twice at once',
    );
    await store.close();
  },
};

export const persistenceCases: Cases = {
  async 'another connection sees a write as soon as it resolves'(store, connect) {
    const other = await connect();
    checkEqual((await other.readPlaybook(key, 0)).version, 0, 'The version before');
    checkEqual(await other.readRun(key, 'alias'), undefined, 'The run before');
    await writeOneOfEach(store);
    await checkOneOfEach(other);
  },

  async 'everything is there after closing and connecting again'(store, connect) {
    await writeOneOfEach(store);
    await store.close();
    const reopened = await connect();
    await checkOneOfEach(reopened);
    await mustWrite(reopened, run('later', { aliases: ['alias'] }));
    checkEqual((await reopened.readRun(key, 'alias'))?.id, 'later', 'The latest run with the alias');
  },

  async 'closing one connection leaves another working'(store, connect) {
    const other = await connect();
    await other.reserveNumbers(name, 0);
    await writeOneOfEach(store);
    await store.close();
    await checkOneOfEach(other);
    await mustCommit(other, commit(1));
  },
};
