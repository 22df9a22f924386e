import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres } from '../../../../packages/sql/test/postgres-server.ts';

export type StoreKind = 'sqlite' | 'postgres';

export interface Database {
  /** A path or a URL. */
  location: string;
  /** Stops the server with no clean shutdown, and starts it again. SQLite has no server. */
  crash?: () => Promise<void>;
  /** `pg_dump` of every schema, or the bytes of the SQLite file and its log. */
  contents(): Promise<string>;
  remove(): Promise<void>;
}

/** Prints its figures, and gives the bars that it missed. */
export type Bench = (database: Database, short: boolean) => Promise<string[]>;

export const whole = (count: number): string => count.toLocaleString('en-US');

function makeSqlite(): Database {
  const folder = mkdtempSync(join(tmpdir(), 'ace-bench-'));
  return {
    location: join(folder, 'ace.db'),
    // Closing the file in this process would drop the locks that its SQLite connection holds.
    contents: async () =>
      execFileSync('cat', readdirSync(folder), { cwd: folder, encoding: 'latin1', maxBuffer: 2 ** 29 }),
    remove: async () => rmSync(folder, { recursive: true, force: true }),
  };
}

async function makePostgres(durable: boolean): Promise<Database> {
  const { url, restart, dump, remove } = await startPostgres({ durable });
  return { location: url, crash: () => restart({ crash: true }), contents: dump, remove };
}

export async function runOn(kind: StoreKind, bench: Bench, short: boolean): Promise<void> {
  const title = kind === 'sqlite' ? 'SQLite' : 'PostgreSQL';
  console.log(title);
  const startedAt = performance.now();
  const database = kind === 'sqlite' ? makeSqlite() : await makePostgres(!short);
  const misses = await bench(database, short).finally(database.remove);
  console.log(`  It took ${((performance.now() - startedAt) / 1000).toFixed(0)} s.`);
  if (misses.length === 0) return;
  for (const miss of misses.slice(0, 20)) console.log(`  Missed: ${miss}`);
  throw new Error(`${whole(misses.length)} of the checks failed on ${title}.`);
}
