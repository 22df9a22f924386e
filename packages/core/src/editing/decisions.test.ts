import { describe, expect, it, onTestFinished } from 'vitest';
import { decisionRaces } from '../../test/races.ts';
import { addAll, contentsOf } from '../../test/setup.ts';
import { type Ace, type AceOptions, createAce, memoryStore, type Proposal } from '../index.ts';

decisionRaces(memoryStore);

function open(options: Partial<AceOptions> = {}): Ace {
  const ace = createAce({ name: 'support', store: memoryStore(), learning: 'external', ...options });
  onTestFinished(() => ace.close());
  return ace;
}

const returns = (days: number): string => `Customers may return goods within ${days} days of delivery.`;

describe('a proposal', () => {
  async function taughtTwice(): Promise<{ ace: Ace; before: Proposal }> {
    const ace = open({ minSupport: 3 });
    const lesson = { content: 'Ask for the order number first.' };
    await ace.playbook().propose({ ...lesson, userId: 'ann', errorPattern: 'Guessing.' });
    const [before] = await ace.playbook().proposals();
    await ace.playbook().propose({ ...lesson, userId: 'bob', errorPattern: 'Not asking.' });
    return { ace, before: before as Proposal };
  }

  it('can be approved though more users have taught it meanwhile', async () => {
    const { ace, before } = await taughtTwice();
    expect((await ace.playbook().approve(before.id, { seen: before.seen })).applied).toHaveLength(1);
  });

  it('is refused once its wording has changed', async () => {
    const { ace, before } = await taughtTwice();
    await ace.forget({ userId: 'ann' });
    for (const decide of ['approve', 'reject'] as const) {
      await expect(ace.playbook()[decide](before.id, { seen: before.seen })).rejects.toThrow(/wording .* changed/);
    }
  });

  it("goes live in one user's words, if those are what was seen", async () => {
    const { ace } = await taughtTwice();
    const [{ id, seen }] = (await ace.playbook().proposals({ userId: 'bob' })) as [Proposal];
    await ace.playbook().approve(id, { seen });
    expect((await ace.playbook().get()).bullets).toMatchObject([{ metadata: { errorPattern: 'Not asking.' } }]);
  });

  it('leaves in the history who approved it, and whether with edits', async () => {
    const playbook = open({ review: 'all' }).playbook();
    for (const [content, edit] of [
      ['Be brief.', {}],
      ['Greet by name.', { content: 'Greet by name.' }],
      ['Sign off.', { section: 'Tone' }],
      ['Use emoji.', { content: 'Smile.' }],
    ] as const) {
      const { proposed } = await playbook.propose({ content });
      await playbook.approve(proposed[0]?.id as string, { ...edit, by: 'Ann' });
    }
    expect((await playbook.history()).map(({ approval, by }) => `${approval} ${by}`)).toEqual([
      'as-proposed Ann',
      'as-proposed Ann',
      'edited Ann',
      'edited Ann',
    ]);
  });
});

it('refuses a `seen` that is none, so that a slip cannot turn the check off', async () => {
  const playbook = open().playbook();
  for (const seen of ['', 'general-00001', 'waiting.1']) {
    await expect(playbook.apply([], { seen })).rejects.toMatchObject({ code: 'invalid-input' });
    await expect(playbook.reject('p-1', { seen })).rejects.toMatchObject({ code: 'invalid-input' });
  }
});

it('names nobody of a scope above to a tenant who is refused', async () => {
  const ace = open();
  const [id = ''] = await addAll(ace.playbook(), 'Be brief.');
  const [lesson] = await ace.playbook(['acme']).search('');
  await ace.playbook().apply([{ type: 'update', id, content: 'Be thorough.' }], { by: 'Ann' });
  await expect(ace.playbook(['acme']).apply([{ type: 'retire', id }], { seen: lesson?.seen })).rejects.toThrow(
    /was reworded after you saw it, so your change was not made\.$/,
  );
});

it('lists the conflicts below a scope, and none beside it', async () => {
  const ace = open();
  for (const scope of [['acme', 'billing'], ['globex']]) await addAll(ace.playbook(scope), returns(30), returns(60));
  const scopesUnder = async (scope: string[]): Promise<unknown> =>
    (await ace.playbook(scope).conflicts({ includeBelow: true })).map((conflict) => conflict.scope.join('/'));
  expect([await scopesUnder([]), await scopesUnder(['acme'])]).toEqual([['acme/billing', 'globex'], ['acme/billing']]);
  expect(await ace.playbook().conflicts()).toEqual([]);
});

describe('undo', () => {
  it('takes back one revision and leaves the later ones, and can itself be undone', async () => {
    const playbook = open().playbook();
    const [id = ''] = await addAll(playbook, 'Be brief.');
    await playbook.apply([
      { type: 'update', id, content: 'Be curt.' },
      { type: 'add', content: 'Use emoji.' },
    ]);
    await playbook.apply([{ type: 'add', content: 'Never share passwords.', locked: true }]);
    await playbook.undo(2, { by: 'Ann' });
    expect(await contentsOf(playbook)).toEqual(['Be brief.', 'Never share passwords.']);
    expect(await playbook.history({ after: 3 })).toMatchObject([{ source: 'rollback', undid: 2, by: 'Ann' }]);
    await playbook.undo(4);
    expect(await contentsOf(playbook)).toEqual(['Be curt.', 'Use emoji.', 'Never share passwords.']);
  });

  it('names the revision that stands on it, and works once that is undone', async () => {
    const playbook = open().playbook();
    const [old = ''] = await addAll(playbook, 'Be brief.');
    const [id = ''] = await addAll(playbook, 'Use short words.');
    await playbook.apply([{ type: 'retire', id: old, supersededBy: id }]);
    await playbook.apply([{ type: 'update', id, locked: true }], { by: 'Ann' });
    await expect(playbook.undo(2)).rejects.toThrow(`revision 4 by Ann changed the lesson ${id} again`);
    await playbook.undo(4);
    await expect(playbook.undo(2)).rejects.toThrow(`revision 3 retired another lesson in favour of ${id}`);
    await playbook.undo(3);
    await playbook.undo(2);
    expect(await contentsOf(playbook)).toEqual(['Be brief.']);
  });

  it('makes no second copy of a lesson', async () => {
    const playbook = open().playbook();
    const [id = ''] = await addAll(playbook, 'Be brief.');
    await playbook.apply([{ type: 'update', id, content: 'Use emoji.' }]);
    await addAll(playbook, 'Be brief.');
    await expect(playbook.undo(2)).rejects.toThrow(/would then say the same/);
  });

  it("reopens a conflict, and brings back what a tenant had retired of the root's", async () => {
    const ace = open();
    const [id = ''] = await addAll(ace.playbook(), 'Be brief.');
    const playbook = ace.playbook(['acme']);
    const ids = await addAll(playbook, returns(30), returns(60));
    await playbook.apply([{ type: 'keep', ids }]);
    await playbook.apply([{ type: 'retire', id }]);
    await playbook.undo(2);
    await playbook.undo(3);
    expect(await playbook.conflicts()).toHaveLength(1);
    expect(await playbook.render()).toContain('Be brief.');
  });

  it('brings back nothing that was forgotten', async () => {
    const ace = open({ minSupport: 1 });
    await ace.playbook().propose({ content: 'Use emoji.', userId: 'ann' });
    await ace.forget({ userId: 'ann' });
    await expect(ace.playbook().undo(2)).rejects.toThrow(/cannot be undone/);
    await expect(ace.playbook().undo(1)).rejects.toThrow(/nothing to undo/);
    for (const revision of [0, 3, 1.5]) await expect(ace.playbook().undo(revision)).rejects.toThrow(/from 1 to 2/);
  });
});
