import type { Embedder } from '@ace/core';
import type { Row } from './banking77-data.ts';

/** The score of a classifier with no language model: each row gets the label of the closest training row. */
export async function scoreNearestExample(embedder: Embedder, train: Row[], test: Row[]): Promise<number> {
  const [known, asked] = [
    await embedder.embed(train.map(({ input }) => input)),
    await embedder.embed(test.map(({ input }) => input)),
  ];
  const right = asked.filter((vector, index) => {
    // The local embedder's vectors have a length of 1, so this is their cosine.
    const similarities = known.map((other) => other.reduce((sum, value, axis) => sum + value * (vector[axis] ?? 0), 0));
    return train[similarities.indexOf(Math.max(...similarities))]?.expected === test[index]?.expected;
  });
  return right.length / test.length;
}
