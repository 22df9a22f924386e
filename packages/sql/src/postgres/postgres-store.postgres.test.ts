import { execFile } from 'node:child_process';
import { inspect, promisify } from 'node:util';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { block, commit, entry, key, name, run, vector } from '../../../core/src/testing/conformance/records.ts';
import { type Fault, faultyProxy } from '../../test/faulty-proxy.ts';
import { password, query, startPooler } from '../../test/postgres-server.ts';
import { newSchema, openPostgres, usePostgres } from '../../test/use-postgres.ts';

const server = await usePostgres();
const inDatabase = (database: string): string => server.url.replace(/postgres$/, database);
const patiently = { timeout: 30_000, interval: 10 };

function openPool(options: pg.PoolConfig = {}): pg.Pool {
  const pool = new pg.Pool({ connectionString: server.url, ...options });
  onTestFinished(() => pool.end());
  return pool;
}

async function openClient(): Promise<pg.Client> {
  const client = new pg.Client(server.url);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

describe('opening', () => {
  test('twenty instances create one schema at once behind PgBouncer, and leave nothing on its connections', async () => {
    const pooler = await startPooler(server);
    onTestFinished(() => pooler.remove());
    const schema = newSchema();
    const stores = Array.from({ length: 20 }, () => openPostgres(pooler.url, { schema }));
    expect(new Set(await Promise.all(stores.map((store) => store.reserveNumbers(name, 1)))).size).toBe(20);
    const leftovers = `
      select name from pg_settings where source = 'session' and name not in ('application_name', 'client_encoding')
      union all select name from pg_prepared_statements
      union all select locktype from pg_locks where locktype = 'advisory'`;
    for (let connection = 0; connection < 3; connection += 1) expect(await query(pooler.url, leftovers)).toEqual([]);
  });

  test('a role without DDL rights is told what to do, and works once the schema is there', async () => {
    await server.query(`create role app login password 'app'`);
    const store = openPostgres(server.url.replace(`postgres:${password}`, 'app:app'), { schema: 'granted' });
    await expect(store.reserveNumbers(name, 1)).rejects.toThrow('Open it once with a role that may create the schema');
    await openPostgres(server.url, { schema: 'granted' }).reserveNumbers(name, 0);
    await server.query(`
      grant usage on schema granted to app;
      grant select, insert, update, delete on all tables in schema granted to app`);
    expect(await store.commit(key, commit(0, { runs: [run('a', { block: block('shown') })] }))).toBe(true);
    expect(await store.deleteScope(key)).toBe(1);
  });

  test('a newer format is refused, also by a store that is already open', async () => {
    const store = openPostgres(server.url, { schema: 'newer' });
    await store.reserveNumbers(name, 1);
    await server.query('update newer.ace_format set version = 99');
    for (const each of [store, openPostgres(server.url, { schema: 'newer' })]) {
      await expect(each.reserveNumbers(name, 1)).rejects.toMatchObject({ code: 'incompatible-store' });
    }
  });

  test("another application's table and an encoding that loses text are refused", async () => {
    await server.query('create schema taken; create table taken.ace_runs (id integer)');
    await server.query(`create database latin template template0 encoding 'LATIN1'`);
    for (const store of [openPostgres(server.url, { schema: 'taken' }), openPostgres(inDatabase('latin'))]) {
      await expect(store.reserveNumbers(name, 1)).rejects.toMatchObject({ code: 'incompatible-store' });
    }
    expect(await server.query(`select from pg_tables where schemaname = 'taken'`)).toHaveLength(1);
  });

  const withPassword = (text: string): string => server.url.replace(password, text);
  test.each([
    ['a wrong password', withPassword('hunter2'), {}, 'Check the user and the password'],
    ['a missing database', inDatabase('missing'), {}, 'Create the database first'],
    ...['/', '#', '?'].map((mark) => [
      `a password with ${mark}`,
      withPassword(`1${mark}hunter2`),
      {},
      'percent-encoded',
    ]),
    ['a port that is no number', 'postgres://app:hunter2@127.0.0.1:port/app', {}, 'percent-encoded'],
    ['an unset variable', undefined, {}, 'needs a pg.Pool'],
    ['a client for a pool', new pg.Client(server.url), {}, 'needs a pg.Pool'],
    ['a bad schema', server.url, { schema: 'a"b' }, 'schema must be'],
    ['a bad timeout', server.url, { timeoutMs: Number.NaN }, 'timeoutMs must be'],
  ] as [string, string, object, string][])('%s is named, and no password is', async (_, url, options, message) => {
    const error = await openPostgres(url, options)
      .reserveNumbers(name, 1)
      .catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({ name: 'AceError', message: expect.stringContaining(message) });
    expect(inspect(error, { depth: null, showHidden: true })).not.toMatch(new RegExp(`hunter2|${password}`));
  });
});

describe("the app's own pool", () => {
  test('may have any type parsers and one connection, and is left as it was', async () => {
    const pool = openPool({ max: 1, types: { getTypeParser: () => () => 'parsed by the app' } });
    const store = openPostgres(pool);
    await store.commit(key, commit(0, { entries: [entry('a')], runs: [run('a', { block: block('shown') })] }));
    await store.writeVectors(key, 'model', [vector('a', [0.5, -1])]);
    expect(await store.readPlaybook(key, 0)).toEqual({ version: 1, revision: 0, entries: [entry('a')] });
    expect(await store.readVectors(key, 'model', ['a'])).toEqual([vector('a', [0.5, -1])]);
    await store.close();
    const { rows } = await pool.query(`select 1 as one where current_setting('statement_timeout') = '0'`);
    expect(rows).toEqual([{ one: 'parsed by the app' }]);
  });

  test('is not waited for without end, and gets back a client that came too late', async () => {
    const pool = openPool({ max: 1 });
    const held = await pool.connect();
    await expect(openPostgres(pool, { timeoutMs: 20 }).reserveNumbers(name, 1)).rejects.toThrow('no connection within');
    held.release();
    expect((await pool.query('select 1')).rowCount).toBe(1);
  });
});

describe('failures', () => {
  test('idle connections and calls made meanwhile survive a crash of the server', async () => {
    const stores = [server.url, openPool()].map((to) => openPostgres(to, { timeoutMs: 60_000 }));
    const reserve = (): Promise<number[]> => Promise.all(stores.map((store) => store.reserveNumbers(name, 1)));
    await reserve();
    await server.stop({ crash: true });
    const waiting = reserve();
    await expect(openPostgres(server.url).reserveNumbers(name, 1)).rejects.toThrow('cannot be reached');
    await server.start();
    expect(await waiting).toEqual([2, 2]);
  });

  test.each<Fault>(['cut', 'hang', 'cut answer', 'hang answer'])('a commit counts once after: %s', async (fault) => {
    const proxy = await faultyProxy(server.url);
    // A hang is retried only if the work before it took under half of this, so the store is opened first.
    const store = openPostgres(proxy.url, { timeoutMs: 6000 });
    await store.reserveNumbers(name, 0);
    const broken = proxy.breakAt('commit\0', fault);
    expect(await store.commit(key, commit(0, { entries: [entry('a')] }))).toBe(true);
    await broken;
    expect((await store.readPlaybook(key, 0)).version).toBe(1);
  });

  test('numbers whose answer was lost are not taken twice', async () => {
    const proxy = await faultyProxy(server.url);
    const store = openPostgres(proxy.url);
    await store.reserveNumbers(name, 0);
    const [, first] = await Promise.all([proxy.breakAt('commit\0', 'cut answer'), store.reserveNumbers(name, 5)]);
    expect([first, await store.reserveNumbers(name, 0)]).toEqual([1, 6]);
  });

  test('a deadlock is retried', async () => {
    const store = openPostgres(server.url, { schema: 'deadlock' });
    await store.commit(key, commit(0, { runs: [run('a')] }));
    const other = await openClient();
    // The store's side notices first, and so is the one that gives way.
    await other.query(`begin; set local deadlock_timeout = '1h'; select from deadlock.ace_runs for update`);
    const committed = store.commit(key, commit(1, { runs: [run('a', { version: 2 })] }));
    await vi.waitUntil(async () => (await other.query('select from pg_locks where not granted')).rowCount, patiently);
    await other.query('select from deadlock.ace_playbooks for update; commit');
    expect(await committed).toBe(true);
  });

  test('a serialization failure is retried', async () => {
    const store = openPostgres(server.url, { schema: 'serial' });
    await store.reserveNumbers(name, 0);
    await server.query(`
      create sequence serial.attempts;
      create function serial.fail() returns trigger language plpgsql as $$ begin
        if nextval('serial.attempts') < 3 then raise serialization_failure; end if;
        return new;
      end $$;
      create trigger fail before insert on serial.ace_counters for each row execute function serial.fail()`);
    expect([await store.reserveNumbers(name, 1), await store.reserveNumbers(name, 0)]).toEqual([1, 2]);
  });

  test('an error holds no row, though the server quotes it', async () => {
    const store = openPostgres(server.url, { schema: 'quoting' });
    await store.reserveNumbers(name, 0);
    await server.query('alter table quoting.ace_runs add check (false)');
    const error = await store.writeRun(name, run('private-words')).catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({ code: 'store-failed' });
    expect(inspect(error, { depth: null })).not.toContain('private-words');
  });
});

test('old receipts are dropped', async () => {
  await openPostgres(server.url, { schema: 'receipts' }).reserveNumbers(name, 1);
  await server.query('insert into receipts.ace_receipts select 0, gen_random_uuid() from generate_series(1, 500)');
  await openPostgres(server.url, { schema: 'receipts' }).reserveNumbers(name, 1);
  expect(await server.query('select from receipts.ace_receipts')).toHaveLength(2);
});

test('the store needs neither pg-boss nor node:sqlite, and with an idle scheduler lets the process exit', async () => {
  const script = `
    import { registerHooks } from 'node:module';
    let absent = ['pg', 'pg-boss', 'node:sqlite'];
    registerHooks({ resolve: (name, context, next) => next(absent.includes(name) ? 'not-installed' : name, context) });
    const { postgresScheduler, postgresStore } = await import(${JSON.stringify(new URL('./index.ts', import.meta.url))});
    const url = process.env.URL;
    const print = (call) => call.then(console.log, ({ code }) => console.log(code));
    await print(postgresStore(url).reserveNumbers('a', 1));
    absent.shift();
    await print(postgresStore(url).reserveNumbers('a', 1));
    await print(postgresScheduler(url).requestTurn('a'));
    absent.shift();
    const scheduler = postgresScheduler(url);
    await scheduler.requestTurn('a');
    await print(scheduler.takeTurn('a').then(Boolean));
    await new Promise(setImmediate);
    process.on('exit', () => console.log(performance.now() - idleSince < 9000 ? 'exited' : 'lingered'));
    const idleSince = performance.now();`;
  const flags = ['--conditions=ace-source', '--input-type=module', '--eval', script];
  const { stdout } = await promisify(execFile)(process.execPath, flags, { env: { URL: server.url }, timeout: 50_000 });
  expect(stdout.trim().split('\n')).toEqual(['missing-dependency', '1', 'missing-dependency', 'true', 'exited']);
});
