import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { type Ace, type AceOptions, createAce } from '@ace/core';
import { postgresScheduler, postgresStore } from '@ace/sql/postgres';
import { sqliteStore } from '@ace/sql/sqlite';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { password, startPostgres } from '../../../../sql/test/postgres-server.ts';
import { nodeArguments, runCli, temporaryFolder } from '../../../test/run-cli.ts';

const server = await startPostgres();
afterAll(() => server.remove());

const lesson = 'Refunds over $500 need a manager.';

/** With STALL, the Reflector prints a line and answers only when the process's input ends. */
const config = `
  import { text } from 'node:stream/consumers';
  let resumed;
  export default {
    batchSize: 1,
    concurrency: 1,
    scheduler: process.env.JOBS && (await import(${JSON.stringify(new URL('../../../../sql/src/postgres/index.ts', import.meta.url))})).postgresScheduler(process.env.JOBS),
    model: {
      async generate({ role }) {
        if (process.env.DOWN) throw Object.assign(new Error('Overloaded.'), { status: 503 });
        if (process.env.STALL) await (resumed ??= (process.stdout.write('- stalled\\n'), text(process.stdin)));
        const lesson = ${JSON.stringify(lesson)};
        const reply = role === 'reflector' ? { key_insight: lesson } : { operations: [{ type: 'add', content: lesson }] };
        return { text: JSON.stringify(reply) };
      },
    },
  };`;

function openApp(name: string, options: Partial<AceOptions> = {}): Ace {
  const store = options.store ?? postgresStore(server.url);
  onTestFinished(async () => void (await Promise.all([store.close(), options.scheduler?.close()])));
  return createAce({ name, learning: 'external', settleMs: 0, refreshMs: 0, deadlineMs: 30_000, ...options, store });
}

async function complain(app: Ace): Promise<void> {
  const run = await app.startRun({ input: 'Refund my $900 order.' });
  await run.end({ output: 'Refunded.' });
  await app.feedback(run.id, { score: 0, comment: 'That needed a manager.' });
}

const statusesOf = async (app: Ace): Promise<string[]> =>
  (await app.runs.list()).map(({ learning }) => learning.status);

function startWorker(name: string, env: Record<string, string>) {
  const child = spawn(process.execPath, [...nodeArguments, 'worker', '--name', name], {
    cwd: temporaryFolder({ 'ace.config.mjs': config }),
    env: { ...process.env, ...env, ACE_STORE: server.url, ACE_CONFIG: 'ace.config.mjs' },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const stderr = text(child.stderr);
  const exit = once(child, 'exit');
  const log: string[] = [];
  return {
    child,
    /** Without the times. */
    log,
    async until(event: string): Promise<void> {
      do {
        const line = await lines.next();
        if (line.done) throw new Error(`The worker ended before "${event}". ${await stderr}`);
        log.push(line.value.replace(/^\S+ /, ''));
      } while (!log.at(-1)?.startsWith(event));
    },
    ended: async () => ({ code: (await exit)[0], stderr: await stderr }),
  };
}

describe('ace worker', () => {
  test("learns an app's feedback through the scheduler, across a restart of the server, and logs no content", async () => {
    const app = openApp('restart', { scheduler: postgresScheduler(server.url) });
    app.on('error', () => {});
    const worker = startWorker('restart', { JOBS: server.url });
    await worker.until('started');
    await complain(app);
    await worker.until('pass');
    expect(worker.log).toEqual([
      `started name="restart" store="postgres://${new URL(server.url).host}/postgres"`,
      'revision scope="/" revision=1 changes=1 runs=1',
      'pass learned=1 skipped=0 failed=0',
    ]);

    await server.restart({ crash: true });
    await complain(app);
    await worker.until('pass learned=1');
    worker.child.kill('SIGINT');
    await worker.until('stopped');
    expect(await worker.ended()).toEqual({ code: 0, stderr: '' });
    expect(await statusesOf(app)).toEqual(['learned', 'learned']);
    expect(worker.log.join()).not.toMatch(new RegExp(`manager|Refund|${password}`));
  });

  test('on SIGTERM, finishes the run in hand and takes no other', async () => {
    const app = openApp('term');
    for (let count = 0; count < 3; count += 1) await complain(app);
    const worker = startWorker('term', { STALL: '1' });
    await worker.until('stalled');
    worker.child.kill('SIGTERM');
    await worker.until('stopping');
    worker.child.stdin.end();
    expect(await worker.ended()).toEqual({ code: 0, stderr: '' });
    expect(await statusesOf(app)).toEqual(['pending', 'pending', 'learned']);
  });

  test('exits at once on a second signal of either kind, and the run is kept', async () => {
    const app = openApp('twice');
    await complain(app);
    const worker = startWorker('twice', { STALL: '1' });
    await worker.until('stalled');
    worker.child.kill('SIGTERM');
    await worker.until('stopping');
    worker.child.kill('SIGINT');
    expect(await worker.ended()).toEqual({ code: 130, stderr: '' });
    expect(await statusesOf(app)).toEqual(['pending']);
  });

  test('--once fails while the model is down, and learns when it is back', async () => {
    const app = openApp('cron', { settleMs: 600_000 });
    await complain(app);
    const cwd = temporaryFolder({ 'ace.config.mjs': config });
    const args = ['worker', '--once', '--json', '--name', 'cron', '--store', server.url, '--config', 'ace.config.mjs'];
    const eventsOf = (stdout: string): unknown[] =>
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).event);

    const down = await runCli(args, { cwd, env: { DOWN: '1' } });
    expect([down.code, eventsOf(down.stdout)]).toEqual([5, ['started', 'error', 'pass', 'stopped']]);
    const up = await runCli(args, { cwd });
    expect([up.code, eventsOf(up.stdout)]).toEqual([0, ['started', 'revision', 'pass', 'stopped']]);
    expect(await statusesOf(app)).toEqual(['learned']);
  });

  test.each([
    [['--store', server.url], 'There is no model'],
    [['--scope', 'acme'], "unknown option '--scope'"],
    [
      ['--config', 'ace.config.mjs', '--store', server.url.replace(password, 'wrong')],
      'Check the user and the password',
    ],
  ])('does not start when it could not work (%#)', async (flags, message) => {
    const cwd = temporaryFolder(flags.includes('--config') ? { 'ace.config.mjs': config } : {});
    const { code, stdout, stderr } = await runCli(['worker', ...flags], { cwd });
    expect({ failed: code > 0, stdout, stderr }).toEqual({
      failed: true,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

describe('ace copy', () => {
  test('moves a file to PostgreSQL, once', async () => {
    const cwd = temporaryFolder();
    const before = openApp('moved', { store: sqliteStore(join(cwd, 'ace.db')) });
    await before.playbook().apply([{ type: 'add', content: lesson }]);
    await complain(before);

    const child = spawn(process.execPath, [...nodeArguments, 'copy', 'ace.db', server.url], { cwd });
    expect(await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')])).toEqual([
      `Copied 1 lesson, 1 revision and 1 run under 1 name to postgres://${new URL(server.url).host}/postgres.\n`,
      '',
      [0, null],
    ]);
    const after = openApp('moved');
    expect(await after.playbook().get()).toEqual(await before.playbook().get());
    expect(await after.runs.list()).toEqual(await before.runs.list());
    expect(await runCli(['copy', 'ace.db', server.url], { cwd })).toEqual({
      code: 1,
      stdout: '',
      stderr: 'error: The target store already holds data under "moved". Nothing was copied.\n',
    });
  });

  test('makes no file when the source is misspelt', async () => {
    const cwd = temporaryFolder();
    const { code, stderr } = await runCli(['copy', 'aec.db', 'new.db'], { cwd });
    expect([code, stderr]).toEqual([1, `error: The SQLite store at ${join(cwd, 'aec.db')} does not exist.\n`]);
    expect(['aec.db', 'new.db'].filter((name) => existsSync(join(cwd, name)))).toEqual([]);
  });
});
