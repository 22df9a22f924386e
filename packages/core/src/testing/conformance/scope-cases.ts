import type { Store, StoreKey } from '../../store/store.ts';
import { type Cases, checkEqual, checkSameItems } from './check.ts';
import {
  block,
  commit,
  document,
  entry,
  learning,
  mustCommit,
  mustWrite,
  name,
  revision,
  run,
  vector,
  vote,
} from './records.ts';

async function fill(store: Store, key: StoreKey): Promise<void> {
  const { scope } = key;
  const runs = [run('r', { scope, aliases: ['alias'], block: block('shared'), learning: learning('pending') })];
  const records = { entries: [entry('a')], revision: revision(1), votes: [vote('a', 'one')], runs };
  await mustCommit(store, commit(0, { ...records, documents: [document('d', { scope })] }), key);
  await store.writeVectors(key, 'embedder', [vector('a', [1])]);
}

async function readAll(store: Store, key: StoreKey): Promise<unknown> {
  return structuredClone({
    playbook: await store.readPlaybook(key, 0),
    history: await store.readHistory(key, { after: 0 }),
    votes: await store.readVotes(key, { bulletId: 'a' }),
    vectors: await store.readVectors(key, 'embedder', ['a']),
    run: await store.readRun(key, 'alias'),
    document: await store.readDocument(key, 'note', 'd'),
  });
}

export const scopeCases: Cases = {
  async 'listVersions and listNames, if there are such, know of each commit'(store) {
    const entries = [entry('a')];
    await mustCommit(store, commit(0));
    await mustCommit(store, commit(1));
    await mustCommit(store, commit(0, { entries, revision: revision(1, entries) }), { name: 'a"b', scope: ['acme'] });
    if (store.listNames) checkSameItems(await store.listNames(), ['a"b'], 'The names with a revision');
    if (!store.listVersions) return;
    checkSameItems(await store.listVersions(name), [{ scope: [], version: 2 }], 'The versions');
    checkSameItems(await store.listVersions('a"b'), [{ scope: ['acme'], version: 1 }], "Another name's versions");
  },

  async 'the scopes with an entry, a run or a document are listed once each'(store) {
    const odd = ['a/"b', '\\', '\ud800é'];
    await fill(store, { name, scope: [] });
    await fill(store, { name: 'another', scope: ['elsewhere'] });
    await mustCommit(store, commit(0, { entries: [entry('a'), entry('b')] }), { name, scope: odd });
    await mustCommit(store, commit(0), { name, scope: ['empty'] });
    await mustWrite(store, run('r', { scope: ['with', 'run'] }));
    await store.writeDocuments(name, [document('d', { scope: ['document'] })]);
    checkSameItems(await store.listScopes(name), [[], odd, ['with', 'run'], ['document']], 'The scopes');
  },

  async 'deleting a scope takes all of it and of those below, and nothing else'(store) {
    const deleted = [['a_%'], ['a_%', 'b', '🙂']].map((scope) => ({ name, scope }));
    const scopes = [[], ['a_%b'], ['axy'], ['A_%'], ['a_%/b'], ['b', 'a_%']];
    const kept = [...scopes.map((scope) => ({ name, scope })), { name: 'another', scope: ['a_%'] }];
    for (const key of [...deleted, ...kept]) await fill(store, key);
    const before = await Promise.all(kept.map((key) => readAll(store, key)));

    checkEqual(await store.deleteScope({ name, scope: ['a_%'] }), 2, 'The number of runs');
    const playbook = { version: 2, revision: 0, entries: [], erasedIn: 2 };
    for (const key of deleted) {
      checkEqual(await readAll(store, key), { playbook, history: [], votes: [], vectors: [] }, 'A deleted scope');
    }
    checkEqual(await Promise.all(kept.map((key) => readAll(store, key))), before, 'The other scopes');
    checkSameItems(await store.listScopes(name), scopes, 'The scopes');
  },

  async 'a deleted scope refuses a stale commit, and can be used again'(store) {
    const key = { name, scope: ['a'] };
    checkEqual(await store.deleteScope(key), 0, 'Deleting an unknown scope');
    await fill(store, key);
    await store.deleteScope(key);
    for (const version of [0, 1]) checkEqual(await store.commit(key, commit(version)), false, 'A stale commit');
    await mustCommit(store, commit(2, { entries: [entry('b')], revision: revision(1) }), key);
    checkEqual(
      await store.readPlaybook(key, 1),
      { version: 3, revision: 1, entries: [entry('b')], erasedIn: 2 },
      'The playbook',
    );
  },
};
