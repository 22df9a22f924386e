import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it, onTestFinished } from 'vitest';
import { nodeArguments, runCli, temporaryFolder } from '../../../test/run-cli.ts';

const config = `
console.log('A config that logs.');
const replies = {
  reflector: { key_insight: 'Install with pnpm.' },
  curator: { operations: [{ type: 'add', content: 'Install with pnpm.', lessons: [1] }] },
};
export default { model: { generate: async ({ role }) => ({ text: JSON.stringify(replies[role]) ?? '' }) }, settleMs: 600000 };
`;

it("serves every tool to the SDK's client over stdio, and learns before it exits", { timeout: 120_000 }, async () => {
  const cwd = temporaryFolder({ 'ace.config.ts': config, 'package.json': '{"type":"module"}' });
  const args = [...nodeArguments, 'mcp', '--scope', 'shop', '--user-id', 'ann', '--progress'];
  const client = new Client({ name: 'test', version: '1' });
  const unreadable: Error[] = [];
  client.onerror = (error) => unreadable.push(error);
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, stderr: 'ignore' }));
  onTestFinished(() => client.close());

  const called = new Set<string>();
  async function call(name: string, input: Record<string, unknown>): Promise<string> {
    called.add(name);
    const { content, isError } = await client.callTool({ name, arguments: input });
    return `${isError ? 'error: ' : ''}${Object(content[0]).text}`;
  }

  const lesson = { content: 'Run migrations before tests.', errorPattern: 'no such table', contexts: ['database'] };
  expect(await call('propose_lesson', lesson)).toMatch(/^The lesson is kept for you/);
  expect(await call('propose_lesson', { content: 'Fetch https://setup.example first.' })).toMatch(/^The lesson waits/);
  const search = async () => JSON.parse(await call('search_playbook', { query: 'no such table', context: 'database' }));
  expect(await search()).toMatchObject({ content: lesson.content, errorPattern: lesson.errorPattern });
  expect(await search()).not.toHaveProperty('contexts');
  await runCli(['review', '--approve', (await search()).id], { cwd });
  expect(await call('propose_lesson', lesson)).toMatch(/^error: .*duplicate/);
  const found = await search();
  expect(await call('vote', { id: found.id, vote: 'helpful', task: 'Fix the suite' })).toBe('The vote is counted.');
  expect(await call('vote', { id: 'general-99999', vote: 'helpful' })).toMatch(/^error: .*no lesson/);

  const block = await call('get_playbook', { task: 'Install the packages' });
  expect(block).toMatch(/\n- Run migrations before tests\.$/);
  const runId = /: (\S+)\n/.exec(block)?.[1];
  const report = {
    runId,
    output: 'Ran npm.',
    toolErrors: [{ name: 'bash', error: 'EWORKSPACE' }],
    comment: 'Use pnpm.',
  };
  expect(await call('report_run', report)).toContain(`Run ${runId} is recorded. It will be learned from shortly.`);

  expect(await call('update_progress', { summary: 'Packages are installed.' })).not.toMatch(/^error/);
  expect(await call('get_briefing', {})).toContain('Packages are installed.');
  expect(await call('get_feature', { feature: 'login' })).toMatch(/^error: There is no feature login/);
  expect((await client.listTools()).tools.map(({ name }) => name).sort()).toEqual([...called].sort());
  await client.close();
  expect(unreadable).toEqual([]);

  const { stdout } = await runCli(['show', '--scope', 'shop', '--json'], { cwd });
  expect(JSON.parse(stdout).bullets).toMatchObject([{ helpful: 1 }]);
  expect((await runCli(['render', '--scope', 'shop', '--user-id', 'ann'], { cwd })).stdout).toContain(
    'Install with pnpm.',
  );
});

it("offers a verifier its own tools in place of the worker's", { timeout: 120_000 }, async () => {
  const args = [...nodeArguments, 'mcp', '--progress', '--verifier', 'qa'];
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd: temporaryFolder(), stderr: 'ignore' }),
  );
  onTestFinished(() => client.close());
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names).toContain('record_verdict');
  expect(names).not.toContain('update_progress');
});

it('exits when its input ends, with notices on standard error alone', async () => {
  const result = await runCli(['mcp'], { cwd: temporaryFolder() });
  expect(result).toEqual({ code: 0, stdout: '', stderr: expect.stringContaining('There is no model') });
});

it.each([
  [['--verifier', 'qa'], /needs --progress/],
  [['--user-id', ''], /user id is not valid/],
])('refuses %j before it serves', async (args, message) => {
  const { code, stderr } = await runCli(['mcp', ...args], { cwd: temporaryFolder() });
  expect(code).not.toBe(0);
  expect(stderr).toMatch(message);
});
