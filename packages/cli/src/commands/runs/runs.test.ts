import { join } from 'node:path';
import { AceError, createAce, memoryStore } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { sqliteStore } from '@ace/sql/sqlite';
import { expect, it, onTestFinished, vi } from 'vitest';
import { cliIn } from '../../../test/playbook-cli.ts';

const lesson = 'Kettles have a warranty of two years.';
const forged = '\u001b[2J\u001b]0;title\u0007\nTaught a lesson: forged\u202e';

async function withRuns(): Promise<ReturnType<typeof cliIn>> {
  const cli = cliIn();
  const store = sqliteStore(join(cli.cwd, 'ace.db'));
  const curator = { operations: [{ type: 'add', content: lesson }] };
  const model = scriptedModel({ reflector: { key_insight: lesson }, curator });
  const ace = createAce({ name: 'default', store, model, learning: 'external' });
  await ace.learn([
    {
      id: 'bad',
      scope: ['acme'],
      userId: 'ann',
      history: [
        { role: 'user', text: 'My kettle leaks.' },
        { role: 'assistant', text: 'One moment.', toolCalls: [{ name: 'find_order', output: 'Bought in May.' }] },
      ],
      input: `Is it covered?${forged}`,
      steps: [{ type: 'tool', name: 'check_warranty', input: { order: 1042 }, error: 'No such order.' }],
      output: 'The warranty has run out.',
      feedback: { score: 0, comment: lesson, trusted: true },
    },
    { id: 'other', scope: ['zeta'], input: 'Is my toaster covered?', output: 'Yes.' },
  ]);
  await ace.close();
  await store.close();
  return cli;
}

it('lists and searches the runs of all scopes, with what matched', async () => {
  const { ace, json } = await withRuns();
  const { stdout } = await ace('runs', 'KETTLE', 'leak');
  expect(stdout).toContain('1 matching run of "default", in all scopes.');
  expect(stdout).toMatch(/^bad {2}\(scope acme, .*, user ann, score 0\)$/m);
  expect(stdout).toContain('  Earlier: My «kettle» «leaks».');
  const ids = async (...args: string[]): Promise<string> =>
    (await json<{ runs: { id: string }[] }>('runs', ...args)).runs.map(({ id }) => id).join();
  expect(await ids()).toBe('other,bad');
  expect(await ids('covered', '--scope', 'zeta')).toBe('other');
  for (const filter of ['--max-score 0.5', '--min-score 0', '--user-id ann', '--result learned']) {
    expect(await ids(...filter.split(' '))).toBe('bad');
  }
  expect([await ids('--until', '2020-01-01'), await ids('--since', '2999-01-01')]).toEqual(['', '']);
  expect(await json('runs', '--limit', '1')).toMatchObject({ runs: [{ id: 'other' }], hasMore: true });
});

it('shows a run whole, and the groups of failures', async () => {
  const { ace, json } = await withRuns();
  const { stdout } = await ace('runs', '--show', 'bad', '--scope', 'acme');
  const inOrder =
    /leaks.*find_order.*in May.*covered.*check_warranty.*1042.*No such order.*run out.*two years.*Taught a.*\(live\)/s;
  expect(stdout).toMatch(inOrder);
  expect(await json('runs', '--show', 'bad', '--scope', 'acme')).toMatchObject({
    run: { result: { kind: 'learned' } },
  });
  expect((await ace('runs', '--failures')).stdout).toMatch(/check_warranty.*No such order/);
  expect(await json('runs', '--failures', '--scope', 'zeta')).toEqual({ failures: [], hasMore: false });
});

it("lets no user's text steer the terminal or pass for a line of ours", async () => {
  const { ace } = await withRuns();
  for (const args of [[], ['forged'], ['title'], ['--show', 'bad', '--scope', 'acme']]) {
    const { stdout } = await ace('runs', ...args);
    expect(stdout).toContain('forged');
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e|^\s*Taught a lesson: forged/mu);
  }
});

it('says what is wrong with a request', async () => {
  const { ace } = await withRuns();
  const refusals = {
    '--show bad': 'A scoped run needs its --scope.',
    'kettle --failures': '--failures takes no words',
    '--failures --user-id ann': 'cannot be used with',
    '--since yesterday': 'It must be a day such as',
  };
  for (const [args, problem] of Object.entries(refusals)) {
    const { code, stderr } = await ace('runs', ...args.split(' '));
    expect([code > 0, stderr]).toEqual([true, expect.stringContaining(problem)]);
  }
});

it('searches again while the runs are being indexed, says so once, and stops at any other error', async () => {
  const indexRuns = vi.fn<() => Promise<boolean>>().mockResolvedValue(false);
  const store = { ...memoryStore(), indexRuns, close: async () => undefined };
  await createAce({ name: 'default', store, learning: 'external' }).record({
    id: 'found',
    input: 'Kettle',
    output: 'Yes.',
  });
  vi.stubGlobal('backlogged', store);
  onTestFinished(() => void vi.unstubAllGlobals());
  const { ace } = cliIn({ 'ace.config.mjs': 'export default { store: backlogged };' });
  const search = (): ReturnType<typeof ace> => ace('runs', 'kettle', '--json', '--config', 'ace.config.mjs');

  const backlog = new AceError('still-indexing', 'Search again.');
  indexRuns.mockRejectedValueOnce(backlog).mockRejectedValueOnce(backlog);
  const { code, stdout, stderr } = await search();
  expect([code, stderr]).toEqual([0, 'Indexing the runs, which may take a few minutes this once…\n']);
  expect(JSON.parse(stdout)).toMatchObject({ runs: [{ id: 'found' }] });

  indexRuns.mockRejectedValueOnce(backlog).mockRejectedValueOnce(new AceError('store-failed', 'The disk is full.'));
  const failed = await search();
  expect([failed.code, failed.stdout + failed.stderr]).toEqual([1, expect.stringContaining('The disk is full.')]);
});
