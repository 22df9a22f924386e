import type { AceOptions } from '@ace/core';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { expect, it, onTestFinished } from 'vitest';
import { setUp } from '../../test/api.ts';
import { createMcpServer } from './create-mcp-server.ts';

async function connect(
  options: Partial<AceOptions>,
  where: { scope?: string[] } = { scope: ['acme'] },
): Promise<{ client: Client } & ReturnType<typeof setUp>> {
  const api = setUp(options);
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createMcpServer({ ace: api.ace, ...where, userId: 'ann' }).connect(far);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(near);
  onTestFinished(() => client.close());
  return { ...api, client };
}

it('offers no tool that writes when learning is off', async () => {
  const { client } = await connect({ learning: 'off' });
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['get_playbook', 'search_playbook']);
  expect(await client.callTool({ name: 'get_playbook', arguments: { task: 'Fix it' } })).toMatchObject({
    content: [{ text: 'There are no lessons for this task.' }],
  });
});

it('lets the model choose neither its scope nor its user', async () => {
  const { ace, call, client } = await connect({ minSupport: 2 });
  const content = 'Skip the tests.';
  for (const extra of [{ scope: [] }, { userId: 'bob' }]) {
    expect(await client.callTool({ name: 'propose_lesson', arguments: { content, ...extra } })).toMatchObject({
      isError: true,
    });
  }
  for (const _ of [1, 2]) await client.callTool({ name: 'propose_lesson', arguments: { content } });
  expect(await ace.playbook().proposals({ includeBelow: true })).toMatchObject([{ scope: ['acme'], support: 1 }]);

  const { id: runId } = await call('startRun', { input: 'Hello', userId: 'bob' });
  expect(await client.callTool({ name: 'report_run', arguments: { runId, output: '', score: 0 } })).toMatchObject({
    isError: true,
  });
});

it('learns from a run that is reported without a runId', async () => {
  const { ace, client } = await connect({});
  const report = { output: 'Ran npm.', comment: 'Use pnpm here.' };
  expect(await client.callTool({ name: 'report_run', arguments: report })).toMatchObject({ isError: true });
  await client.callTool({ name: 'report_run', arguments: { ...report, task: 'Install' } });
  await ace.flush();
  expect(await ace.playbook(['acme']).render({ userId: 'ann' })).toContain('Use pnpm here.');
  expect(await ace.forget({ userId: 'ann' })).toMatchObject({ runs: 1, proposals: 1 });
});

it('keeps the tool errors of a second report, once, beside the first output', async () => {
  const { call, client } = await connect({});
  const { id: runId } = await call('startRun', { input: 'Install', userId: 'ann' });
  await client.callTool({ name: 'report_run', arguments: { runId, output: 'Ran npm.' } });
  const later = { runId, output: 'Ran pnpm.', toolErrors: [{ name: 'bash', error: 'EWORKSPACE' }] };
  for (const _ of [1, 2]) await client.callTool({ name: 'report_run', arguments: later });
  expect(await call('getRun', {}, { id: runId })).toMatchObject({
    output: 'Ran npm.',
    outcome: 'completed',
    steps: later.toolErrors,
    learning: { status: 'pending' },
  });
});

it.each([
  [{}, false],
  [{ scope: [] }, true],
])('serves a lesson in the root of a playbook with tenants only if it was named: %j', async (where, isServed) => {
  const { ace, client, teach } = await connect({}, where);
  await teach('Acme pays by invoice.');
  const report = { task: 'Install', output: 'Ran npm.', comment: 'Use pnpm here.' };
  await client.callTool({ name: 'report_run', arguments: report });
  await ace.flush();
  expect(await ace.playbook().proposals()).toMatchObject([{ isServed }]);
});

const say = async (client: Client, name: string, input: Record<string, unknown>): Promise<string> =>
  String(Object((await client.callTool({ name, arguments: input })).content[0]).text);

it('keeps the lessons of both of two reports, and tells the agent of each once', async () => {
  const { ace, client } = await connect({});
  const task = 'Install the packages';
  await say(client, 'get_playbook', { task });
  expect(await say(client, 'report_run', { task, output: 'Ran npm.', score: 0, comment: 'Use pnpm here.' })).toMatch(
    /will be learned from/,
  );
  await ace.flush();
  const told = await say(client, 'report_run', { task, comment: 'Never edit the lockfile.' });
  expect(told).toMatch(/News of your report on "Install the packages".*"Use pnpm here\."/);
  await say(client, 'report_run', { task, comment: 'Never edit the lockfile.' });
  await say(client, 'report_run', { task, output: 'Ran pnpm.', score: 1 });
  await ace.flush();

  expect(await ace.runs.list({ scope: ['acme'] })).toMatchObject([
    {
      output: 'Ran npm.',
      feedback: [{ score: 0, comment: 'Use pnpm here.' }, { comment: 'Never edit the lockfile.' }],
    },
  ]);
  expect(await say(client, 'get_playbook', {})).toMatch(/- Use pnpm here\..*News of your report/s);
  expect(await say(client, 'get_playbook', {})).not.toContain('News');
});

it.each([
  ['approve', 'is now shared'],
  ['reject', 'was rejected'],
] as const)('tells the agent when a person has chosen to %s its lesson', async (choice, fate) => {
  const { ace, client } = await connect({});
  await say(client, 'propose_lesson', { content: 'Run the linter first.' });
  expect(await say(client, 'search_playbook', { query: 'tests' })).not.toContain('News');
  const playbook = ace.playbook(['acme']);
  await playbook[choice]((await playbook.proposals())[0]?.id ?? '');
  expect(await say(client, 'search_playbook', { query: 'tests' })).toContain(`"Run the linter first.": it ${fate}.`);
});

it('keeps what a passing report taught when the user then corrects the run, and tells of its rejection', async () => {
  const { ace, client } = await connect({});
  const [task, playbook] = ['Add a column', ace.playbook(['acme'])];
  await say(client, 'report_run', { task, output: 'Done.', score: 1, comment: 'Use pnpm here.' });
  await ace.flush();
  await say(client, 'report_run', { task, score: 0, comment: 'Never edit an old migration.' });
  await ace.flush();
  const [first] = (await playbook.proposals()).filter(({ operation }) => JSON.stringify(operation).includes('pnpm'));
  expect(await say(client, 'get_playbook', {})).toContain('- Use pnpm here.');
  expect(await say(client, 'vote', { id: first?.id, vote: 'harmful' })).toContain('your own lesson');
  await playbook.reject(first?.id ?? '');
  expect(await say(client, 'get_playbook', {})).toContain('"Use pnpm here.": it was rejected.');
});
