import type { VectorRecord } from '@ace/core';
import { batches, lastOfEach } from './batches.ts';
import type { Queries } from './database.ts';
import { decodeKey, decodeVector, distinctKeys, type EncodedKey, encodeKey, encodeVector } from './encoding.ts';

type VectorKey = EncodedKey & { embedder_id: string };

export async function readVectors(queries: Queries, key: VectorKey, bulletIds: string[]): Promise<VectorRecord[]> {
  const vectors = queries
    .selectFrom('ace_vectors')
    .select(['bullet_id', 'content', 'vector'])
    .where((row) => row.and(key));
  const rows = await Promise.all(
    [...batches(distinctKeys(bulletIds))].map((ids) => vectors.where('bullet_id', 'in', ids).execute()),
  );
  return rows.flat().map((row) => ({
    bulletId: decodeKey(row.bullet_id),
    content: JSON.parse(row.content),
    vector: decodeVector(row.vector),
  }));
}

export async function writeVectors(queries: Queries, key: VectorKey, records: VectorRecord[]): Promise<void> {
  const rows = lastOfEach(records, ({ bulletId }) => bulletId)
    // One order of locking for all writers.
    .sort((a, b) => (a.bulletId < b.bulletId ? -1 : 1))
    .map(({ bulletId, content, vector }) => ({
      ...key,
      bullet_id: encodeKey(bulletId),
      content: JSON.stringify(content),
      vector: encodeVector(vector),
    }));
  for (const batch of batches(rows)) {
    await queries
      .insertInto('ace_vectors')
      .values(batch)
      .onConflict((conflict) =>
        conflict
          .columns(['name', 'scope', 'bullet_id', 'embedder_id'])
          .doUpdateSet((row) => ({ content: row.ref('excluded.content'), vector: row.ref('excluded.vector') })),
      )
      .execute();
  }
}

/** Under every embedder. */
export async function deleteVectors(queries: Queries, key: EncodedKey, bulletIds: string[]): Promise<void> {
  for (const ids of batches(distinctKeys(bulletIds))) {
    await queries
      .deleteFrom('ace_vectors')
      .where((row) => row.and(key))
      .where('bullet_id', 'in', ids)
      .execute();
  }
}
