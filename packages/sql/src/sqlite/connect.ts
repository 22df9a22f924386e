import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import { setImmediate } from 'node:timers/promises';
import type { CompiledQuery, DatabaseConnection, Driver, QueryResult } from 'kysely';
import QuickLRU from 'quick-lru';
import type { Queries } from '../store/database.ts';
import { sqliteQueriesOn } from '../store/sqlite-dialect.ts';
import { oldNodeError } from './errors.ts';

/** Kysely on one `node:sqlite` connection, which never waits for a lock. `SqliteAdapter` makes callers take turns. */
export function connect(file: string, options: { readOnly: boolean }): Queries {
  // Not an import, which would crash the whole app on an older Node.
  const sqlite = process.getBuiltinModule?.('node:sqlite');
  if (!sqlite) throw oldNodeError();
  const database = new sqlite.DatabaseSync(file, options);
  return sqliteQueriesOn(createDriver(database));
}

/** The store has a few dozen statements, but lists of any length make more. */
const maxStatements = 200;

export const maxHoldMs = 2;

/** Statements run on this thread, so awaiting one after another would never let the event loop turn. */
function createPause(): () => Promise<void> | undefined {
  let turn: { startedAt: number; ended: Promise<void> } | undefined;
  return () => {
    turn ??= { startedAt: performance.now(), ended: setImmediate().then(() => (turn = undefined)) };
    return performance.now() - turn.startedAt < maxHoldMs ? undefined : turn.ended;
  };
}

function createDriver(database: DatabaseSync): Driver {
  const pause = createPause();
  const statements = new QuickLRU<string, StatementSync>({ maxSize: maxStatements });

  function prepare({ sql, query }: CompiledQuery): StatementSync {
    // Some pragmas do their work as they are prepared.
    if (query.kind === 'RawNode') return database.prepare(sql);
    const statement = statements.get(sql) ?? database.prepare(sql);
    statements.set(sql, statement);
    return statement;
  }

  const connection: DatabaseConnection = {
    async executeQuery(query) {
      await pause();
      return execute(prepare(query), query);
    },
    streamQuery() {
      throw new Error('The SQLite store does not stream queries.');
    },
  };
  return {
    async init() {},
    acquireConnection: async () => connection,
    async releaseConnection() {},
    // A deferred transaction could find the lock taken halfway through.
    beginTransaction: async () => database.exec('begin immediate'),
    async commitTransaction() {
      await pause();
      database.exec('commit');
    },
    async rollbackTransaction() {
      try {
        database.exec('rollback');
      } catch (error) {
        // SQLite rolls back by itself after some errors, such as a full disk, and that error is the one to report.
        if (!String(error).includes('no transaction is active')) throw error;
      }
    },
    destroy: async () => database.close(),
  };
}

function execute<Row>(statement: StatementSync, { parameters, query }: CompiledQuery): QueryResult<Row> {
  const values = parameters as SQLInputValue[];
  const givesRows = query.kind === 'SelectQueryNode' || query.kind === 'RawNode' || 'returning' in query;
  if (givesRows) return { rows: statement.all(...values) as Row[] };
  return { rows: [], numAffectedRows: BigInt(statement.run(...values).changes) };
}
