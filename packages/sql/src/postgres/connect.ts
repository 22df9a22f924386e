import {
  type CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
} from 'kysely';
import type { Queries } from '../store/database.ts';
import type { Tables } from '../store/tables.ts';
import { Lease } from './lease.ts';
import type { PostgresPool, Settings } from './pool.ts';

/** Kysely on a pool, which it leaves open. It sets nothing that outlasts a transaction, not even the search path. */
export function connect(pool: PostgresPool, { schema, timeoutMs }: Settings): Queries {
  return new Kysely<Tables>({
    dialect: {
      createDriver: () => createDriver(pool, timeoutMs),
      createAdapter: () => new PostgresAdapter(),
      createQueryCompiler: () => new PostgresQueryCompiler(),
      createIntrospector: (queries) => new PostgresIntrospector(queries),
    },
  }).withSchema(schema);
}

// By type id. The app may have replaced the parsers of its pool, or those of `pg` as a whole.
const parsers = new Map<number, (text: string) => unknown>([
  [16, (text) => text === 't'],
  [17, parseBytes],
  [20, Number],
  [23, Number],
  [701, Number],
]);
const types = { getTypeParser: (id: number) => parsers.get(id) ?? String };

function parseBytes(text: string): Uint8Array {
  if (!text.startsWith('\\x')) throw new Error("bytea_output must be 'hex', PostgreSQL's default, for ACE's role");
  return Buffer.from(text.slice(2), 'hex');
}

class Connection implements DatabaseConnection {
  readonly lease: Lease;

  constructor(lease: Lease) {
    this.lease = lease;
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const { rows, rowCount } = await this.lease.query({ text: sql, values: parameters, types });
    return { rows: rows as Row[], numAffectedRows: BigInt(rowCount ?? 0) };
  }

  streamQuery(): never {
    throw new Error('The PostgreSQL store does not stream queries.');
  }
}

function createDriver(pool: PostgresPool, timeoutMs: number): Driver {
  const settings = `
    set local statement_timeout = ${timeoutMs};
    -- An instance that is frozen or cut off halfway must not keep its locks.
    set local idle_in_transaction_session_timeout = ${timeoutMs};
    select set_config('synchronous_commit', 'on', true) where current_setting('synchronous_commit') = 'off'`;
  return {
    async init() {},
    acquireConnection: async () => new Connection(await Lease.take(pool, timeoutMs)),
    releaseConnection: async ({ lease }: Connection) => lease.release(),
    async beginTransaction({ lease }: Connection, { isolationLevel = 'read committed' }) {
      await lease.query({ text: `begin isolation level ${isolationLevel}; ${settings}`, types }).catch((error) => {
        // The transaction may have begun, and Kysely does not roll this one back.
        lease.discard();
        throw error;
      });
    },
    commitTransaction: async ({ lease }: Connection) => void (await lease.query({ text: 'commit' })),
    // Closing the connection rolls back too, and the error that led here is the one to report.
    rollbackTransaction: async ({ lease }: Connection) =>
      void (await lease.query({ text: 'rollback' }).catch(lease.discard)),
    async destroy() {},
  };
}
