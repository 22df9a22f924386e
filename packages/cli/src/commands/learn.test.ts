import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAce } from '@ace/core';
import { sqliteStore } from '@ace/sql/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { serveModel } from '../../test/model-server.ts';
import { runCli, temporaryFolder } from '../../test/run-cli.ts';
import { storedBullets } from '../../test/stored-bullets.ts';

const user = (content: unknown) => ({ role: 'user', content });
const assistant = { role: 'assistant', content: 'Ask sales.' };
const corrected = {
  messages: [user('About my parcel'), assistant],
  feedback: { score: 0, comment: 'No, shipping.', expected: null },
};
const withToolError = {
  messages: [
    { role: 'developer', content: 'You route tickets.' },
    user('Hello'),
    { role: 'assistant', content: 'How can I help?' },
    user([
      { type: 'text', text: 'About my invoice' },
      { type: 'image_url', image_url: { url: 'data:,' } },
    ]),
    {
      role: 'assistant',
      content: null,
      tool_calls: [{ id: 'c', function: { name: 'route', arguments: '{"to":"sales"}' } }],
    },
    { role: 'tool', tool_call_id: 'c', content: '{"error":"Only billing takes these."}' },
    assistant,
  ],
};

async function setUp(lines: unknown[]) {
  const server = await serveModel();
  const cwd = temporaryFolder({
    'a.jsonl': lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line))).join('\n'),
  });
  return { server, cwd, learn: (...args: string[]) => runCli(['learn', 'a.jsonl', ...server.flags, ...args], { cwd }) };
}

test('learns from feedback and tool errors, once', async () => {
  const { server, cwd, learn } = await setUp([
    corrected,
    withToolError,
    { messages: [user('Hi'), assistant] },
    corrected,
  ]);
  const { code, stdout } = await learn('--prompts', 'full');
  expect(stdout).toContain('Learned from 2 of 4 conversations, with 2 changes.');
  expect(stdout).toContain('Already imported: line 4\nSkipped (it has no feedback and no tool error): line 3');
  expect(code).toBe(0);
  const { prompt } = server.answered.find((call) => call.prompt.includes('my invoice')) ?? {};
  for (const text of ['You route tickets.', 'How can I help?', '[file: image]', 'route', 'Only billing takes these.']) {
    expect(prompt).toContain(text);
  }

  const [calls, bullets] = [server.answered.length, await storedBullets(cwd)];
  expect((await learn()).stdout).toContain('Already imported: lines 1, 2, 3, 4');
  expect([server.answered.length, await storedBullets(cwd)]).toEqual([calls, bullets]);
});

test('tries more of a group whose first conversations teach nothing, and lists each once', async () => {
  const { learn } = await setUp(
    Array.from({ length: 8 }, (_, id) => ({
      id,
      messages: [user('About my order'), assistant],
      feedback: { score: 0 },
    })),
  );
  const { stdout } = await learn('--prompts', 'full');
  expect(stdout).toContain('Learned from 6 of 8 conversations');
  expect(stdout).toMatch(/chosen to learn from\): lines 4, 5\n/);
});

test('leaves out a forgotten user, until a line is dated later', async () => {
  const hers = { ...corrected, userId: 'ann' };
  const { server, cwd, learn } = await setUp([hers, withToolError]);
  await learn();
  await runCli(['forget', '--user-id', 'ann', '--yes'], { cwd });
  const calls = server.answered.length;
  const unseen = { ...hers, messages: [user('About my other parcel'), assistant] };
  const write = (...lines: object[]) =>
    writeFileSync(join(cwd, 'a.jsonl'), lines.map((line) => JSON.stringify(line)).join('\n'));
  write(hers, withToolError, unseen, hers);
  expect((await learn()).stdout).toMatch(/Already imported: line 2\n.*as forgotten.*: lines 1, 3, 4/);
  expect(server.answered).toHaveLength(calls);
  write({ ...unseen, createdAt: new Date().toISOString() });
  expect((await learn()).stdout).toContain('Learned from 1 of 1');
});

test('names every bad line before any call', async () => {
  const { server, cwd, learn } = await setUp([
    corrected,
    '{"messages": [',
    '',
    { ...corrected, feedback: { score: 5 } },
    { messages: [user('Hi')] },
    { messages: [{ role: 'robot' }] },
    { ...corrected, scope: [''] },
  ]);
  const { code, stderr } = await learn();
  expect(stderr).toMatch(
    /Nothing was learned.*line 2: it is not valid JSON.*line 4: .*from 0 to 1.*line 6: message 1: its role "robot".*line 7: .*scope/s,
  );
  expect([code, server.answered.length]).toEqual([1, 0]);
  writeFileSync(join(cwd, 'a.jsonl'), JSON.stringify(corrected));
  expect((await learn('--dry-run')).stdout).toContain('Would learn from 1 of 1');
});

test("goes on after an outage, in each line's scope, and leaves an app's pending runs alone", async () => {
  const { server, cwd, learn } = await setUp([{ ...corrected, scope: ['acme'] }]);
  const store = sqliteStore(join(cwd, 'ace.db'));
  onTestFinished(() => store.close());
  const app = createAce({ name: 'default', store, learning: 'external' });
  const run = await app.startRun({ input: 'About my crash' });
  await run.end({ output: 'Ask sales.' });
  await app.feedback(run.id, { comment: 'No, technical.' });

  server.intercept = ({ role }) => (role === 'curator' ? { status: 401 } : undefined);
  expect(await learn()).toMatchObject({
    code: 5,
    stdout: expect.stringMatching(/Not learned yet \(.*401.*\): line 1/),
  });
  server.intercept = undefined;
  expect(JSON.parse((await learn('--json')).stdout).outcomes).toEqual([
    { status: 'learned', count: 1, places: ['line 1'] },
  ]);
  expect(server.answered.map(({ role }) => role)).toEqual(['reflector', 'curator', 'trial']);
  expect(await storedBullets(cwd, { scope: ['acme'] })).toHaveLength(1);
  expect((await app.runs.get(run.id))?.learning.status).toBe('pending');
});

test('tells of the proposals that wait', async () => {
  const { cwd, learn } = await setUp([corrected]);
  writeFileSync(join(cwd, 'ace.config.mjs'), 'export default { review: "all" }');
  expect((await learn()).stdout).toMatch(
    /with 0 changes\.\nWaiting for `ace review`: 1 proposal\.\n {2}p-\w+ \(every learned change is reviewed\): Any parcel/,
  );
});

test("keeps a user's lesson for that user, until --trusted marks the file", async () => {
  const { cwd, learn } = await setUp([{ ...corrected, userId: 'ann' }]);
  expect((await learn()).stdout).toContain('with 0 changes.\nKept for the users who taught them: 1 lesson');
  expect(await storedBullets(cwd)).toEqual([]);
  expect((await runCli(['render', '--user-id', 'ann'], { cwd })).stdout).toContain('Any parcel goes to shipping.');
  expect((await learn('--trusted')).stdout).toContain('Learned from 1 of 1');
  expect(await storedBullets(cwd)).toHaveLength(1);
  expect((await learn('--trusted')).stdout).toContain('Already imported: line 1');
});

test('refuses a line that calls itself trusted', async () => {
  const { learn } = await setUp([
    { ...corrected, feedback: { score: 0, trusted: true } },
    { ...corrected, trusted: true },
  ]);
  expect(await learn()).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/line 1: .*--trusted.*line 2: .*"trusted"/s),
  });
});

test('a dry run needs no model and leaves no store, and asks for the scale of a score', async () => {
  const rated = (toxicity: number) => ({ messages: [user(`About parcel ${toxicity}`), assistant], toxicity, ab: 'b' });
  const { cwd } = await setUp([rated(0), rated(1), withToolError]);
  const dryRun = (...args: string[]) => runCli(['learn', 'a.jsonl', '--dry-run', ...args], { cwd });
  expect(await dryRun()).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Read 3 conversations (OpenAI chat): 4 turns, 1 tool call, 1 tool error.'),
    stderr: expect.stringMatching(/line 1: the field "toxicity" is unknown.*--score.*--ignore toxicity,ab/s),
  });
  expect((await dryRun('--score', 'toxicity')).code).toBe(2);
  const { code, stdout } = await dryRun('--score', 'toxicity=1..0', '--ignore', 'ab');
  expect(stdout).toMatch(/toxicity \(2 values: 0 to 1\).*Not read: ab.*Only billing takes these/s);
  expect(stdout).toMatch(
    /Would learn from 2 of 3 conversations.\nChosen to learn from: lines 2, 3.*tokens in \d+ model calls/s,
  );
  expect([code, readdirSync(cwd)]).toEqual([0, ['a.jsonl']]);
});

test('reads standard input, and shows the Reflector a whole conversation but no ignored field', async () => {
  const { server, cwd } = await setUp([]);
  const traj = [...withToolError.messages, user('And now?'), assistant, user('Bye then')];
  const stdin = JSON.stringify([{ traj, reward: 0, info: { answer: 'the hidden answer' } }]);
  const flags = ['--score', 'reward=0..1', '--ignore', 'info', ...server.flags, '--prompts', 'full'];
  expect((await runCli(['learn', '-', ...flags], { cwd, stdin })).stdout).toContain('Learned from 1 of 1');
  expect(server.answered[0]?.prompt).toMatch(/Only billing takes these.*And now\?.*Bye then/s);
  expect(JSON.stringify(server.answered)).not.toContain('the hidden answer');
});

test('has --judge score a line that has no signal', async () => {
  const { server, learn } = await setUp([{ messages: corrected.messages }]);
  await learn('--judge', 'openai:judge');
  expect(server.answered.map(({ role }) => role)).toContain('judge');
});
