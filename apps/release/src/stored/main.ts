import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mock } from 'node:test';
import { parseArgs } from 'node:util';
import type { Store } from '@ace/core';
import { writeSyncFile } from '@ace/core/formats';
import { copyStore } from '@ace/sql';
import { postgresStore } from '@ace/sql/postgres';
import { sqliteStore } from '@ace/sql/sqlite';
import { execa } from 'execa';
import { startPostgres } from '../../../../packages/sql/test/postgres-server.ts';
import { fillImports } from './fill-imports.ts';
import { fillPlaybook } from './fill-playbook.ts';
import { fillProgress } from './fill-progress.ts';
import { fillRuns } from './fill-runs.ts';
import { readContents } from './read-contents.ts';
import { folderOf, latestVersion, madeAt, openProgress, openShop, readAt } from './shop.ts';

/** A search indexes the runs that are not indexed yet. */
const indexRuns = (store: Store): Promise<unknown> => openShop(store).runs.list({ query: 'refund' });

/** `expected` is read from the copy once it is dumped, since reading writes to the policy. */
async function dumpAsPostgres(from: Store): Promise<{ dump: string; expected: object }> {
  const server = await startPostgres();
  const to = postgresStore(server.url);
  try {
    await copyStore({ from, to });
    await indexRuns(to);
    const { stdout: programs } = await execa`pg_config --bindir`;
    const { stdout } = await execa`${join(programs, 'pg_dump')} --column-inserts --no-owner ${server.url}`;
    // Commands of psql and settings of one server version would keep other clients and servers from loading it.
    const dump = stdout.replace(/^(\\|--|SET \w+_timeout ).*\n?/gm, '').replace(/\n{2,}/g, '\n');
    return { dump, expected: await readContents(to) };
  } finally {
    await to.close();
    await server.remove();
  }
}

const folder = folderOf(latestVersion);
const { values } = parseArgs({ options: { overwrite: { type: 'boolean' } } });
if (existsSync(folder) && !values.overwrite) {
  console.error(`${folder} stands for what users have stored. Pass --overwrite only if that format is unreleased.`);
  process.exit(1);
}

const draft = mkdtempSync(join(tmpdir(), 'ace-stored-'));
const write = (name: string, text: string): void => writeFileSync(join(draft, name), text);
const store = sqliteStore(join(draft, 'store.sqlite'));
try {
  mock.timers.enable({ apis: ['Date'], now: madeAt });
  const helpfulId = await fillPlaybook(openShop(store));
  await fillImports(store);
  await fillRuns(store, helpfulId);
  await fillProgress(openProgress(store));

  mock.timers.setTime(readAt);
  await indexRuns(store);
  write('export.yaml', writeSyncFile(await openShop(store).exportAll()));
  const { dump, expected } = await dumpAsPostgres(store);
  write('postgres.sql', dump);
  write('expected.json', `${JSON.stringify(expected, null, 2)}\n`);
  await store.close();
  cpSync(draft, folder, { recursive: true });
  console.log(`Wrote ${folder}.`);
} finally {
  await store.close();
  rmSync(draft, { recursive: true });
}
