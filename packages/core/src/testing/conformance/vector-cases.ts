import { type Cases, checkEqual, checkSameItems } from './check.ts';
import { commit, entry, key, mustCommit, name, range, vector } from './records.ts';

export const vectorCases: Cases = {
  async 'readVectors gives the stored ones among those asked for'(store) {
    const [a, b, c] = [vector('a', [1, 2]), vector('b', [3, 4]), vector('c', [5, 6])] as const;
    await store.writeVectors(key, 'embedder', [a, b, c]);
    await store.writeVectors(key, 'embedder', []);
    checkSameItems(await store.readVectors(key, 'embedder', ['c', 'missing', 'a', 'c']), [a, c], 'The vectors');
    checkEqual(await store.readVectors(key, 'embedder', []), [], 'The vectors of no bullets');
  },

  async 'a vector replaces that of its bullet under the same embedder only'(store) {
    const replacement = vector('a', [7, 8, 9], 'Changed.');
    await store.writeVectors(key, 'first', [vector('a', [1]), vector('b', [2])]);
    await store.writeVectors(key, 'second', [vector('a', [3])]);
    await store.writeVectors(key, 'first', [vector('a', [4]), replacement]);
    checkSameItems(await store.readVectors(key, 'first', ['a', 'b']), [replacement, vector('b', [2])], 'The vectors');
    checkEqual(await store.readVectors(key, 'second', ['a', 'b']), [vector('a', [3])], "The other embedder's vectors");
  },

  async 'a retired entry loses its vectors, in that scope alone'(store) {
    const [a, b, below] = [vector('a', [1]), vector('b', [2]), { name, scope: ['x'] }];
    for (const id of ['one', 'two']) await store.writeVectors(key, id, [a, b]);
    await store.writeVectors(below, 'one', [a]);
    const retired = { status: 'retired' } as const;
    await mustCommit(store, commit(0, { entries: [entry('a', retired), entry('b', retired), entry('b')] }));
    for (const id of ['one', 'two']) checkEqual(await store.readVectors(key, id, ['a', 'b']), [b], 'The vectors');
    checkEqual(await store.readVectors(below, 'one', ['a']), [a], 'The vectors below');
  },

  async 'vectors keep their full precision'(store) {
    const record = vector('a', [1e-45, 3.4e38, 0, ...range(3069).map(Math.sin)]);
    await store.writeVectors(key, 'embedder', [record]);
    checkEqual(await store.readVectors(key, 'embedder', ['a']), [record], 'The vector');
  },

  async 'a vector may be a view on a larger buffer'(store) {
    const batch = new Float32Array([1, 2, 3, 4, 5, 6, 7]);
    await store.writeVectors(key, 'embedder', [
      { ...vector('a', []), vector: batch.subarray(0, 3) },
      { ...vector('b', []), vector: batch.subarray(3, 6) },
    ]);
    const expected = [vector('a', [1, 2, 3]), vector('b', [4, 5, 6])];
    checkSameItems(await store.readVectors(key, 'embedder', ['a', 'b']), expected, 'The vectors');
  },
};
