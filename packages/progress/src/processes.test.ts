import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import type { Result } from '../test/mock-model.ts';
import { login, openSqlite, setup, temporaryFolder } from '../test/setup.ts';

const flags = ['--conditions=ace-source', '--experimental-strip-types', '--disable-warning=ExperimentalWarning'];

function start(script: string, ...parameters: string[]) {
  const path = fileURLToPath(new URL(`../test/${script}`, import.meta.url));
  const child = spawn(process.execPath, [...flags, path, ...parameters], { stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const read = async <Value>(): Promise<Value> => JSON.parse((await lines.next()).value);
  return { child, read, exit: once(child, 'exit') };
}

test('an agent killed in mid-task resumes from its briefing, and cannot complete an unverified feature', async () => {
  const folder = temporaryFolder();
  const first = start('agent.ts', folder, 'stall');
  expect(await first.read()).toBe('stalled');
  first.child.kill('SIGKILL');
  expect(await first.exit).toEqual([null, 'SIGKILL']);

  const results = await start('agent.ts', folder, 'finish').read<Result[]>();
  const texts = results.map(({ text }) => text);
  const refusal = { isError: true, text: expect.stringContaining('Feature site is not complete') };
  expect(results.slice(0, 3)).toMatchObject([refusal, { text: expect.stringContaining('is failing') }, refusal]);
  expect(results.slice(3).filter(({ isError }) => isError)).toEqual([]);
  expect(texts.filter((text) => text.startsWith('Wrote'))).toEqual(['Wrote b', 'Wrote c']);

  const progress = setup({ store: openSqlite(join(folder, 'ace.db')) });
  const { completed, inProgress, next } = await progress.get();
  expect(completed.map(({ text }) => text)).toEqual(['Write a', 'Write b', 'Write c', 'Ship']);
  expect([...inProgress, ...next]).toEqual([]);
  expect((await progress.features.get('site'))?.status).toBe('complete');
  const failures = (await progress.features.history('site')).filter(({ passed }) => !passed);
  expect(failures.map(({ reason }) => reason)).toEqual(['Sought b', 'Sought c']);
});

test('two processes lose no update', async () => {
  const folder = temporaryFolder();
  const progress = setup({ store: openSqlite(join(folder, 'ace.db')) });
  const labels = ['left', 'right'];
  await progress.features.define({ ...login, steps: labels.map((verifier) => ({ text: 'Check', verifier })) });
  const writers = labels.map((label) => start('writer.ts', folder, label));
  await Promise.all(writers.map(({ read }) => read()));
  for (const { child } of writers) child.stdin.end();
  const lost = await Promise.all(writers.map(({ read }) => read<number>()));
  expect(Math.max(...lost)).toBeGreaterThan(0);

  const expected = labels.flatMap((label) => Array.from({ length: 30 }, (_, index) => `${label} ${index}`)).sort();
  const { completed, inProgress, summary, earlierSummaries } = await progress.get();
  expect(completed.map(({ text }) => text).sort()).toEqual(expected);
  expect(new Set(completed.map(({ id }) => id)).size).toBe(60);
  expect(inProgress).toEqual([]);
  expect([summary, ...earlierSummaries].map((one) => one?.text).sort()).toEqual(expected);
  expect(await progress.features.history('login')).toHaveLength(60);
  expect((await progress.features.get('login'))?.status).toBe('complete');
});
