import type { Store, StoreDocument } from '../../store/store.ts';
import { type Cases, checkEqual, checkSameItems } from './check.ts';
import { commit, document, entry, idsOf, key, mustCommit, name, range, run } from './records.ts';

const all = { kind: 'note', limit: Number.POSITIVE_INFINITY };

async function checkWrite(store: Store, documents: StoreDocument[], expected: boolean): Promise<void> {
  const subject = documents.slice(0, 3).map(({ id, version }) => `version ${version} of ${id}`);
  checkEqual(await store.writeDocuments(name, documents), expected, `Writing ${subject.join(', ')}`);
}

export const documentCases: Cases = {
  async 'a document is written only over the version before it'(store) {
    checkEqual(await store.readDocument(key, 'note', 'a'), undefined, 'An unknown document');
    await checkWrite(store, [], true);
    await checkWrite(store, [document('a', { version: 2 })], false);
    await checkWrite(store, [document('a')], true);
    for (const version of [1, 3]) await checkWrite(store, [document('b'), document('a', { version })], false);
    const next = document('a', { version: 2, value: 'changed' });
    await checkWrite(store, [next], true);
    checkEqual(await store.listDocuments(name, all), [next], 'The documents');
  },

  async 'a document holds any JSON'(store) {
    const values = [null, 0, false, '', [], { text: 'NUL \0, half \ud800, 🙂', deep: [{ number: 0.1 }] }];
    const documents = values.map((value, index) => document(`id-${index}`, { value, scope: ['a"/\\', '\ud800é'] }));
    await checkWrite(store, documents, true);
    checkEqual(await store.listDocuments(name, all), documents, 'The documents');
  },

  async 'a document is deleted only over the version before, and can then be written anew'(store) {
    await checkWrite(store, [document('a')], true);
    for (const version of [1, 3]) await checkWrite(store, [document('a', { version, value: undefined })], false);
    await checkWrite(store, [document('a', { version: 2, value: undefined })], true);
    await checkWrite(store, [document('a', { version: 2, value: undefined })], false);
    await checkWrite(store, [document('a', { value: undefined })], true);
    checkEqual(await store.readDocument(key, 'note', 'a'), undefined, 'The deleted document');
    await checkWrite(store, [document('a')], true);
  },

  async 'documents are apart by name, scope and kind'(store) {
    const [root, below] = [document('a'), document('a', { scope: ['x'], value: 1 })];
    await checkWrite(store, [root, below, document('a', { kind: 'other', value: 2 })], true);
    checkEqual(await store.writeDocuments('another', [document('a', { value: 3 })]), true, 'Under another name');
    checkEqual(await store.readDocument(key, 'note', 'a'), root, 'The document of the root');
    checkEqual(await store.readDocument({ name, scope: ['x'] }, 'note', 'a'), below, 'The document below');
    checkEqual(await store.listDocuments(name, { ...all, scope: [] }), [root], 'The documents of the root');
    checkSameItems(await store.listDocuments(name, all), [root, below], 'The documents of all scopes');
  },

  async 'documents are listed by character code, within a range and a limit'(store) {
    const ids = ['%', '10', '9', 'B', '_', 'a', 'a-b', 'a/c', 'aa', 'b', '~'];
    await checkWrite(store, ids.map((id, index) => document(id, { scope: [`s${index % 3}`] })).reverse(), true);
    const list = async (query: object): Promise<string[]> =>
      idsOf(await store.listDocuments(name, { ...all, ...query }));
    checkEqual(await list({}), ids, 'All ids');
    checkEqual(await list({ after: 'a', before: 'b' }), ['a-b', 'a/c', 'aa'], 'A range');
    checkEqual(await list({ after: '9', limit: 2 }), ['B', '_'], 'A page');
    checkEqual(await list({ scope: ['s0'], before: 'b' }), ['%', 'B', 'a-b'], 'A range in one scope');
  },

  async 'documents are written with a commit, or neither is'(store) {
    const documents = [document('a'), document('b', { scope: ['other'] })];
    checkEqual(await store.commit(key, commit(1, { documents })), false, 'A commit on another version');
    const moved = commit(0, { entries: [entry('a')], runs: [run('r')], documents: [document('a', { version: 2 })] });
    checkEqual(await store.commit(key, moved), false, 'A commit whose document has moved');
    checkEqual(await store.listScopes(name), [], 'The scopes after refused commits');
    await mustCommit(store, commit(0, { documents }));
    checkEqual(await store.listDocuments(name, all), documents, 'The documents');
  },

  async 'documents are written with a run, or neither is'(store) {
    const scoped = run('r', { scope: ['x'] });
    checkEqual(await store.writeRun(name, { ...scoped, version: 2 }, [document('a')]), false, 'A run that has moved');
    checkEqual(await store.writeRun(name, scoped, [document('a', { version: 2 })]), false, 'A moved document');
    checkEqual(await store.listScopes(name), [], 'The scopes after refused writes');
    checkEqual(await store.writeRun(name, scoped, [document('a')]), true, 'The write');
    checkEqual(await store.readDocument(key, 'note', 'a'), document('a'), 'The document');
  },

  async 'of racing writes of documents, exactly one is written'(store, connect) {
    const stores = [store, await connect(), await connect()];
    for (const version of [1, 2]) {
      const results = await Promise.all(
        range(6).map((value) => {
          const pair = ['a', 'b'].map((id) => document(id, { version, value }));
          return stores[value % 3]?.writeDocuments(name, value % 2 ? pair : pair.reverse());
        }),
      );
      checkEqual(results.filter(Boolean).length, 1, `The winners of version ${version}`);
      const winners = ['a', 'b'].map((id) => document(id, { version, value: results.indexOf(true) }));
      checkEqual(await store.listDocuments(name, all), winners, 'The documents');
    }
  },
};
