import { type Driver, Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler } from 'kysely';
import type { Queries } from './database.ts';

export function sqliteQueriesOn(driver: Driver, adapter: SqliteAdapter = new SqliteAdapter()): Queries {
  return new Kysely({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => adapter,
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (queries) => new SqliteIntrospector(queries),
    },
  });
}
