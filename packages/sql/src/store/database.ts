import type { Kysely, RawBuilder, SelectQueryBuilder } from 'kysely';
import type { Tables } from './tables.ts';

export type Queries = Kysely<Tables>;

/** How an engine keeps `ace_run_terms`. A term is a whole number here. */
export interface TermIndex {
  /** The statements that make the table. A row must go with its run. */
  create: RawBuilder<unknown>[];
  encode(terms: number[]): string;
  /** A query whose `rowid`s include the `limit` highest below `before` that have one term of each list. */
  select(queries: Queries, query: { terms: number[][]; before: number; limit: number }): RawBuilder<unknown>;
  /** Keeps other writers from these rows until the transaction ends. */
  lock<Name extends keyof Tables, Row>(
    rows: SelectQueryBuilder<Tables, Name, Row>,
    options?: { skipsLocked: boolean },
  ): typeof rows;
  /** Takes the terms of deleted rows out of the index, if deleting only hides them. */
  purge?(database: Database): Promise<void>;
  /** For one long deletion. What it gives is told how many runs each slice has deleted. */
  followDeletion?(database: Database): (deleted: number) => Promise<void>;
}

/** What an engine supplies to the store: opening, migrating, waiting for locks and wording errors are its job. */
export interface Database {
  location: string | undefined;
  termIndex: TermIndex;
  /** Outside a transaction, so only a single statement is consistent. `work` may be run again. */
  read<Result>(work: (queries: Queries) => Promise<Result>): Promise<Result>;
  /** As by `transact`, at READ COMMITTED or above. `work` may be run again. */
  write<Result>(work: (queries: Queries) => Promise<Result>): Promise<Result>;
  /** Gives `work` reads that all see one moment. It is not run again, and a missing database is not created. */
  snapshot<Result>(work: (read: Read) => Promise<Result>): Promise<Result>;
  /** Removes what deleted rows have left in the engine's files, where a client can. */
  scrub?(): Promise<void>;
  /** The same for expired runs, which go too often to be scrubbed each time. */
  afterExpiry?(hasDeleted: boolean): Promise<void>;
  close(): Promise<void>;
}

export type Read = Database['read'];

const refused = new Error('The transaction was refused.');

/** One transaction, which is rolled back if `work` resolves to false. */
export async function transact<Result>(queries: Queries, work: (queries: Queries) => Promise<Result>): Promise<Result> {
  try {
    return await queries.transaction().execute(async (transaction) => {
      const result = await work(transaction);
      if (result === false) throw refused;
      return result;
    });
  } catch (error) {
    if (error === refused) return false as Result;
    throw error;
  }
}
