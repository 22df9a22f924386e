import type { StoreDocument } from './store.ts';

/** A document whose value core wrote, and so knows the type of. */
export type Stored<Value> = StoreDocument & { value: Value };

export const deletionOf = (document: StoreDocument): StoreDocument => ({
  ...document,
  version: document.version + 1,
  value: undefined,
});
