import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mock } from 'node:test';
import { parseArgs } from 'node:util';
import type { Store } from '@ace/core';
import { copyStore } from '@ace/sql';
import { postgresStore } from '@ace/sql/postgres';
import { sqliteStore } from '@ace/sql/sqlite';
import { execa } from 'execa';
import { startPostgres } from '../../../../packages/sql/test/postgres-server.ts';
import { fillPlaybook } from './fill-playbook.ts';
import { fillProgress } from './fill-progress.ts';
import { fillRuns } from './fill-runs.ts';
import { readContents } from './read-contents.ts';
import { folder, madeAt, openProgress, openShop, readAt } from './shop.ts';

async function dumpAsPostgres(from: Store): Promise<string> {
  const server = await startPostgres();
  const to = postgresStore(server.url);
  try {
    await copyStore({ from, to });
    const { stdout: programs } = await execa`pg_config --bindir`;
    const { stdout } = await execa`${join(programs, 'pg_dump')} --column-inserts --no-owner ${server.url}`;
    // Commands of psql and settings of one server version would keep other clients and servers from loading it.
    return stdout.replace(/^(\\|--|SET \w+_timeout ).*\n?/gm, '').replace(/\n{2,}/g, '\n');
  } finally {
    await to.close();
    await server.remove();
  }
}

const { values } = parseArgs({ options: { overwrite: { type: 'boolean' } } });
if (existsSync(folder) && !values.overwrite) {
  console.error(`${folder} stands for what users have stored. Pass --overwrite only if that format is unreleased.`);
  process.exit(1);
}

const draft = mkdtempSync(join(tmpdir(), 'ace-stored-'));
const writeJson = (name: string, value: unknown): void =>
  writeFileSync(join(draft, name), `${JSON.stringify(value, null, 2)}\n`);
const store = sqliteStore(join(draft, 'store.sqlite'));
try {
  mock.timers.enable({ apis: ['Date'], now: madeAt });
  const ace = openShop(store);
  await fillRuns(store, await fillPlaybook(ace));
  await fillProgress(openProgress(store));

  mock.timers.setTime(readAt);
  writeJson('export.json', await openShop(store).playbook().export());
  writeJson('expected.json', await readContents(store));
  mock.timers.reset();
  writeFileSync(join(draft, 'postgres.sql'), await dumpAsPostgres(store));
  await store.close();
  cpSync(draft, folder, { recursive: true });
  console.log(`Wrote ${folder}.`);
} finally {
  await store.close();
  rmSync(draft, { recursive: true });
}
