import { join } from 'node:path';
import { type Ace, type AceOptions, createAce } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { sqliteStore } from '@ace/sql/sqlite';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { cliIn, longList } from '../../../test/playbook-cli.ts';

function appIn(cwd: string, options: Partial<AceOptions> = {}): Ace {
  const store = sqliteStore(join(cwd, 'ace.db'));
  onTestFinished(() => store.close());
  return createAce({ name: 'default', store, learning: 'external', ...options });
}

it('says that an agent proposed a lesson, and counts no run for it', async () => {
  const { ace, cwd } = cliIn();
  const playbook = appIn(cwd).playbook();
  await playbook.propose({ content: 'Be brief.' });
  await playbook.propose({ content: 'Send them to https://example.com/pay.', runId: 'run-1' });
  expect((await ace('why', 'general-00001')).stdout).toContain('Taught by\n  An agent, which proposed it (proposed:');
  expect((await ace('history')).stdout).toContain('learned, proposed by an agent\n');
  expect((await ace('review')).stdout).toContain('proposed by an agent, from 1 run');
});

it('takes a scope with a slash in a part as a JSON array', async () => {
  const { ace, json } = cliIn();
  await ace('add', 'Be brief.', '--scope', '["acme","a/b"]');
  expect(await json('show', '--scope', '["acme","a/b"]')).toMatchObject({ bullets: [{ scope: ['acme', 'a/b'] }] });
  for (const scope of ['[acme]', '[1]', '[""]']) expect((await ace('show', '--scope', scope)).code).toBe(2);
});

describe('editing', () => {
  it('adds, edits, retires and restores, and shows and finds the result', async () => {
    const { ace, json } = cliIn();
    await ace('add', 'Refunds need a manager.', '--section', 'Refunds', '--locked');
    await ace('add', 'Be brief.');
    expect((await ace('edit', 'refunds-00001', 'Refunds need a receipt.', '--no-locked')).stdout).toContain(
      'refunds-00001 rewritten, unlocked',
    );
    await ace('retire', 'general-00002', '--reason', 'Too curt.');
    expect(await json('show')).toMatchObject({
      revision: 4,
      bullets: [{ content: 'Refunds need a receipt.', locked: false }],
    });
    expect((await ace('show', '--include-retired')).stdout).toContain(
      "general-00002  (0 helpful, 0 harmful, a person's, retired)",
    );
    await ace('restore', 'general-00002');
    expect((await ace('render')).stdout).toContain('## General\n- Be brief.');
    expect(await json('search', 'a', 'receipt')).toMatchObject({ bullets: [{ id: 'refunds-00001' }] });
  });

  it.each([
    [['edit', 'tips-00009', 'Text.'], 1, 'Cannot edit tips-00009: no lesson has this id'],
    [['edit', 'general-00001'], 2, 'Give the new text'],
    [['add', 'be brief'], 1, 'duplicate of general-00001'],
    [['add', ' '], 1, 'must not be empty'],
    [['retire', 'general-00001', 'tips-00009'], 1, 'Cannot retire tips-00009'],
    [['restore', 'general-00001'], 1, 'is not retired'],
    [['why', 'tips-00009'], 1, 'has the id tips-00009'],
    [['diff', '7'], 1, 'no revision 7. They run from 0 to 1'],
    [['rollback', '7'], 1, 'They run from 0 to 1'],
    [['rollback', 'last'], 2, 'whole number'],
    [['conflicts', '--keep', 'general-00001'], 2, 'both lessons'],
    [['export', '--name', 'typo'], 1, '"typo" has no lessons'],
    [['show', '--store', 'typo.db'], 1, 'no store at'],
  ])('fails with the cause: %j', async (args, code, message) => {
    const { ace } = cliIn();
    await ace('add', 'Be brief.');
    expect(await ace(...args)).toMatchObject({ code, stderr: expect.stringContaining(message) });
  });

  it('lets no escape sequence or forged line through', async () => {
    const { ace } = cliIn();
    await ace('add', 'Hello\u001b[2J\u009b\nRevision 99', '--section', 'A\u001b]0;x\u0007\nRevision 99');
    for (const args of [
      ['show'],
      ['history'],
      ['diff'],
      ['why', 'revision-00001'],
      ['search', 'hello'],
      ['export'],
      ['export', '--format', 'markdown'],
    ]) {
      const { stdout } = await ace(...args);
      expect(stdout).toContain('Hello');
      expect(stdout).not.toMatch(/[^\P{Cc}\n]|^Revision 99/mu);
    }
  });

  it('lists conflicts and settles them', async () => {
    const { ace, json } = cliIn();
    await ace('add', 'Returns close after 45 days.');
    expect((await ace('add', 'Returns close after 60 days.')).stdout).toContain('may conflict with general-00001');
    const advice = /ace (conflicts --keep .*)/.exec((await ace('conflicts')).stdout)?.[1] ?? '';
    expect((await ace(...advice.split(' '))).stdout).toContain('conflict settled');
    expect(await json('conflicts')).toEqual({ conflicts: [] });
  });
});

describe('limits', () => {
  it('never prunes to the default a playbook that is kept under a larger limit', async () => {
    const { ace, json } = cliIn({ 'rules.md': longList(40) });
    await ace('import', 'rules.md');
    const commands = [
      ['add', 'Be brief.'],
      ['edit', 'general-00001', '--locked'],
      ['retire', 'general-00002'],
      ['restore', 'general-00002'],
      ['refine'],
      ['rollback', '1'],
    ];
    for (const args of commands) expect((await ace(...args)).code).toBe(0);
    expect(await json('show')).toMatchObject({ bullets: { length: 40 } });
  });

  it("says when a person's bullets keep the playbook over the limit", async () => {
    const { ace } = cliIn({});
    await ace('add', 'Greet the customer by name, and ask for the order number before you look anything up.');
    expect((await ace('refine', '--max-playbook-tokens', '20')).stderr).toContain('over the limit of 20');
    expect((await ace('refine')).stderr).not.toContain('over the limit');
  });

  it("prunes to the config's limit, and says so", async () => {
    const bullets = [{ content: 'Greet the customer by name.', origin: 'learned' }];
    const { ace } = cliIn({
      'ace.config.ts': 'export default { maxPlaybookTokens: 24 };',
      'learned.json': JSON.stringify({ formatVersion: 1, bullets }),
    });
    await ace('import', 'learned.json');
    expect((await ace('add', 'Sign off with your team.')).stdout).toContain(
      'general-00001 retired (pruned to fit the limits)',
    );
    expect((await ace('why', 'general-00002')).stdout).toContain("It is a person's");
    expect((await ace('why', 'general-00001')).stdout).not.toContain("a person's");
  });
});

describe('history', () => {
  it('logs, compares in both directions and rolls back', async () => {
    const { ace, json } = cliIn();
    await ace('add', 'Be brief.');
    await ace('add', 'Sign off.');
    await ace('edit', 'general-00001', 'Be very brief.');
    await ace('retire', 'general-00002');
    const diff = async (...args: string[]): Promise<string[]> =>
      (await json<{ bullets: { type: string; id: string }[] }>('diff', ...args)).bullets.map(
        ({ type, id }) => `${type} ${id}`,
      );

    expect(await json('history', '--limit', '2')).toMatchObject({ revisions: [{ revision: 4 }, { revision: 3 }] });
    expect(await diff()).toEqual(['removed general-00002']);
    expect(await diff('1')).toEqual(['changed general-00001']);
    expect(await diff('0', '2')).toEqual(['added general-00001', 'added general-00002']);
    expect(await diff('4', '3')).toEqual(['added general-00002']);
    expect((await ace('diff', '2', '3')).stdout).toContain('- Be brief.\n+ Be very brief.');
    expect(await json('rollback', '2')).toMatchObject({ revision: 5, changes: { length: 2 } });
    expect(await diff('2')).toEqual([]);
    expect((await ace('rollback', '2')).stdout).toContain('Nothing changed');
  });
});

describe('why', () => {
  const model = scriptedModel({
    reflector: () => ({ error_identification: 'It paid at once.', key_insight: 'Large refunds need approval.' }),
    curator: () => ({ operations: [{ type: 'add', content: 'Ask a manager first.', lessons: [1] }] }),
  });
  const run = { input: 'Refund my sofa.', output: 'Done.', feedback: { score: 0, comment: 'Needs a manager.' } };

  it('gives the run, feedback, reflection, changes and votes, also from a scope below', async () => {
    const { ace, cwd } = cliIn();
    const app = appIn(cwd, { model });
    await app.learn([run]);
    await app.playbook(['acme']).apply([
      { type: 'vote', id: 'general-00001', vote: 'harmful', voter: 'qa', note: 'Too slow.' },
      { type: 'retire', id: 'general-00001' },
    ]);
    const { stdout } = await ace('why', 'general-00001', '--scope', 'acme');
    for (const text of [
      'Learned',
      'Refund my sofa.',
      'score 0',
      'Needs a manager.',
      'It paid at once.',
      'need approval.',
      'Revision 1 (learned',
      'Revision 1 of acme',
      'harmful, by qa: Too slow.',
    ]) {
      expect(stdout).toContain(text);
    }
  });

  it('says that a run has expired', async () => {
    const { ace, cwd } = cliIn();
    await appIn(cwd, { model, retention: 30 * 86_400_000 }).learn([run]);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 40 * 86_400_000 });
    onTestFinished(() => void vi.useRealTimers());
    await appIn(cwd, { model }).flush();
    expect((await ace('why', 'general-00001')).stdout).toMatch(/Run \S+ has expired/);
  });
});

it.each(
  'show search add edit retire restore render history diff rollback why conflicts refine import export'.split(' '),
)('ace %s has --json and an example in its help', async (name) =>
  expect((await cliIn().ace(name, '--help')).stdout).toMatch(new RegExp(`--json.*Examples?:\n  ace ${name}`, 's')),
);
