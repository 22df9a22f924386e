import { expect, it } from 'vitest';
import { serveModel, ticketsCsv } from '../../../test/model-server.ts';
import { cliIn } from '../../../test/playbook-cli.ts';

const line = (input: string, expected: string): string =>
  JSON.stringify({
    messages: [
      { role: 'user', content: input },
      { role: 'assistant', content: 'unknown' },
    ],
    feedback: { expected },
  });

async function taught(): Promise<ReturnType<typeof cliIn> & { flags: string[] }> {
  const { flags } = await serveModel();
  const runs = [line('About my parcel', 'shipping'), line('About my invoice', 'billing')].join('\n');
  const cli = cliIn({ 'runs.jsonl': runs, 'tickets.csv': ticketsCsv(24), 'bare.csv': 'text\nAbout my crash\n' });
  expect(await cli.ace('learn', 'runs.jsonl', ...flags)).toMatchObject({ code: 0 });
  return { ...cli, flags };
}

it("shows a bullet's trial, and what its removal would break", async () => {
  const { ace, flags } = await taught();
  expect((await ace('why', 'teams-00001')).stdout).toMatch(
    /Trial\n {2}Passed\..*Without: +unknown\n +With: +shipping/s,
  );
  const { stdout } = await ace('try', '--remove', 'teams-00001', ...flags);
  expect(stdout).toMatch(
    /^Of 2 runs, it fixed 0 and broke 1: -50\.0 points .*Broken\n {2}About my parcel.*Before: shipping\n +After: +unknown/s,
  );
  expect((await ace('why', 'teams-00001')).stdout).toContain('Of 2 runs, it fixed 1 and broke 0.');
});

it('tries an edit', async () => {
  const { json, flags } = await taught();
  const report = await json('try', '--edit', 'teams-00001', '--content', 'Any parcel goes to billing.', ...flags);
  expect(report).toMatchObject({ broken: [0], rows: [{ after: { output: 'billing' } }, {}] });
});

it('tries a text on a file, and stores nothing of it', async () => {
  const { ace, json, flags } = await taught();
  const args = ['try', '--add', 'Any crash goes to technical.', '--data', 'tickets.csv', ...flags];
  expect(await json(...args)).toMatchObject({ fixed: { length: 8 }, broken: [], verdict: 'better' });
  expect((await ace('render')).stdout).not.toContain('crash');
});

it.each([
  [[], 'Name the change'],
  [['--edit', 'teams-00001'], '--edit ID --content TEXT'],
  [['--add', 'A rule.', '--remove', 'x'], 'cannot be used with'],
  [['--add', 'A rule.', '--data', 'bare.csv'], '--expected'],
])('refuses %j', async (args, message) => {
  const { ace, flags } = await taught();
  expect(await ace('try', ...args, ...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

it('asks for a model only to try or to consolidate', async () => {
  const { ace, flags } = await taught();
  expect((await ace('refine')).code).toBe(0);
  for (const args of [
    ['refine', '--consolidate'],
    ['try', '--add', 'A rule.'],
  ]) {
    expect(await ace(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining('--model') });
  }
  expect((await ace('refine', '--consolidate', ...flags)).stdout).toContain('No three learned lessons');
});
