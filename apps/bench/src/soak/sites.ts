import { DatabaseSync } from 'node:sqlite';
import { memoryStore, type Store } from '@ace/core';
import { postgresStore } from '@ace/sql/postgres';
import { sqliteStore } from '@ace/sql/sqlite';
import { query } from '../../../../packages/sql/test/postgres-server.ts';

/** By table, without its prefix. Bytes include indexes. */
export type Tables = Map<string, { rows: number; bytes?: number }>;

/** A store, and a way to look inside it. */
export interface Site {
  store: Store;
  /** What `openStore` takes, in another process. The memory store has none. */
  address?: [location: string, label: string];
  tables(): Promise<Tables>;
  /** What the database would have done by itself, had the days been real. */
  maintain?(): Promise<unknown>;
}

export function memorySite(): Site {
  const store = memoryStore();
  const key = { name: 'soak', scope: [] };
  return {
    store,
    async tables() {
      const { entries, revision } = await store.readPlaybook(key, 0);
      const ids = entries.map(({ id }) => id);
      const rows = {
        entries: entries.length,
        revisions: revision,
        runs: await store.countRuns(key.name, {}),
        vectors: (await store.readVectors(key, 'hashed-words', ids)).length,
        votes: entries.reduce((sum, { helpful, harmful }) => sum + helpful + harmful, 0),
      };
      return new Map(Object.entries(rows).map(([table, count]) => [table, { rows: count }]));
    },
  };
}

export function sqliteSite(location: string, label: string): Site {
  const file = `${location}${label}`;
  return {
    // The daily rewrite would be most of the soak's time.
    store: sqliteStore(file, { vacuum: false }),
    address: [location, label],
    async tables() {
      const database = new DatabaseSync(file, { readOnly: true });
      const sizes = database
        .prepare('select tbl_name as name, sum(pgsize) as bytes from dbstat join sqlite_schema using (name) group by 1')
        .all();
      const tables: Tables = new Map();
      for (const { name, bytes } of sizes) {
        const rows = database.prepare(`select count(*) as rows from ${name}`).get()?.rows;
        tables.set(String(name).replace('ace_', ''), { rows: Number(rows), bytes: Number(bytes) });
      }
      database.close();
      return tables;
    },
  };
}

export function postgresSite(url: string, label: string): Site {
  const schema = `ace${label}`;
  return {
    store: postgresStore(url, { schema }),
    address: [url, label],
    maintain: () => query(url, 'vacuum analyze'),
    async tables() {
      const names = await query<{ name: string }>(
        url,
        `select tablename as name from pg_tables where schemaname = '${schema}' order by 1`,
      );
      const tables: Tables = new Map();
      for (const { name } of names) {
        // Dead rows would stand for the speed of the simulation, and not for what is kept.
        await query(url, `vacuum full ${schema}.${name}`);
        const [size] = await query<{ rows: string; bytes: string }>(
          url,
          `select count(*) as rows, pg_total_relation_size('${schema}.${name}') as bytes from ${schema}.${name}`,
        );
        tables.set(name.replace('ace_', ''), { rows: Number(size?.rows), bytes: Number(size?.bytes) });
      }
      return tables;
    },
  };
}
