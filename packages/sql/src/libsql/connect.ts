import type { Client, InValue, Transaction } from '@libsql/client';
import { type CompiledQuery, type DatabaseConnection, type Driver, type QueryResult, SqliteAdapter } from 'kysely';
import type { Queries } from '../store/database.ts';
import { sqliteQueriesOn } from '../store/sqlite-dialect.ts';

class Connection implements DatabaseConnection {
  readonly #client: Client;
  transaction: Transaction | undefined;

  constructor(client: Client) {
    this.#client = client;
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    // The client takes no infinite number.
    const args = parameters.map((value) =>
      value === Number.POSITIVE_INFINITY ? Number.MAX_VALUE : value,
    ) as InValue[];
    const result = await (this.transaction ?? this.#client).execute({ sql, args });
    const rowOf = (values: ArrayLike<unknown>): unknown =>
      Object.fromEntries(
        result.columns.map((name, at) => [
          name,
          values[at] instanceof ArrayBuffer ? new Uint8Array(values[at]) : values[at],
        ]),
      );
    return { rows: result.rows.map(rowOf) as Row[], numAffectedRows: BigInt(result.rowsAffected) };
  }

  streamQuery(): never {
    throw new Error('The libSQL store does not stream queries.');
  }
}

/** The client has a connection for each transaction, so reads need not wait for one. */
class PooledAdapter extends SqliteAdapter {
  override get supportsMultipleConnections(): boolean {
    return true;
  }
}

function createDriver(client: Client): Driver {
  return {
    async init() {},
    acquireConnection: async () => new Connection(client),
    releaseConnection: async ({ transaction }: Connection) => transaction?.close(),
    async beginTransaction(connection: Connection, { accessMode }) {
      if (accessMode === 'read only' || client.protocol !== 'file') {
        connection.transaction = await client.transaction(accessMode === 'read only' ? 'read' : 'write');
        return;
      }
      // On a file, the client's own `begin immediate` stays open when it meets a lock, and that connection can never
      // commit again. One in a script does not. `secure_delete` keeps users' text out of free pages.
      connection.transaction = await client.transaction('deferred');
      await connection.transaction.executeMultiple('commit; pragma secure_delete = on; begin immediate');
    },
    commitTransaction: async ({ transaction }: Connection) => transaction?.commit(),
    rollbackTransaction: async ({ transaction }: Connection) => transaction?.rollback(),
    destroy: async () => client.close(),
  };
}

export function connect(client: Client): Queries {
  return sqliteQueriesOn(createDriver(client), new PooledAdapter());
}
