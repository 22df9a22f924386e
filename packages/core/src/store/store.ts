import type { Entry, Revision, Scope, Vote } from '../playbook/types.ts';
import type { Learning, RunRecord } from '../runs/types.ts';

/** One scope of one playbook. Nothing stored under one key is visible under another. */
export interface StoreKey {
  name: string;
  scope: Scope;
}

export interface PlaybookChanges {
  /** The number of commits so far. */
  version: number;
  /** The latest revision's number, or 0. */
  revision: number;
  entries: Entry[];
  /**
   * The version that the latest commit with `erase`, or the latest `deleteScope`, left. Absent if there has been
   * none. It is how a reader with an older copy learns that it must read everything again.
   */
  erasedIn?: number | undefined;
}

/** A JSON record of core's own, such as a proposal. It is identified by its name, scope, kind and id. */
export interface StoreDocument {
  scope: Scope;
  /** A kind and an id each have at most 256 printable ASCII characters, with no quotation mark or backslash. */
  kind: string;
  id: string;
  /** It is written only if the stored one has `version - 1`, where none counts as 0. */
  version: number;
  /** Writing `undefined` deletes the document, after which its versions start again from 1. */
  value: unknown;
}

/** What `forget` takes out of the commit's scope. Ids that match nothing are ignored. */
export interface Erasure {
  /** These runs are deleted with their aliases, whatever their version. A block that no run has any more goes too. */
  runIds: string[];
  /** These entries are deleted, with the votes on them. */
  entryIds: string[];
  /**
   * These bullets' vectors are deleted, under every embedder. Each run of this scope or one below it whose block lists
   * one of them loses its `block` and has its `version` raised by one, so that a stale write cannot bring it back.
   * No other run can have been shown them.
   */
  textIds: string[];
  /** Each replaces the stored revision with its number. */
  revisions: Revision[];
}

export interface Commit {
  /** The playbook's version when it was read. */
  expectedVersion: number;
  /** Each replaces the entry with its id. One that is retired loses its vectors, under every embedder. */
  entries: Entry[];
  revision?: Revision | undefined;
  /** Applied before `votes`. */
  withdrawnVotes: Pick<Vote, 'bulletId' | 'ballot'>[];
  /** Each replaces the vote with its bullet and ballot. */
  votes: Vote[];
  /** Runs of this scope, each written as by `writeRun`, in this order. */
  runs: RunRecord[];
  /** Written as by `writeDocuments`. They may belong to any scope. */
  documents?: StoreDocument[] | undefined;
  /** Applied after all the rest. */
  erase?: Erasure | undefined;
}

export interface VectorRecord {
  bulletId: string;
  /** The text that was embedded, to tell when the vector is out of date. */
  content: string;
  vector: Float32Array;
}

export interface RunFilter {
  /** Exactly this scope, or with `includeBelow` also those below it. All scopes when absent. */
  scope?: Scope | undefined;
  includeBelow?: boolean | undefined;
  status?: Learning['status'] | undefined;
  userId?: string | undefined;
}

export interface RunQuery extends RunFilter {
  /** How many to skip. */
  offset?: number | undefined;
  /** May be infinite. */
  limit: number;
}

export interface TermQuery {
  /** A run needs one term of each of these lists. There is at least one, and none is empty. */
  terms: string[][];
  /** The `next` of the page before. */
  before?: number | undefined;
  limit: number;
}

export interface RunPage {
  runs: RunRecord[];
  /** Absent once there are no more. */
  next?: number | undefined;
}

export interface PendingRunQuery {
  by: 'readyAt' | 'dueAt';
  /** Epoch milliseconds. Times may be fractional, and this one may be infinite. */
  until: number;
  limit: number;
}

export interface DocumentQuery {
  kind: string;
  /** Exactly this scope; all scopes when absent. */
  scope?: Scope | undefined;
  /** Only ids that sort strictly after this one, and strictly before that one. */
  after?: string | undefined;
  before?: string | undefined;
  /** May be infinite. */
  limit: number;
}

/**
 * Where playbooks and runs are kept. All logic is in core: a store keeps JSON records and offers compare-and-set,
 * which is what makes any number of processes correct. A write is durable once it resolves. Core never changes a
 * record that it has passed in or been given. Where one call holds a record twice, the last counts.
 * `storeConformance` in `@ace/core/testing` checks an implementation.
 */
export interface Store {
  /** The version of this interface. Methods added to it later are optional. */
  readonly version: 1;
  /** The same for all stores on the same data, and no secret. Hot reload then leaves one learner. */
  readonly location?: string | undefined;

  /**
   * A consistent view of the entries that commits after `sinceVersion` wrote, in any order. 0 gives all. Each process
   * asks about once a second, so it should cost no more than what has changed.
   */
  readPlaybook(key: StoreKey, sinceVersion: number): Promise<PlaybookChanges>;
  /**
   * Writes everything and raises the playbook's version by one, or writes nothing and resolves to false because
   * the playbook, one of the runs or one of the documents has moved.
   */
  commit(key: StoreKey, commit: Commit): Promise<boolean>;
  /** The revisions numbered above `after`, oldest first. */
  readHistory(key: StoreKey, query: { after: number; limit?: number | undefined }): Promise<Revision[]>;
  /** The votes on one bullet, or those of some ballots, in any order. */
  readVotes(key: StoreKey, query: { bulletId: string } | { ballots: string[] }): Promise<Vote[]>;
  /** Takes `count` numbers from the name's counter, which starts at 1, and gives the first. A count of 0 only looks. */
  reserveNumbers(name: string, count: number): Promise<number>;

  /** The stored vectors among those of `bulletIds`, in any order. */
  readVectors(key: StoreKey, embedderId: string, bulletIds: string[]): Promise<VectorRecord[]>;
  /** Each replaces its bullet's vector under this embedder. */
  writeVectors(key: StoreKey, embedderId: string, records: VectorRecord[]): Promise<void>;

  /** The run with this id; failing that, of the runs with this alias, the one that was first written last. */
  readRun(key: StoreKey, idOrAlias: string): Promise<RunRecord | undefined>;
  /**
   * Writes the run if the stored one has `run.version - 1`, where none counts as 0, and with it the documents, as by
   * `writeDocuments`: all or nothing. Says whether it did.
   */
  writeRun(name: string, run: RunRecord, documents?: StoreDocument[]): Promise<boolean>;
  /** Newest first, in the order in which they were first written. */
  listRuns(name: string, query: RunQuery): Promise<RunRecord[]>;
  countRuns(name: string, filter: RunFilter): Promise<number>;
  /**
   * The pending runs of all scopes whose `learning[by]` is at most `until`, ordered by that time and then by when
   * they were first written.
   */
  listPendingRuns(name: string, query: PendingRunQuery): Promise<RunRecord[]>;
  /** Deletes the runs of all scopes whose `updatedAt` is before this ISO time, unless pending. Gives their number. */
  expireRuns(name: string, updatedBefore: string): Promise<number>;

  readDocument(key: StoreKey, kind: string, id: string): Promise<StoreDocument | undefined>;
  /** Writes or deletes all the documents, or none if one has moved. Says which. No call names a document twice. */
  writeDocuments(name: string, documents: StoreDocument[]): Promise<boolean>;
  /** In order of id, by character code and not by any language's rules. Equal ids of several scopes in any order. */
  listDocuments(name: string, query: DocumentQuery): Promise<StoreDocument[]>;

  /** Each scope that has an entry, a run or a document, once, in any order. */
  listScopes(name: string): Promise<Scope[]>;
  /** The version of each scope that has had a commit, in any order. Without it, Studio asks every scope in turn. */
  listVersions?(name: string): Promise<{ scope: Scope; version: number }[]>;
  /** Each name that has a revision in some scope, once, in any order. */
  listNames?(): Promise<string[]>;
  /**
   * Deletes the runs, entries, history, votes, vectors and documents of a scope and of all those below it, and gives
   * the number of runs. Each of them that has had a commit keeps only its version, raised by one and given as
   * `erasedIn`, and is back at revision 0. It may take several transactions if the runs go first and the entries last.
   */
  deleteScope(key: StoreKey): Promise<number>;

  /**
   * Does to runs what `textIds` does in an `Erasure`, in as many transactions as it likes, and may miss some. `forget`
   * calls it first, so that its commit is short however many runs were shown these bullets.
   */
  dropBlocks?(key: StoreKey, bulletIds: string[]): Promise<void>;
  /** The same for `runIds`, where a user has many runs. */
  dropRuns?(key: StoreKey, runIds: string[]): Promise<void>;

  /**
   * Indexes some of the runs that were written since they were last indexed, if ever, under the terms that `termsOf`
   * gives, and says whether more are left. A run's terms go when it is written or deleted. A store has both this and
   * `findRuns`, or neither: a search then reads the runs one by one.
   */
  indexRuns?(name: string, termsOf: (run: RunRecord) => string[]): Promise<boolean>;
  /**
   * The runs of all scopes that have the terms, in the order of `listRuns`, and among them any that were written since
   * `indexRuns` left none. A term is any text. Core tests each run, so a few too many do no harm.
   */
  findRuns?(name: string, query: TermQuery): Promise<RunPage>;

  /** Removes what deleted records have left in the store's files. It may be slow: `forget` calls it once, at its end. */
  scrub?(): Promise<void>;

  /** May be called more than once. Whoever made the store closes it: several Aces can share one. */
  close(): Promise<void>;
}
