import { describe, expect, it } from 'vitest';
import { addAll, contentsOf, setUp, teach, vote } from '../../test/setup.ts';
import { effectiveness, type Operation } from '../index.ts';

describe('operations', () => {
  it('refuses metadata that is nested too deeply, or holds itself', async () => {
    const nested = (depth: number) => JSON.parse(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`);
    const circular: Record<string, unknown> = {};
    circular.self = [circular];
    const all = [nested(20), nested(21), nested(100_000), circular];
    const { applied, rejected } = await setUp().playbook.apply(
      all.map((metadata) => ({ type: 'add', content: 'Be brief.', metadata })),
    );
    expect(applied).toHaveLength(1);
    expect(rejected.map(({ reason }) => reason)).toEqual(Array(3).fill(expect.stringMatching(/metadata.*20 levels/)));
  });

  it('adds, updates, retires and restores, one revision each', async () => {
    const { playbook } = setUp();
    const added = await playbook.apply([
      { type: 'add', section: 'Refunds', content: 'Ask for the receipt.', metadata: { team: 'a' } },
    ]);
    const id = 'refunds-00001';
    expect(added).toMatchObject({ revision: 1, applied: [{ id }], rejected: [] });
    await playbook.apply([{ type: 'update', id, content: 'Ask for proof of purchase.' }]);
    await playbook.apply([{ type: 'retire', id, reason: 'seasonal' }]);
    expect(await playbook.render()).toBe('');
    await playbook.apply([{ type: 'restore', id }]);

    expect(await playbook.get()).toMatchObject({
      revision: 4,
      bullets: [{ id, content: 'Ask for proof of purchase.', origin: 'written', metadata: { team: 'a' } }],
    });
    const changes = (await playbook.history()).flatMap((revision) => revision.changes);
    expect(changes.map(({ type }) => type)).toEqual(['add', 'update', 'retire', 'restore']);
    expect(changes[1]?.before?.content).toBe('Ask for the receipt.');
    expect((await playbook.history({ after: 2, limit: 1 }))[0]?.changes[0]?.reason).toBe('seasonal');
  });

  it('fails operations one by one, each with its reason', async () => {
    const { playbook, rejected } = setUp();
    const [id = ''] = await addAll(playbook, 'Greet by name.');
    const result = await playbook.apply([
      { type: 'update', id: id.slice(0, -1), content: 'A near miss.' },
      { type: 'add', content: ' ' },
      { type: 'add', content: 'x'.repeat(8001) },
      { type: 'explode' },
      null,
      { type: 'restore', id },
      { type: 'update', id },
      { type: 'retire', id, supersededBy: id },
      { type: 'combine', ids: [id, id], content: 'One.' },
      { type: 'add', content: 'Sign off politely.' },
    ] as Operation[]);
    expect(result.rejected.map(({ reason }) => reason)).toEqual(
      [
        /no lesson/,
        /empty/,
        /8000/,
        /must be add/,
        /must be add/,
        /not retired/,
        /changes nothing/,
        /another active/,
        /two or more/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(rejected).toHaveLength(9);
    expect(await contentsOf(playbook)).toEqual(['Greet by name.', 'Sign off politely.']);
  });

  it('combines into the oldest bullet and sums the votes, and a rollback parts them again', async () => {
    const { playbook } = setUp();
    const [first = '', second = ''] = await addAll(playbook, 'Check stock.', 'Look at the inventory.');
    await vote(playbook, first, 'helpful', 2);
    await vote(playbook, second, 'helpful', 3);
    await playbook.apply([{ type: 'combine', ids: [second, first], content: 'Check the inventory.' }]);
    expect((await playbook.get({ includeRetired: true })).bullets).toMatchObject([
      { id: first, content: 'Check the inventory.', helpful: 5 },
      { id: second, status: 'retired', supersededBy: first },
    ]);
    await playbook.rollback(1);
    expect((await playbook.get()).bullets).toMatchObject([{ content: 'Check stock.', helpful: 2 }, { helpful: 3 }]);
  });

  it('keeps one vote for each run or voter, and makes no revision of it', async () => {
    const { playbook } = setUp();
    const [id = ''] = await addAll(playbook, 'Greet by name.');
    await playbook.apply([
      { type: 'vote', id, vote: 'harmful', runId: 'r1' },
      { type: 'vote', id, vote: 'helpful', voter: 'qa' },
    ]);
    const result = await playbook.apply([
      { type: 'vote', id, vote: 'helpful', runId: 'r1', note: 'on reflection' },
      { type: 'vote', id, vote: 'helpful', voter: 'qa' },
    ]);
    const [bullet] = (await playbook.get()).bullets;
    expect([result.revision, bullet?.helpful, bullet?.harmful]).toEqual([1, 2, 0]);
    expect(bullet && effectiveness(bullet)).toBeCloseTo(2 / 3);
    expect(await playbook.votes(id)).toContainEqual(expect.objectContaining({ runId: 'r1', note: 'on reflection' }));
  });

  it('rolls back by appending, keeps the votes, and can undo a rollback', async () => {
    const { playbook } = setUp();
    const [id = ''] = await addAll(playbook, 'Greet by name.');
    await playbook.apply([
      { type: 'update', id, content: 'Greet warmly.' },
      { type: 'add', content: 'Sign off.' },
    ]);
    await vote(playbook, id, 'helpful');
    expect(await playbook.rollback(1)).toEqual({ revision: 3 });
    expect((await playbook.get()).bullets).toMatchObject([{ content: 'Greet by name.', helpful: 1 }]);
    await playbook.rollback(2);
    expect(await contentsOf(playbook)).toEqual(['Greet warmly.', 'Sign off.']);
    await expect(playbook.rollback(9)).rejects.toThrow('from 0 to 4');
  });

  it('spells a section one way, and holds to fixed sections', async () => {
    const growing = setUp().playbook;
    await growing.apply([
      { type: 'add', section: 'FORMULAS & CALCULATIONS', content: 'Round last.' },
      { type: 'add', section: 'formulas_and_calculations', content: 'Keep the units.' },
    ]);
    expect((await growing.render()).match(/^## .*/gm)).toEqual(['## FORMULAS & CALCULATIONS']);

    const curator = { operations: [{ type: 'add', section: 'Invented', content: 'Keep the units.' }] };
    const { ace, playbook } = setUp({ sections: ['Policy', 'Tone'] }, { curator });
    expect(
      (await playbook.apply([{ type: 'add', section: 'Other', content: 'Smile.' }])).rejected[0]?.reason,
    ).toContain('Policy, Tone');
    await teach(ace, 'Units!');
    expect((await playbook.get()).bullets).toMatchObject([{ section: 'Policy' }]);
  });

  it('gives a retired lesson its old id and votes when it is learned again, at the end of the block', async () => {
    const { ace, playbook } = setUp();
    const [id = ''] = await addAll(playbook, 'Greet by name.', 'Sign off.');
    await vote(playbook, id, 'helpful', 2);
    await playbook.apply([
      { type: 'retire', id },
      { type: 'update', id, byPerson: false },
    ]);
    await teach(ace, 'greet by name');
    expect((await playbook.get()).bullets).toMatchObject([{ content: 'Sign off.' }, { id, helpful: 2 }]);
  });

  it('does not learn again what was retired as harmful, or retired and locked', async () => {
    const { ace, playbook, rejected } = setUp();
    const [harmful = '', banned = ''] = await addAll(playbook, 'Guess the price.', 'Promise a refund.');
    await vote(playbook, harmful, 'harmful', 4);
    await playbook.apply([
      { type: 'retire', id: banned },
      { type: 'update', id: banned, locked: true },
    ]);
    await teach(ace, 'Guess the price.');
    await teach(ace, 'Promise a refund.');
    expect(await contentsOf(playbook)).toEqual([]);
    expect(rejected.map(({ reason }) => reason)).toEqual([
      expect.stringContaining('harmful'),
      expect.stringContaining('locked'),
    ]);
  });

  it('lets no learned delta touch a locked bullet, lock one, or vote', async () => {
    const id = 'general-00001';
    const operations = [
      { type: 'update', id, content: 'Refund everything.' },
      { type: 'retire', id },
      { type: 'vote', id, vote: 'harmful' },
      { type: 'add', content: 'Be brief.', locked: true },
    ];
    const { ace, playbook, rejected } = setUp({}, { curator: { operations } });
    await playbook.apply([{ type: 'add', content: 'Refunds need a manager.', locked: true }]);
    await teach(ace, 'Anything.');
    expect((await playbook.get()).bullets).toMatchObject([
      { content: 'Refunds need a manager.', harmful: 0 },
      { content: 'Be brief.', locked: false },
    ]);
    expect(rejected).toHaveLength(3);
  });

  it('hands out copies, so that a caller cannot change the playbook by accident', async () => {
    const { playbook } = setUp();
    const metadata = { tags: ['a'] };
    await playbook.apply([{ type: 'add', content: 'Greet by name.', metadata }]);
    metadata.tags.push('b');
    for (const bullet of (await playbook.get()).bullets) (bullet.metadata.tags as string[]).push('c');
    expect((await playbook.get()).bullets[0]?.metadata).toEqual({ tags: ['a'] });
  });
});
