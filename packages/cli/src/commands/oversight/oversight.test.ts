import { join } from 'node:path';
import { Readable } from 'node:stream';
import { type AceOptions, createAce, type Scope } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { sqliteStore } from '@ace/sql/sqlite';
import { Command } from 'commander';
import { expect, onTestFinished, test, vi } from 'vitest';
import { temporaryFolder } from '../../../test/run-cli.ts';
import { addOversightCommands } from './index.ts';

const link = 'Pay at https://example.com/pay.';
const atOnce = { minSupport: 1 };
const lesson = (...operations: object[]) =>
  scriptedModel({ reflector: { key_insight: 'A rule.' }, curator: { operations } });

function setUp(files: Record<string, string> = {}) {
  const cwd = temporaryFolder(files);
  const store = sqliteStore(join(cwd, 'ace.db'));
  onTestFinished(() => store.close());
  const open = (options: Partial<AceOptions> = {}) => {
    const app = createAce({ name: 'default', store, learning: 'external', ...options });
    app.on('error', () => {});
    return app;
  };
  const teach = (operation: object, scope: Scope = [], userId = 'ann', options: Partial<AceOptions> = {}) =>
    open({ model: lesson(operation), ...options }).learn([
      { input: 'Hi', output: 'No.', feedback: { score: 0, comment: 'Wrong.' }, scope, userId },
    ]);

  /** With `typed`, it runs on a terminal. */
  async function ace(args: string[], typed?: string) {
    const written = { stdout: '', stderr: '', error: '' };
    const output = (name: 'stdout' | 'stderr') => ({
      isTTY: typed !== undefined,
      write: (text: string) => (written[name] += text),
    });
    const [stdout, stderr, stdin] = [output('stdout'), output('stderr'), Readable.from([typed ?? ''])];
    const program = new Command().exitOverride().configureOutput({ writeErr: () => {} });
    addOversightCommands(program, { stdout, stderr, stdin, cwd, interrupted: () => new AbortController().signal });
    await program.parseAsync(args, { from: 'user' }).catch((error: Error) => (written.error = error.message));
    return written;
  }
  const json = async (...args: string[]) => JSON.parse((await ace([...args, '--json'])).stdout);
  const texts = async (...scope: string[]) =>
    (await open().playbook(scope).get()).bullets.map(({ content }) => content);
  return { open, teach, ace, json, texts };
}

test('review shows the proposals of all scopes as diffs, with hidden characters spelt out', async () => {
  const { open, teach, ace, json } = setUp();
  const { applied } = await open()
    .playbook(['acme'])
    .apply([{ type: 'add', content: 'Pay by post.' }]);
  await teach({ type: 'update', id: applied[0]?.id, content: link }, ['acme']);
  await teach({ type: 'add', content: 'Be\u200b kind.\u001b[8m Or not.\nHeld: nothing' }, ['globex']);

  const { stdout } = await ace(['review']);
  expect(stdout).toContain('2 proposals for "default", in all scopes.');
  expect(stdout).toMatch(/the same --store and --name:\n {2}ace review --approve p-/);
  expect(stdout).toMatch(
    /rewrite general-00001\n {2}scope acme, .*\n {2}Held: .*link.*\n(?: {2}Held: .*\n)* {2}- Pay by post\.\n {2}\+ Pay at/,
  );
  expect(stdout).toContain('  + Be\\u{200b} kind.\\u{1b}[8m Or not.\n  + Held: nothing');
  expect((await json('review', '--scope', 'acme')).proposals).toMatchObject([{ scope: ['acme'] }]);
});

test("review shows a lesson's details, as a link may be only there", async () => {
  const { open, ace } = setUp();
  const details = { errorPattern: 'Late\u200b.', correctApproach: link, contexts: ['billing', 'dunning'] };
  await open()
    .playbook()
    .propose({ content: 'Remind once.', ...details });
  expect((await ace(['review'])).stdout).toContain(
    `  + Remind once.\n  + Error pattern: Late\\u{200b}.\n  + Correct approach: ${link}\n  + Context: billing\n  + Context: dunning\n`,
  );
});

test("review approves and rejects in each proposal's own scope", async () => {
  const { teach, ace, json, texts } = setUp();
  const idIn = async (scope: string) => (await teach({ type: 'add', content: link }, [scope])).proposed[0]?.id ?? '';
  const [first, second] = [await idIn('acme'), await idIn('globex')];

  expect((await ace(['review', '--approve', first, 'p-typo'])).error).toContain('There is no proposal p-typo');
  expect((await ace(['review', '--approve', first, '--scope', 'globex'])).error).toContain('There is no proposal');
  expect((await ace(['review', '--approve', first, second, '--content', 'A'])).error).toContain('one id');
  expect((await ace(['review', '--approve', first, '--content', ' '])).error).toContain('must not be empty');
  expect((await ace(['review', '--approve', first, '--content', 'Pay by form.'])).stdout).toContain('added: Pay by');
  expect(await json('review', '--reject', second)).toEqual({
    approved: [],
    rejected: [{ id: second, scope: ['globex'] }],
  });
  expect([await texts('acme'), await texts('globex'), await json('review')]).toEqual([
    ['Pay by form.'],
    [],
    { proposals: [], ownLessons: 0 },
  ]);
  expect((await ace(['review', '--include-rejected'])).stdout).toContain('Rejected. It can still be approved.');
});

test('approving prunes nothing from a playbook that the app keeps above the default limit', async () => {
  const { open, teach, ace, texts } = setUp();
  const large = { maxPlaybookTokens: 50_000 };
  const contents = Array.from({ length: 20 }, (_, index) => `rule${'abcdefghijklmnopqrst'[index]} `.repeat(900));
  await open(large)
    .playbook()
    .apply(contents.map((content) => ({ type: 'add', content })));
  const { proposed } = await teach({ type: 'add', content: link }, [], 'ann', large);
  await ace(['review', '--approve', proposed[0]?.id ?? '']);
  expect(await texts()).toHaveLength(21);
});

test('forget asks first, and erases only what it is told to', async () => {
  const { teach, ace, json, texts } = setUp();
  await teach({ type: 'add', content: 'From Ann.' }, ['acme'], 'ann', atOnce);
  const [runId = ''] = (await teach({ type: 'add', content: 'By Bob.' }, ['acme'], 'bob', atOnce)).learned;
  await teach({ type: 'add', content: 'Cy says so.' }, ['acme'], 'cy', atOnce);

  expect((await ace(['forget', '--user-id', 'ann'])).error).toMatch(/user ann .* in all scopes.*Pass --yes/);
  for (const typed of ['', 'no\n'])
    expect((await ace(['forget', '--user-id', 'ann'], typed)).error).toMatch(/^Nothing/);
  expect((await ace(['forget', '--scope', 'acme'], 'yes\n')).error).toBe('Nothing was erased.');
  expect((await ace(['forget', '--run-id', runId, '--yes'])).stdout).toMatch(/Nothing was found.*pass --scope/);
  expect((await ace(['forget', '--user-id', 'ann', '--name', 'typo', '--yes'])).error).toMatch(
    /nothing named "typo".*--name/,
  );
  expect(await texts('acme')).toHaveLength(3);

  expect((await ace(['forget', '--user-id', 'ann'], 'yes\n')).stdout).toMatch(
    /Erased 1 run, 1 lesson.*\n {2}general-00001 \(scope acme\) was erased/,
  );
  expect(await json('forget', '--run-id', runId, '--scope', 'acme', '--yes')).toMatchObject({ runId, runs: 1 });
  expect(await texts('acme')).toEqual(['Cy says so.']);
  await ace(['forget', '--scope', 'acme'], 'acme\n');
  expect(await texts('acme')).toEqual([]);
});

test('forget never erases a scope that was not named on the command line', async () => {
  const { teach, ace, texts } = setUp({ 'ace.config.mjs': 'export default { scope: ["acme"] }' });
  await teach({ type: 'add', content: 'From Ann.' }, ['acme'], 'ann', atOnce);
  const errorOf = async (...args: string[]) => (await ace(['forget', '--yes', ...args])).error;
  expect(await errorOf()).toContain('Say what to forget');
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('ACE_SCOPE', 'acme');
  expect(await errorOf()).toContain('Say what to forget');
  expect(await errorOf('--user-id', '', '--scope', 'acme')).toContain('The id is empty');
  expect(await errorOf('--user-id', 'bob', '--user-id', 'ann')).toContain('one id at a time');
  expect(await errorOf('--scope', '/')).toContain('The root scope cannot');
  expect(await texts('acme')).toEqual(['From Ann.']);
});

test('failed lists the runs that were set aside, and retries some or all', async () => {
  const { open, ace, json } = setUp();
  const app = open({ model: scriptedModel({ reflector: 'Turtles.' }) });
  const run = { input: 'Hi\n\u001b[2Jthere', output: 'No.', feedback: { score: 0 } };
  const { failed } = await app.learn([{ ...run, scope: ['acme'] }, run, run]);
  for (let attempt = 1; attempt < 5; attempt += 1) await app.flush();

  const { stdout } = await ace(['failed', '--limit', '2']);
  expect(stdout).toMatch(/^More than 2 failed runs.*5 attempts\)\n {2}Reason: .*reflector.*\n {2}Input: Hi there\n/is);
  expect((await ace(['stats'])).stdout).toContain('Runs: 0 pending, 3 failed. See `ace failed`.');
  expect((await ace(['failed', '--retry', 'typo'])).error).toContain('There is no failed run typo');
  expect((await json('failed', '--retry', failed[0] ?? '')).retried).toHaveLength(1);
  expect((await ace(['failed', '--retry'])).stdout).toContain('Put 2 runs back in line');
  expect((await open({ model: lesson() }).flush()).learned).toHaveLength(3);
  expect(await json('failed')).toEqual({ runs: [], hasMore: false });
});

test('stats gives the lift with a verdict, the scores and the cost against the budget', async () => {
  const { open, ace, json } = setUp();
  const app = open({ model: lesson(), holdout: 0.5 });
  await app.playbook().get();
  expect((await ace(['stats'])).stdout).toMatch(/Lift: not measured.*No scores and no learning in the last 30 days/s);
  await app.playbook().apply([{ type: 'add', content: 'Be kind.' }]);
  expect((await ace(['stats'])).stdout).toContain('Lift: unknown until');

  for (let index = 0; index < 80; index += 1) {
    const run = await app.startRun({ input: 'Hi', conversationId: `chat-${index}` });
    await run.end({ output: 'No.' });
    await app.feedback(run.id, { score: run.playbookText ? 1 : 0 });
  }
  await app.flush();
  await open({ model: lesson(), dailyTokenBudget: 100 }).flush();
  const { stdout } = await ace(['stats']);
  expect(stdout).toMatch(/Lift: \+100\.0 points \(95% interval \+[\d.]+ to \+100\.0\)\. The playbook helps\./);
  expect(stdout).toMatch(/^All +\d+ +100\.0% +[1-9]/m);
  expect(stdout).toContain("of today's budget of 100 tokens. It is spent");
  expect((await json('stats', '--days', '2')).days).toHaveLength(2);
});

test("review keeps users' own lessons apart, and shares or removes one on request", async () => {
  const { teach, ace, json, texts } = setUp();
  await teach({ type: 'add', content: 'Be brief.' }, [], 'ann');
  await teach({ type: 'add', content: 'Quote prices in euros.' }, [], 'bob');
  await teach({ type: 'add', content: link }, [], 'cy');
  const { stdout } = await ace(['review']);
  expect(stdout).toMatch(/^1 proposal.*example\.com.*Users have 2 lessons of their own/s);
  expect(stdout).not.toContain('Be brief.');
  expect((await ace(['review', '--own', '--limit', '1'])).stdout).toMatch(
    /^2 own lessons.*a user's own lesson.*… and 1 more/s,
  );

  const idOf = async (userId: string) => (await json('review', '--user-id', userId)).proposals[0].id;
  await ace(['review', '--approve', await idOf('ann')]);
  await ace(['review', '--reject', await idOf('bob')]);
  expect([await texts(), await json('review', '--own')]).toEqual([['Be brief.'], { proposals: [], ownLessons: 0 }]);
});

test('feedback is given as trusted, listed with its outcome, and withdrawn', async () => {
  const { open, ace, json, texts } = setUp();
  const app = open({ model: lesson({ type: 'add', content: 'Be brief.' }) });
  const { runId } = await app.record({ input: 'Hi', output: 'No.', scope: ['acme'], userId: 'ann' });
  await app.feedback('lost', { score: 0, scope: ['acme'] });
  expect((await ace(['feedback', runId, '--score', '0'])).error).toContain('needs its --scope');
  expect((await ace(['feedback', '--withdraw'])).error).toContain('needs a run id');

  const onRun = ['feedback', runId, '--scope', 'acme'];
  expect((await ace([...onRun, '--comment', 'Be brief.'])).stdout).toMatch(/from cli, trusted.*Outcome: pending/s);
  await app.flush();
  expect(await texts('acme')).toEqual(['Be brief.']);
  expect(await json('feedback')).toMatchObject({
    feedback: [
      { runId: 'lost', outcome: 'unmatched' },
      { runId, outcome: 'learned' },
    ],
  });

  expect((await ace([...onRun, '--withdraw', '--source', 'user'])).error).toContain(
    'no feedback from the source "user"',
  );
  await ace([...onRun, '--withdraw']);
  await app.flush();
  expect(await texts('acme')).toEqual([]);
  expect(await json('feedback', '--outcome', 'withdrawn')).toMatchObject({ feedback: [{ runId }] });
});
