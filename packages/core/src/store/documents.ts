import type { Store, StoreDocument } from './store.ts';

/** A document whose value core wrote, and so knows the type of. */
export type Stored<Value> = Omit<StoreDocument, 'value'> & { value: Value };

export type DocumentKey = Pick<StoreDocument, 'scope' | 'kind' | 'id'>;

/** A document that does not exist is given at version 0, with the `empty` value. */
export async function readOr<Value>(
  { store, settings }: { store: Store; settings: { name: string } },
  key: DocumentKey,
  empty: Value,
): Promise<Stored<Value>> {
  const stored = await store.readDocument({ name: settings.name, scope: key.scope }, key.kind, key.id);
  return (stored as Stored<Value> | undefined) ?? { ...key, version: 0, value: empty };
}

export const withValue = <Value>(document: Stored<Value>, value: NoInfer<Value>): Stored<Value> => ({
  ...document,
  version: document.version + 1,
  value,
});

export const deletionOf = (document: StoreDocument): StoreDocument => ({
  ...document,
  version: document.version + 1,
  value: undefined,
});
