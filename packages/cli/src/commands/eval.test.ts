import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createAce } from '@ace/core';
import { expect, test } from 'vitest';
import { serveModel, ticketsCsv } from '../../test/model-server.ts';
import { runCli, temporaryFolder } from '../../test/run-cli.ts';

async function setUp() {
  const playbook = createAce({ name: 'default', learning: 'external' }).playbook();
  await playbook.apply([{ type: 'add', section: 'Teams', content: 'Any parcel goes to shipping.' }]);
  const server = await serveModel();
  const files = { 'a.csv': ticketsCsv(6), 'one.csv': ticketsCsv(1), 'p.json': JSON.stringify(await playbook.export()) };
  const cwd = temporaryFolder(files);
  const evaluate = (args: string[], env: Record<string, string> = {}) =>
    runCli(['eval', '--data', 'a.csv', '--playbook', 'p.json', ...server.flags, ...args], { cwd, env });
  return { server, cwd, evaluate };
}

test('compares a playbook file with none, and gates on --min-score', async () => {
  const { server, cwd, evaluate } = await setUp();
  const passed = await evaluate(['--min-score', '0.3', '--json']);
  expect(passed.code).toBe(0);
  expect(JSON.parse(passed.stdout).comparison).toMatchObject({ before: { score: 0 }, after: { score: 2 / 6 } });

  server.answered.length = 0;
  const failed = await evaluate(['--min-score', '0.4', '--no-compare']);
  expect(failed.stderr).toContain('The score, 0.3333, is under --min-score 0.4.');
  expect([failed.code, server.answered.length]).toEqual([3, 6]);
  expect(existsSync(join(cwd, 'ace.db'))).toBe(false);
});

test('scores the stored playbook with a judge, and makes no store at a mistyped path', async () => {
  const { server, cwd } = await setUp();
  const flags = ['--data', 'a.csv', ...server.flags];
  await runCli(['train', ...flags, '--mode', 'online'], { cwd });
  expect((await runCli(['eval', ...flags, '--metric', 'judge', '--min-score', '1'], { cwd })).code).toBe(0);
  expect(server.answered.at(-1)?.role).toBe('judge');

  const { code, stderr } = await runCli(['eval', ...flags, '--store', 'typo.db'], { cwd });
  expect(stderr).toContain('There is no store at');
  expect([code, existsSync(join(cwd, 'typo.db'))]).toEqual([1, false]);
});

test.for(['openai', 'anthropic'])('%s waits out a Retry-After', async (provider) => {
  const { server, evaluate } = await setUp();
  let refusedAt = Number.NaN;
  server.intercept = ({ at }) => {
    server.intercept = undefined;
    refusedAt = at;
    // Longer than the SDKs' own first backoff, of half a second at most.
    return { status: 429, headers: { 'retry-after': '1' } };
  };
  const args = ['--data', 'one.csv', '--no-compare', '--min-score', '1', '--model', `${provider}:test`];
  expect((await evaluate([...args, '--base-url', server.url], { ACE_MODEL_API_KEY: 'key' })).code).toBe(0);
  expect((server.answered[0]?.at ?? 0) - refusedAt).toBeGreaterThan(950);
});

test("spaces out calls, and keeps OpenAI's key from another server", async () => {
  const { server, evaluate } = await setUp();
  const startedAt = performance.now();
  await evaluate(['--no-compare', '--requests-per-minute', '300'], { OPENAI_API_KEY: 'secret' });
  expect((server.answered[5]?.at ?? 0) - startedAt).toBeGreaterThan(950);
  expect(server.answered[0]?.authorization).toBeUndefined();
});
