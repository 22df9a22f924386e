import { type Cases, checkEqual, checkSameItems } from './check.ts';
import { commit, entry, key, mustCommit, name, range, revision, vote } from './records.ts';

export const playbookCases: Cases = {
  async 'an unknown playbook is empty'(store) {
    checkEqual(await store.readPlaybook(key, 0), { version: 0, revision: 0, entries: [] }, 'The playbook');
    checkEqual(await store.readHistory(key, { after: 0 }), [], 'The history');
    checkEqual(await store.readVotes(key, { bulletId: 'a' }), [], 'The votes');
  },

  async 'the version counts commits, and the revision is the latest one written'(store) {
    const steps = [undefined, revision(1), undefined, revision(2)];
    for (const [version, written] of steps.entries()) {
      await mustCommit(store, commit(version, { revision: written }));
      const expected = { version: version + 1, revision: [0, 1, 1, 2][version], entries: [] };
      checkEqual(await store.readPlaybook(key, 0), expected, 'The playbook');
    }
  },

  async 'an entry replaces the one with its id'(store) {
    const replacement = entry('a', { status: 'retired', helpful: 2 });
    await mustCommit(store, commit(0, { entries: [entry('a', { comparedBy: 'text' }), entry('b')] }));
    await mustCommit(store, commit(1, { entries: [entry('a', { helpful: 1 }), replacement] }));
    checkSameItems((await store.readPlaybook(key, 0)).entries, [replacement, entry('b')], 'The entries');
  },

  async 'readPlaybook gives only what was written after a version'(store) {
    const changed = entry('a', { helpful: 1 });
    await mustCommit(store, commit(0, { entries: [entry('a'), entry('b')], revision: revision(1) }));
    await mustCommit(store, commit(1, { entries: [entry('c')] }));
    await mustCommit(store, commit(2, { entries: [changed] }));
    const expected = [[changed, entry('b'), entry('c')], [changed, entry('c')], [changed], [], []];
    for (const [since, entries] of expected.entries()) {
      const changes = await store.readPlaybook(key, since);
      checkSameItems(changes.entries, entries, `The entries since version ${since}`);
      checkEqual([changes.version, changes.revision], [3, 1], `The version and revision, read since ${since}`);
    }
  },

  async 'readPlaybook serves a reader that is any number of commits behind'(store) {
    const entries = range(120).map((index) => entry(`bullet-${index}`));
    for (const [version, each] of entries.entries()) await mustCommit(store, commit(version, { entries: [each] }));
    for (const since of [0, 1, 19, 20, 21, 119]) {
      checkSameItems(
        (await store.readPlaybook(key, since)).entries,
        entries.slice(since),
        `The entries since ${since}`,
      );
    }
  },

  async 'readHistory pages through revisions, oldest first'(store) {
    const history = range(12).map((index) => revision(index + 1, [entry(`bullet-${index}`)], { runIds: ['run'] }));
    for (const [version, written] of history.entries()) await mustCommit(store, commit(version, { revision: written }));
    checkEqual(await store.readHistory(key, { after: 0 }), history, 'The whole history');
    checkEqual(await store.readHistory(key, { after: 8, limit: 3 }), history.slice(8, 11), 'Three after the eighth');
    checkEqual(await store.readHistory(key, { after: 12 }), [], 'The history after the last revision');
    checkEqual(await store.readHistory(key, { after: 0, limit: 0 }), [], 'The history with a limit of 0');
  },

  async 'a revision may name a run or a bullet twice'(store) {
    const written = revision(1, [entry('a'), entry('a', { content: 'Changed.' })], { runIds: ['run', 'run'] });
    await mustCommit(store, commit(0, { revision: written }));
    checkEqual(await store.readHistory(key, { after: 0 }), [written], 'The history');
  },

  async 'votes are read by bullet or by ballots'(store) {
    const [a1, a2, b1, b3] = [vote('a', 'run:1'), vote('a', 'run:2'), vote('b', 'run:1'), vote('b', 'run:3')] as const;
    await mustCommit(store, commit(0, { votes: [a1, a2, b1, b3] }));
    checkSameItems(await store.readVotes(key, { bulletId: 'a' }), [a1, a2], 'The votes on a bullet');
    const ballots = ['run:1', 'run:3', 'run:1', 'run:4'];
    checkSameItems(await store.readVotes(key, { ballots }), [a1, b1, b3], 'The votes of some ballots');
    checkEqual(await store.readVotes(key, { ballots: [] }), [], 'The votes of no ballots');
  },

  async 'a vote replaces the one with its bullet and ballot'(store) {
    const replacement = vote('a', 'run:1', { vote: 'harmful' });
    await mustCommit(store, commit(0, { votes: [vote('a', 'run:1', { note: 'First.' }), vote('b', 'run:1')] }));
    await mustCommit(store, commit(1, { votes: [vote('a', 'run:1'), replacement] }));
    checkSameItems(await store.readVotes(key, { ballots: ['run:1'] }), [replacement, vote('b', 'run:1')], 'The votes');
  },

  async 'votes are withdrawn before new ones are cast'(store) {
    const kept = [vote('a', 'run:2'), vote('b', 'run:1')];
    const recast = vote('b', 'run:2', { vote: 'harmful' });
    await mustCommit(store, commit(0, { votes: [vote('a', 'run:1'), ...kept, vote('b', 'run:2')] }));
    const withdrawnVotes = [vote('a', 'run:1'), vote('b', 'run:2'), vote('never', 'cast')];
    await mustCommit(store, commit(1, { withdrawnVotes, votes: [recast] }));
    checkSameItems(await store.readVotes(key, { ballots: ['run:1', 'run:2'] }), [...kept, recast], 'The votes');
  },

  async 'reserveNumbers counts from 1, and a count of 0 only looks'(store) {
    const firsts: number[] = [];
    for (const count of [0, 0, 3, 0, 1, 2 ** 32, 0]) firsts.push(await store.reserveNumbers(name, count));
    checkEqual(firsts, [1, 1, 1, 4, 4, 5, 2 ** 32 + 5], 'The first numbers');
  },
};
