import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serveModel, ticketsCsv } from '../../test/model-server.ts';
import { nodeArguments, runCli, temporaryFolder } from '../../test/run-cli.ts';
import { storedBullets } from '../../test/stored-bullets.ts';
import { journalFolder } from './file-journal.ts';

async function setUp() {
  const server = await serveModel();
  const cwd = temporaryFolder({ 'a.csv': ticketsCsv(15) });
  const args = ['train', '--data', 'a.csv', '--concurrency', '1', ...server.flags];
  const result = async () => ({
    calls: server.answered.map(({ body }) => body).sort(),
    bullets: (await storedBullets(cwd)).map(({ content, helpful, harmful }) => ({ content, helpful, harmful })),
    journals: readdirSync(join(cwd, journalFolder)).filter((name) => name.endsWith('.jsonl')),
  });
  return { server, cwd, args, result };
}

async function unbroken() {
  const { cwd, args, result } = await setUp();
  await runCli(args, { cwd });
  const expected = await result();
  expect(expected).toMatchObject({ bullets: { length: 3 }, journals: [] });
  return expected;
}

test.for([
  ['SIGKILL', null],
  ['SIGINT', 130],
] as const)('after %s, the same command repeats no finished call and ends the same', async ([signal, exitCode]) => {
  const expected = await unbroken();
  const { server, cwd, args, result } = await setUp();
  const child = spawn(process.execPath, [...nodeArguments, ...args], { cwd, stdio: 'ignore' });
  onTestFinished(() => void child.kill('SIGKILL'));
  server.intercept = () => {
    if (server.answered.length < expected.calls.length / 2) return undefined;
    child.kill(signal);
    return 'hang';
  };
  expect((await once(child, 'exit'))[0]).toBe(exitCode);
  expect(await storedBullets(cwd)).toEqual([]);

  server.intercept = undefined;
  expect(await runCli(args, { cwd })).toMatchObject({ code: 0, stderr: expect.stringContaining('Resuming') });
  expect(await result()).toEqual(expected);
});

test.for([
  ['--max-model-calls', '19'],
  ['--max-model-tokens', '1900'],
])('after %s ran out, a higher budget resumes', async (budget) => {
  const expected = await unbroken();
  const { server, cwd, args, result } = await setUp();
  const stopped = await runCli([...args, ...budget], { cwd });
  expect(stopped).toMatchObject({ code: 4, stderr: expect.stringContaining('to resume') });
  expect(server.answered.length).toBeLessThanOrEqual(19);

  expect(await runCli(args, { cwd })).toMatchObject({ code: 0, stderr: expect.stringContaining('Resuming') });
  const { calls, bullets } = await result();
  expect(bullets.map(({ content }) => content)).toEqual(expected.bullets.map(({ content }) => content));
  // A budget cuts batches differently, so only the Reflector's calls are those of the unbroken run.
  const reflections = (bodies: string[]): string[] => bodies.filter((body) => body.includes('key_insight'));
  expect(reflections(calls)).toEqual(reflections(expected.calls));
});

test('other options, or --fresh, start again', async () => {
  const { cwd, args } = await setUp();
  const limited = [...args, '--max-model-calls', '15', '--no-publish'];
  await runCli(limited, { cwd });
  expect((await runCli([...limited, '--seed', '2'], { cwd })).stderr).toContain('Not resumed: 1 unfinished run');
  expect((await runCli([...limited, '--fresh'], { cwd })).stderr).not.toMatch(/Resuming|from the journal/);
});
