import { execFile } from 'node:child_process';
import { createWriteStream, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { type Ace, createAce, type ImportReport } from '@ace/core';
import { sqliteStore } from '@ace/sql/sqlite';
import { readTraces } from '@ace/traces';
import { liveMegabytes } from '../heap.ts';

const users = 500;
/** For four times the conversations, linear growth gives 4, and quadratic growth 16. */
const maxTimeRatio = 6;
const maxExtraMegabytes = 5;
/** The command needs about 30 MB to start, and the long file is 62 MB. */
const maxHeapMegabytes = 60;
const tools = ['refund', 'track', 'cancel', 'exchange', 'invoice'];

/** Two turns and a tool call. One in ten has a tool error, and one in seven a low score. */
function* conversations(count: number): Generator<string> {
  for (let index = 0; index < count; index++) {
    const call = { name: tools[Math.floor(index / 10) % tools.length], arguments: `{"order":${index}}` };
    const messages = [
      { role: 'system', content: 'You are the support agent of a shop. Be brief, and use your tools.' },
      { role: 'user', content: `Hello, I need help with order ${index}.` },
      { role: 'assistant', content: null, tool_calls: [{ id: 'c', type: 'function', function: call }] },
      { role: 'tool', tool_call_id: 'c', content: index % 10 === 0 ? `Error: order ${index} is locked` : 'Done.' },
      { role: 'assistant', content: 'I have looked into it. Is there anything else that I can do?' },
      { role: 'user', content: 'When will I hear more?' },
      { role: 'assistant', content: 'Within two working days.' },
    ];
    const createdAt = new Date(Date.UTC(2026, 0, 1) + index * 60_000).toISOString();
    yield `${JSON.stringify({ messages, stars: index % 7 === 0 ? 1 : 5, user_id: `user-${index % users}`, createdAt })}\n`;
  }
}

async function measureReading(path: string, count: number): Promise<{ seconds: number; megabytes: number }> {
  const before = process.cpuUsage();
  let [read, megabytes] = [0, 0];
  for await (const _ of await readTraces(path, { scores: { stars: [1, 5] } })) {
    if (++read === count) megabytes = liveMegabytes();
  }
  if (read !== count) throw new Error(`${read} of ${count} conversations were read.`);
  const { user, system } = process.cpuUsage(before);
  const seconds = (user + system) / 1e6;
  const size = Math.round(statSync(path).size / 2 ** 20);
  console.log(
    `Checked and read ${count} conversations (${size} MB) in ${seconds.toFixed(1)} s of CPU time, with ${megabytes.toFixed(1)} MB of live heap at the last.`,
  );
  return { seconds, megabytes };
}

/** Runs the real command, with its clock `daysAhead`. */
async function ace(cwd: string, daysAhead: number, ...args: string[]): Promise<{ stdout: string; used: string }> {
  const here = (path: string): string => join(import.meta.dirname, path);
  const node = [...process.execArgv, '--expose-gc', '--expose-gc', '--import', here('probe.ts')];
  const { stdout, stderr } = await promisify(execFile)(
    process.execPath,
    [...node, here('../../node_modules/@ace/cli/bin/ace.js'), ...args, '--config', here('learner.config.ts')],
    { cwd, env: { ...process.env, ACE_STORE: 'ace.db', ACE_BENCH_DAYS_AHEAD: String(daysAhead) }, maxBuffer: 2 ** 26 },
  );
  const { cpuSeconds, megabytes } = JSON.parse(stderr.trimEnd().split('\n').at(-1) ?? '');
  if (megabytes > maxHeapMegabytes) throw new Error(`ace ${args[0]} held ${Math.round(megabytes)} MB.`);
  return {
    stdout,
    used: `${cpuSeconds.toFixed(1)} s of CPU time and at most ${Math.round(megabytes)} MB of live heap`,
  };
}

async function withStore<Result>(folder: string, work: (app: Ace) => Promise<Result>): Promise<Result> {
  const store = sqliteStore(join(folder, 'ace.db'));
  const app = createAce({ name: 'default', store, learning: 'external' });
  try {
    return await work(app);
  } finally {
    await app.close();
    await store.close();
  }
}

async function measureLearning(folder: string, path: string, count: number): Promise<void> {
  async function learn(label: string, daysAhead: number): Promise<ImportReport> {
    const { stdout, used } = await ace(folder, daysAhead, 'learn', path, '--score', 'stars=1..5', '--json');
    const report: ImportReport = JSON.parse(stdout);
    const { learned, known, forgotten } = report.runs;
    console.log(
      `${label}: ${learned} learned from, ${known} known, ${forgotten} forgotten; ${report.cost.calls} model calls, ${used}.`,
    );
    return report;
  }
  const first = await learn(`ace learn, ${count} conversations`, 0);
  await withStore(folder, (app) => app.forget({ userId: 'user-0' }));
  await ace(folder, 40, 'worker', '--once');
  const kept = (): Promise<boolean> => withStore(folder, async (app) => (await app.runs.list()).length > 0);
  if (await kept()) throw new Error('Retention has not removed the runs.');
  const { runs, cost } = await learn('Again, past retention and with one user forgotten', 40);
  if (first.runs.learned === 0) throw new Error('Nothing was learned the first time.');
  if (cost.calls > 0 || runs.known + runs.forgotten !== count || (await kept()))
    throw new Error('Something was learned twice.');
  if (runs.forgotten !== count / users) throw new Error('A forgotten user came back.');
}

export async function measureTraces({ short = false }: { short?: boolean }): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'ace-traces-'));
  async function fileOf(count: number): Promise<string> {
    const path = join(folder, `${count}.jsonl`);
    await pipeline(conversations(count), createWriteStream(path));
    return path;
  }
  try {
    const count = short ? 4000 : 100_000;
    const small = await measureReading(await fileOf(count / 4), count / 4);
    const large = await measureReading(await fileOf(count), count);
    console.log(`Four times the conversations took ${(large.seconds / small.seconds).toFixed(1)} times as long.`);
    if (large.seconds / small.seconds > maxTimeRatio) throw new Error('Reading grows faster than the file.');
    if (large.megabytes - small.megabytes > maxExtraMegabytes) throw new Error('Memory grows with the file.');
    const learned = short ? users : count;
    await measureLearning(folder, await fileOf(learned), learned);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
