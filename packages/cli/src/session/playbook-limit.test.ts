import { expect, test } from 'vitest';
import { serveModel, ticketsCsv } from '../../test/model-server.ts';
import { cliIn, longList } from '../../test/playbook-cli.ts';
import { runCli } from '../../test/run-cli.ts';
import { storedBullets } from '../../test/stored-bullets.ts';

const transcript = {
  messages: [
    { role: 'user', content: 'About my parcel' },
    { role: 'assistant', content: 'Ask sales.' },
  ],
  feedback: { score: 0, comment: 'No, shipping.' },
  scope: ['acme'],
};

async function setUp() {
  const server = await serveModel();
  const cli = cliIn({ 'big.md': longList(30), 'a.csv': ticketsCsv(12), 'a.jsonl': JSON.stringify(transcript) });
  await cli.ace('import', 'big.md', '--scope', 'acme', '--max-playbook-tokens', '50000');
  return { server, ...cli };
}

test.for([
  ['train', '--data', 'a.csv', '--scope', 'acme'],
  ['learn', 'a.jsonl'],
  ['worker', '--once'],
])('%s refuses a playbook that it would prune, until it is given the limit', async (args) => {
  const { server, ace, cwd } = await setUp();
  const { code, stderr } = await ace(...args, ...server.flags);
  const needed = Number(/scope acme holds about (\d+) tokens, over the limit of 10000/.exec(stderr)?.[1]);
  expect([code, server.answered.length, needed > 10_000]).toEqual([1, 0, true]);

  expect((await ace(...args, ...server.flags, '--max-playbook-tokens', `${needed - 1}`)).code).toBe(1);
  expect((await ace(...args, ...server.flags, '--max-playbook-tokens', `${needed + 100}`)).code).toBe(0);
  const bullets = await storedBullets(cwd, { scope: ['acme'] });
  expect(bullets.filter(({ origin }) => origin === 'imported')).toHaveLength(30);
});

test.for(['studio', 'serve'])('%s refuses it without a model too, as an edit would prune it', async (command) => {
  const { cwd } = await setUp();
  const start = async (...flags: string[]): Promise<number> =>
    (await runCli([command, '--port', '0', ...flags], { cwd, signal: AbortSignal.abort() })).code;
  expect(await start('--scope', 'globex')).toBe(0);
  expect([await start(), await start('--learning', 'off'), await start('--max-playbook-tokens', '50000')]).toEqual([
    1, 0, 0,
  ]);
});

test("another scope's size does not stop training", async () => {
  const { server, ace } = await setUp();
  expect((await ace('train', '--data', 'a.csv', ...server.flags)).code).toBe(0);
});
