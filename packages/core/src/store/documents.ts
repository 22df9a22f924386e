import { digestOf } from '../digest.ts';
import type { Scope } from '../playbook/types.ts';
import type { Kinds } from './kinds.ts';
import type { DocumentQuery, Store, StoreDocument } from './store.ts';

export type Stored<Value> = Omit<StoreDocument, 'value'> & { value: Value };

type DocumentStore = Pick<Store, 'readDocument' | 'writeDocuments' | 'listDocuments'>;

interface DocumentKey<Kind extends keyof Kinds> {
  scope: Scope;
  kind: Kind;
  id: string;
}

/** One playbook's documents, typed by their kind. */
export class Documents {
  readonly #store: DocumentStore;
  readonly #name: string;

  constructor(store: DocumentStore, name: string) {
    this.#store = store;
    this.#name = name;
  }

  async read<Kind extends keyof Kinds>({
    scope,
    kind,
    id,
  }: DocumentKey<Kind>): Promise<Stored<Kinds[Kind]> | undefined> {
    return (await this.#store.readDocument({ name: this.#name, scope }, kind, id)) as Stored<Kinds[Kind]> | undefined;
  }

  /** A document that does not exist is given at version 0, with the `empty` value. */
  async readOr<Kind extends keyof Kinds>(key: DocumentKey<Kind>, empty: Kinds[Kind]): Promise<Stored<Kinds[Kind]>> {
    return (await this.read(key)) ?? { ...key, version: 0, value: empty };
  }

  /** By default all of that kind, in all scopes. */
  async list<Kind extends keyof Kinds>(
    kind: Kind,
    query: Partial<Omit<DocumentQuery, 'kind'>> = {},
  ): Promise<Stored<Kinds[Kind]>[]> {
    const listed = await this.#store.listDocuments(this.#name, { kind, limit: Number.POSITIVE_INFINITY, ...query });
    return listed as Stored<Kinds[Kind]>[];
  }

  /** All, or none if one has moved. Says which. */
  write(documents: StoreDocument[]): Promise<boolean> {
    return this.#store.writeDocuments(this.#name, documents);
  }
}

export const earlyFeedbackKey = (scope: Scope, runId: string): DocumentKey<'early-feedback'> => ({
  scope,
  kind: 'early-feedback',
  id: digestOf(runId),
});

/** The document after `stored`, which is absent for a new one. */
export const documentOf = <Kind extends keyof Kinds>(
  key: DocumentKey<Kind>,
  value: Kinds[Kind] | undefined,
  stored?: { version: number },
): StoreDocument => ({ ...key, version: (stored?.version ?? 0) + 1, value });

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
