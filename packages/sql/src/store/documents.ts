import type { Store, StoreDocument } from '@ace/core';
import type { Queries } from './database.ts';
import { decodeKey, decodeScope, type EncodedKey, encodeKey, encodeLimit, encodeScope } from './encoding.ts';
import type { Tables } from './tables.ts';

type DocumentKey = EncodedKey & { kind: string; id: string };

export async function readDocument(
  queries: Queries,
  key: EncodedKey,
  kind: string,
  id: string,
): Promise<StoreDocument | undefined> {
  const row = await readRow(queries, { ...key, kind: encodeKey(kind), id: encodeKey(id) });
  return row && toDocument(row);
}

export async function listDocuments(
  queries: Queries,
  name: string,
  { kind, scope, after, before, limit }: Parameters<Store['listDocuments']>[1],
): Promise<StoreDocument[]> {
  let selection = queries
    .selectFrom('ace_documents')
    .selectAll()
    .where((row) => row.and({ name, kind: encodeKey(kind), ...(scope && { scope: encodeScope(scope) }) }));
  if (after !== undefined) selection = selection.where('id', '>', encodeKey(after));
  if (before !== undefined) selection = selection.where('id', '<', encodeKey(before));
  return (await selection.orderBy('id').limit(encodeLimit(limit)).execute()).map(toDocument);
}

/** False if one of the documents has moved, in which case the caller must roll back. */
export async function writeDocuments(
  queries: Queries,
  name: string,
  documents: StoreDocument[] = [],
): Promise<boolean> {
  const writes = documents.map((document) => {
    const key = {
      name,
      scope: encodeScope(document.scope),
      kind: encodeKey(document.kind),
      id: encodeKey(document.id),
    };
    return { document, key, place: JSON.stringify(key) };
  });
  // One order of locking for all writers.
  for (const { key, document } of writes.sort((a, b) => (a.place < b.place ? -1 : 1))) {
    if (!(await writeDocument(queries, key, document))) return false;
  }
  return true;
}

async function writeDocument(queries: Queries, key: DocumentKey, { version, value }: StoreDocument): Promise<boolean> {
  const before = { ...key, version: version - 1 };
  if (value === undefined) {
    if (version === 1) return (await readRow(queries, key)) === undefined;
    const deletion = queries.deleteFrom('ace_documents').where((row) => row.and(before));
    return (await deletion.executeTakeFirstOrThrow()).numDeletedRows === 1n;
  }
  const values = { version, value: JSON.stringify(value) };
  if (version === 1) {
    const { numInsertedOrUpdatedRows } = await queries
      .insertInto('ace_documents')
      .values({ ...key, ...values })
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirstOrThrow();
    return numInsertedOrUpdatedRows === 1n;
  }
  const { numUpdatedRows } = await queries
    .updateTable('ace_documents')
    .set(values)
    .where((row) => row.and(before))
    .executeTakeFirstOrThrow();
  return numUpdatedRows === 1n;
}

function readRow(queries: Queries, key: DocumentKey): Promise<Tables['ace_documents'] | undefined> {
  return queries
    .selectFrom('ace_documents')
    .selectAll()
    .where((row) => row.and(key))
    .executeTakeFirst();
}

function toDocument({ scope, kind, id, version, value }: Tables['ace_documents']): StoreDocument {
  return { scope: decodeScope(scope), kind: decodeKey(kind), id: decodeKey(id), version, value: JSON.parse(value) };
}
