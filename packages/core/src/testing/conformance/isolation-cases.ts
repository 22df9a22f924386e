import type { Store, StoreKey } from '../../store/store.ts';
import { type Cases, checkEqual } from './check.ts';
import {
  commit,
  entry,
  epoch,
  key,
  learning,
  mustCommit,
  mustWrite,
  name,
  revision,
  run,
  vector,
  vote,
} from './records.ts';

/** Texts that a collation, a pattern, an escape, an encoding or a plain object would confuse. */
const lookalikes = [
  ...['a', 'A', 'a ', '%', '_', '1', '01', '1.0', 'null', '__proto__', 'constructor'],
  ...[
    "a'",
    'a"',
    'a\\',
    'a\\"',
    '\u00e9',
    'e\u0301',
    '😀',
    '😁',
    'a\0',
    'a\0b',
    'a\\u0000',
    '\ud800',
    '\ud801',
    '\ufffd',
  ],
];

/** Writes the same ids under every key, then checks that each key sees its own records alone. */
async function checkApart(store: Store, keys: StoreKey[]): Promise<void> {
  const cells = keys.map((at, index) => {
    const { scope } = at;
    const mark = `Key ${index}.`;
    const entries = [entry('a', { scope, content: mark })];
    const votes = [vote('a', 'ballot', { note: mark })];
    const runs = [run('run', { scope, aliases: ['alias'], input: mark })];
    const written = revision(1, entries, { scope });
    return { at, entries, votes, runs, written, vectors: [vector('a', [index])] };
  });
  for (const { at, entries, votes, runs, written, vectors } of cells) {
    await mustCommit(store, commit(0, { entries, votes, runs, revision: written, withdrawnVotes: votes }), at);
    await store.writeVectors(at, 'embedder', vectors);
  }
  for (const { at, entries, votes, runs, written, vectors } of cells) {
    const under = `under ${JSON.stringify(at)}`;
    checkEqual(await store.readPlaybook(at, 0), { version: 1, revision: 1, entries }, `The playbook ${under}`);
    checkEqual(await store.readHistory(at, { after: 0 }), [written], `The history ${under}`);
    checkEqual(await store.readVotes(at, { bulletId: 'a' }), votes, `The bullet's votes ${under}`);
    checkEqual(await store.readVotes(at, { ballots: ['ballot'] }), votes, `The ballot's votes ${under}`);
    checkEqual(await store.readVectors(at, 'embedder', ['a']), vectors, `The vectors ${under}`);
    checkEqual([await store.readRun(at, 'run')], runs, `The run by id ${under}`);
    checkEqual([await store.readRun(at, 'alias')], runs, `The run by alias ${under}`);
    checkEqual(await store.listRuns(at.name, { scope: at.scope, limit: 10 }), runs, `The runs ${under}`);
  }
}

export const isolationCases: Cases = {
  async 'scopes are apart, however their parts could be joined'(store) {
    const joined = ['/', ',', ':', '.', '\0', '","', '"/"', ''].map((separator) => [`a${separator}b`]);
    const keys = [[], ['a'], ['a', 'b'], ['b', 'a'], ['a', 'b', 'c'], ...joined].map((scope) => ({ name, scope }));
    await checkApart(store, [...keys, { name: `${name}/a`, scope: [] }, { name: `${name}a`, scope: ['b'] }]);
  },

  async 'scopes that look alike are apart'(store) {
    await checkApart(
      store,
      lookalikes.map((part) => ({ name, scope: [part] })),
    );
  },

  async 'names that look alike are apart'(store) {
    await checkApart(
      store,
      lookalikes.map((text) => ({ name: text, scope: [] })),
    );
    for (const text of lookalikes) {
      checkEqual(await store.reserveNumbers(text, 5), 1, `The counter of ${JSON.stringify(text)}`);
    }
  },

  async 'ids, aliases, ballots and embedders that look alike are apart'(store) {
    const entries = lookalikes.map((text) => entry(text));
    await mustCommit(store, commit(0, { entries, votes: lookalikes.map((text) => vote(text, text)) }));
    for (const [index, text] of lookalikes.entries()) {
      await mustWrite(store, run(text, { aliases: [`alias:${text}`] }));
      await store.writeVectors(key, text, [vector('shared', [index])]);
      await store.writeVectors(key, 'embedder', [vector(text, [index])]);
    }
    checkEqual((await store.readPlaybook(key, 0)).entries.length, entries.length, 'The number of entries');
    for (const [index, text] of lookalikes.entries()) {
      const quoted = JSON.stringify(text);
      checkEqual(await store.readVotes(key, { bulletId: text }), [vote(text, text)], `The votes on ${quoted}`);
      checkEqual(await store.readVotes(key, { ballots: [text] }), [vote(text, text)], `The votes of ${quoted}`);
      checkEqual((await store.readRun(key, text))?.id, text, `The run ${quoted}`);
      checkEqual((await store.readRun(key, `alias:${text}`))?.id, text, `The run with the alias of ${quoted}`);
      checkEqual(await store.readVectors(key, text, ['shared']), [vector('shared', [index])], `The embedder ${quoted}`);
      checkEqual(await store.readVectors(key, 'embedder', [text]), [vector(text, [index])], `The vector of ${quoted}`);
    }
  },

  async 'a run is found in its own scope only'(store) {
    await mustWrite(store, run('run', { scope: ['acme'], aliases: ['alias'] }));
    for (const scope of [[], ['other'], ['acme', 'billing']]) {
      for (const id of ['run', 'alias']) {
        checkEqual(await store.readRun({ name, scope }, id), undefined, `The ${id} in ${JSON.stringify(scope)}`);
      }
    }
  },

  async "an inherited bullet's entry stays under the key that it was committed to"(store) {
    const below = { name, scope: ['acme'] };
    const inherited = entry('a', { content: '', harmful: 1 });
    await mustCommit(store, commit(0, { entries: [entry('a')] }));
    await mustCommit(store, commit(0, { entries: [inherited] }), below);
    checkEqual((await store.readPlaybook(key, 0)).entries, [entry('a')], "The root's entries");
    checkEqual((await store.readPlaybook(below, 0)).entries, [inherited], "The scope's entries");
  },

  async 'listing and expiring stay within a name'(store) {
    await mustWrite(store, run('pending', { learning: learning('pending') }), run('old'));
    checkEqual(await store.listRuns('other', { limit: 10 }), [], "Another name's runs");
    const query = { by: 'dueAt', until: epoch, limit: 10 } as const;
    checkEqual(await store.listPendingRuns('other', query), [], "Another name's pending runs");
    checkEqual(await store.expireRuns('other', '2040-01-01T00:00:00.000Z'), 0, 'The number expired under another name');
    checkEqual(await store.readRun(key, 'old'), run('old'), 'The run');
  },
};
