// Real servers on loopback, for tests and benchmarks. Nothing here depends on a test runner.
import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pRetry from 'p-retry';
import pg from 'pg';

export interface PostgresServer {
  /** Of the superuser, with a password. */
  url: string;
  /** Runs statements on a connection of their own. */
  query<Row = Record<string, unknown>>(text: string): Promise<Row[]>;
  /** `crash` skips the clean shutdown, so the next start recovers from the log. */
  stop(options?: { crash?: boolean }): Promise<void>;
  start(): Promise<void>;
  restart(options?: { crash?: boolean }): Promise<void>;
  /** The output of `pg_dump`. */
  dump(): Promise<string>;
  /** Stops it and deletes its files. */
  remove(): Promise<void>;
}

export const password = 'pass-w0rd-of-the-tests';

const run = promisify(execFile);
const idOfNobody = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']));
/** Neither server runs as root. */
const owner = process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : undefined;

/** `durable` keeps the syncs to disk, which only a benchmark needs: without them, just a power cut loses data. */
export async function startPostgres({ durable = false } = {}): Promise<PostgresServer> {
  const programs = await run('pg_config', ['--bindir']).then(({ stdout }) => stdout.trim(), String);
  if (!existsSync(join(programs, 'initdb'))) {
    throw new Error("These tests need PostgreSQL's server, with pg_config on the PATH: apt-get install postgresql");
  }
  const folder = ownedFolder();
  writeFileSync(join(folder, 'password'), password);
  const setup = ['-D', 'data', '-U', 'postgres', '-A', 'md5', '--pwfile=password', '-E', 'UTF8', '--no-locale', '-N'];
  await run(join(programs, 'initdb'), setup, { ...owner, cwd: folder });

  // Only now, or another test could take it during the seconds of `initdb`.
  const port = await freePort();
  const url = urlAt(port);
  const flags = ['-D', 'data', '-h', '127.0.0.1', '-p', `${port}`, '-k', '', '-c', `fsync=${durable}`];
  let child: ChildProcess;
  const server: PostgresServer = {
    url,
    query: (text) => query(url, text),
    async start() {
      child = await serve(join(programs, 'postgres'), flags, folder, url);
    },
    stop: ({ crash = false } = {}) => end(child, crash ? 'SIGQUIT' : 'SIGINT'),
    restart: (options) => server.stop(options).then(server.start),
    dump: async () => (await run(join(programs, 'pg_dump'), [url], { maxBuffer: Number.POSITIVE_INFINITY })).stdout,
    remove: () => server.stop({ crash: true }).then(() => rmSync(folder, { recursive: true, force: true })),
  };
  await server.start();
  return server;
}

/** PgBouncer in transaction mode, with so few server connections that its clients keep changing them. */
export async function startPooler(server: PostgresServer): Promise<Pick<PostgresServer, 'url' | 'remove'>> {
  const folder = ownedFolder();
  const port = await freePort();
  const url = urlAt(port);
  const settings = [
    '[databases]',
    `postgres = host=127.0.0.1 port=${new URL(server.url).port}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = md5',
    'auth_file = users.txt',
    'pool_mode = transaction',
    'default_pool_size = 3',
    'server_round_robin = 1',
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), `${settings.join('\n')}\n`);
  writeFileSync(join(folder, 'users.txt'), `"postgres" "${password}"\n`);
  // Debian's place for it is not on every user's PATH.
  const program = existsSync('/usr/sbin/pgbouncer') ? '/usr/sbin/pgbouncer' : 'pgbouncer';
  const child = await serve(program, ['pgbouncer.ini'], folder, url);
  return { url, remove: () => end(child, 'SIGQUIT').then(() => rmSync(folder, { recursive: true, force: true })) };
}

export async function query<Row>(url: string, text: string): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

const urlAt = (port: number): string => `postgres://postgres:${password}@127.0.0.1:${port}/postgres`;

async function serve(program: string, flags: string[], folder: string, url: string): Promise<ChildProcess> {
  const child = spawn(program, flags, { ...owner, cwd: folder, stdio: ['ignore', 'ignore', 'pipe'] });
  await once(child, 'spawn').catch((cause) => {
    throw new Error(`These tests need ${program}. Install it, as with apt-get.`, { cause });
  });
  let log = '';
  child.stderr.on('data', (chunk) => {
    log = `${log}${chunk}`.slice(-2000);
  });
  const kill = (): boolean => child.kill('SIGQUIT');
  process.once('exit', kill);
  child.once('exit', () => process.off('exit', kill));
  const patience = { retries: 1000, factor: 1, minTimeout: 50, shouldRetry: () => child.exitCode === null };
  await pRetry(() => query(url, 'select 1'), patience).catch((cause) => {
    kill();
    throw new Error(`${program} did not start:\n${log}`, { cause });
  });
  return child;
}

async function end(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  if (child.kill(signal)) await once(child, 'exit');
}

function ownedFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'ace-postgres-'));
  if (owner) chownSync(folder, owner.uid, owner.gid);
  return folder;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
