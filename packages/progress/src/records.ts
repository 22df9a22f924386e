import { AceError, type Store, type StoreDocument, type StoreKey } from '@ace/core';
import pLimit from 'p-limit';
import pRetry from 'p-retry';
import type { Feature, Summary, Task, Verdict } from './types.ts';

const formatVersion = 1;

/** Its size is bounded. What grows with time is in numbered documents, of which it holds the counts. */
export interface Head {
  summary?: Summary | undefined;
  open: Task[];
  lastTaskId: number;
  lastRevision: number;
  counts: { completed: number; summaries: number; features: number };
  /** The verifiers that any writer has had as functions. Another process, such as `ace mcp`, has no other way to know. */
  functionNames?: string[];
}

export interface StoredFeature extends Omit<Feature, 'status'> {
  firstRevision: number;
  verdictCount: number;
  /** Counts failed verdicts, so that a slow pass can tell that it has been overtaken. */
  failureCount: number;
}

interface Kinds {
  head: Head;
  feature: StoredFeature;
  completed: Task;
  summary: Summary;
  verdict: Verdict;
}
type Kind = keyof Kinds;

export interface Row<Data> {
  id: string;
  version: number;
  data: Data;
}

export interface Transaction {
  /** A copy to change. */
  head: Head;
  /** `version` is the one that was read, or 0 for a new document. No data deletes it. */
  put<Of extends Kind>(kind: Of, id: string, version: number, data: Kinds[Of] | undefined): void;
}

/** An id that sorts as its number does. */
export const numbered = (number: number): string => String(number).padStart(12, '0');

const lostRace = new Error('Another writer came first.');
const retries = 200;

/** The documents of one name and scope. */
export class Records {
  /** For every text from an agent or a verifier, before it is compared or stored. */
  readonly redact: (text: string) => string;
  readonly #store: Store;
  readonly #key: StoreKey;
  readonly #functionNames: string[];
  readonly #inTurn = pLimit(1);

  constructor(store: Store, key: StoreKey, functionNames: string[], redact: Records['redact']) {
    this.redact = redact;
    this.#store = store;
    this.#key = key;
    this.#functionNames = functionNames;
  }

  async head(): Promise<Row<Head>> {
    const data = { open: [], lastTaskId: 0, lastRevision: 0, counts: { completed: 0, summaries: 0, features: 0 } };
    return (await this.read('head', 'head')) ?? { id: 'head', version: 0, data };
  }

  async read<Of extends Kind>(kind: Of, id: string): Promise<Row<Kinds[Of]> | undefined> {
    const document = await this.#store.readDocument(this.#key, `progress-${kind}`, id).catch(storeFailed);
    return document && rowOf(document);
  }

  async list<Of extends Kind>(kind: Of, range: { after?: string; before?: string } = {}): Promise<Row<Kinds[Of]>[]> {
    const { name, scope } = this.#key;
    const query = { kind: `progress-${kind}`, scope, ...range, limit: Number.POSITIVE_INFINITY };
    return (await this.#store.listDocuments(name, query).catch(storeFailed)).map(rowOf<Kinds[Of]>);
  }

  /** The entries of a log from `first` to `last`, which are numbered from 1. */
  async slice<Of extends Kind>(kind: Of, first: number, last: number, prefix = ''): Promise<Kinds[Of][]> {
    if (last < 1) return [];
    const range = { after: prefix + numbered(Math.max(first - 1, 0)), before: prefix + numbered(last + 1) };
    return (await this.list(kind, range)).map(({ data }) => data);
  }

  /**
   * Every write also moves the head, which is read first. So whatever `change` has read is still true when its
   * writes land, or it runs again.
   */
  async transact<Value>(change: (transaction: Transaction) => Promise<Value>): Promise<Value> {
    const attempt = async (): Promise<Value> => {
      const { version, data: head } = await this.head();
      const documents: StoreDocument[] = [];
      const put: Transaction['put'] = (kind, id, read, data) => {
        const value = data && { formatVersion, data: structuredClone(data) };
        documents.push({ scope: this.#key.scope, kind: `progress-${kind}`, id, version: read + 1, value });
      };
      const result = await change({ head, put });
      head.functionNames = [...new Set([...(head.functionNames ?? []), ...this.#functionNames])];
      put('head', 'head', version, head);
      if (await this.#store.writeDocuments(this.#key.name, documents).catch(storeFailed)) return result;
      throw lostRace;
    };
    const backoff = { retries, minTimeout: 1, maxTimeout: 100, factor: 1.3, randomize: true };
    try {
      return await this.#inTurn(() => pRetry(attempt, { ...backoff, shouldRetry: ({ error }) => error === lostRace }));
    } catch (error) {
      if (error !== lostRace) throw error;
      throw new AceError('store-failed', `Other writers came first ${retries} times in a row. Nothing was written.`);
    }
  }
}

function rowOf<Data>({ id, version, value }: StoreDocument): Row<Data> {
  const stored = value as { formatVersion?: unknown; data: Data } | null;
  if (stored?.formatVersion !== formatVersion) {
    const found = JSON.stringify(stored?.formatVersion) ?? 'unknown';
    throw new AceError(
      'incompatible-store',
      `The progress record has format ${found}, and this @ace/progress reads format ${formatVersion}. Upgrade it.`,
    );
  }
  // The memory store hands out the very object that it holds.
  return { id, version, data: structuredClone(stored.data) };
}

function storeFailed(cause: unknown): never {
  if (AceError.is(cause)) throw cause;
  throw new AceError('store-failed', 'The store failed. Read the briefing to see what is saved.', { cause });
}
