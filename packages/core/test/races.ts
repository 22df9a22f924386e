import { describe, expect, it, onTestFinished } from 'vitest';
import { type Bullet, type Conflict, createAce, type Playbook, type Proposal, type Store } from '../src/index.ts';

const returns = (days: number): string => `Customers may return goods within ${days} days of delivery.`;

/** What both senders have on their screens. */
interface Seen {
  revision: number;
  lesson: Bullet;
  other: Bullet;
  retired: Bullet;
  conflict: Conflict;
  proposal: Proposal;
}

type Decide = (playbook: Playbook, seen: Seen, by: string) => Promise<unknown>;

const decisions = {
  approve: (playbook, { proposal: { id, seen } }, by) => playbook.approve(id, { seen, by }),
  reword: (playbook, { proposal: { id, seen } }, by) => playbook.approve(id, { seen, by, content: `Ask ${by}.` }),
  reject: (playbook, { proposal: { id, seen } }, by) => playbook.reject(id, { seen, by }),
  edit: (playbook, { lesson: { id, seen } }, by) =>
    playbook.apply([{ type: 'update', id, content: `Greet as ${by} does.` }], { seen, by }),
  lock: (playbook, { lesson: { id, seen } }, by) =>
    playbook.apply([{ type: 'update', id, locked: true }], { seen, by }),
  retire: (playbook, { lesson: { id, seen } }, by) => playbook.apply([{ type: 'retire', id }], { seen, by }),
  restore: (playbook, { retired: { id, seen } }, by) => playbook.apply([{ type: 'restore', id }], { seen, by }),
  combine: (playbook, { lesson, other }, by) =>
    playbook.apply([{ type: 'combine', ids: [lesson.id, other.id], content: 'Greet, and sign off.' }], {
      seen: [lesson.seen, other.seen],
      by,
    }),
  keepOlder: (playbook, { conflict: { newer, seen } }, by) =>
    playbook.apply([{ type: 'retire', id: newer.id }], { seen, by }),
  keepNewer: (playbook, { conflict: { older, seen } }, by) =>
    playbook.apply([{ type: 'retire', id: older.id }], { seen, by }),
  keepBoth: (playbook, { conflict: { older, newer, seen } }, by) =>
    playbook.apply([{ type: 'keep', ids: [older.id, newer.id] }], { seen, by }),
  rollback: (playbook, { revision }, by) => playbook.rollback(1, { seen: revision, by }),
  undo: (playbook, _, by) => playbook.undo(2, { by }),
} satisfies Record<string, Decide>;

const races: [winner: keyof typeof decisions, loser: keyof typeof decisions, told: RegExp][] = [
  ['reject', 'approve', /was rejected by Ann/],
  ['reject', 'reword', /was rejected by Ann/],
  ['reject', 'reject', /was rejected by Ann/],
  ['approve', 'reject', /was approved by Ann/],
  ['reword', 'approve', /was approved with edits by Ann/],
  ['edit', 'edit', /was reworded .* revision 3 by Ann/],
  ['lock', 'edit', /was locked/],
  ['edit', 'retire', /was reworded/],
  ['retire', 'lock', /was retired/],
  ['restore', 'restore', /was restored/],
  ['edit', 'combine', /was reworded/],
  ['keepOlder', 'keepNewer', /was retired/],
  ['keepBoth', 'keepOlder', /settled by keeping both/],
  ['keepNewer', 'keepBoth', /was retired/],
  ['edit', 'rollback', /now at revision 3 by Ann/],
  ['rollback', 'rollback', /now at revision 3 by Ann/],
  ['undo', 'undo', /already been undone, in revision 3 by Ann/],
];

/** Two processes on one store. The second's commit is held back, after all its reads, until the first has committed. */
export function decisionRaces(openStore: () => Store): void {
  async function setUp(): Promise<{
    first: Playbook;
    second: Playbook;
    seen: Seen;
    beforeCommit(work: () => Promise<unknown>): void;
  }> {
    const store = openStore();
    let waiting: (() => Promise<unknown>) | undefined;
    const commit: Store['commit'] = async (...given) => {
      const work = waiting;
      waiting = undefined;
      await work?.();
      return store.commit(...given);
    };
    const late = new Proxy(store, {
      get: (_, name: keyof Store) => (name === 'commit' ? commit : (Object(store[name]).bind?.(store) ?? store[name])),
    });
    const [first, second] = [store, late].map((each) => {
      const ace = createAce({ name: 'support', store: each, learning: 'external', review: 'all', deadlineMs: 30_000 });
      onTestFinished(() => ace.close());
      return ace.playbook(['acme']);
    }) as [Playbook, Playbook];
    const { applied } = await first.apply([
      { type: 'add', content: 'Greet by name.', metadata: { zone: 1, at: 2 } },
      ...['Sign off politely.', 'Use emoji.', returns(30), returns(60)].map((content) => ({
        type: 'add' as const,
        content,
      })),
    ]);
    await first.apply([{ type: 'retire', id: applied[2]?.id as string }]);
    await first.propose({ content: 'Refunds over $500 need a manager.' });
    const { revision, bullets } = await second.get({ includeRetired: true });
    const [[lesson, other, retired], [conflict], [proposal]] = [
      bullets,
      await second.conflicts(),
      await second.proposals(),
    ];
    return {
      ...{ first, second, seen: { revision, lesson, other, retired, conflict, proposal } as Seen },
      beforeCommit(work) {
        waiting = work;
      },
    };
  }

  const stateOf = (playbook: Playbook): Promise<unknown> =>
    Promise.all([playbook.get({ includeRetired: true }), playbook.proposals({ includeRejected: true })]);

  describe('two people who decide at once', () => {
    it.each(races)('%s wins, and %s is told so', async (winner, loser, told) => {
      const { first, second, seen, beforeCommit } = await setUp();
      let won: unknown;
      beforeCommit(async () => {
        await decisions[winner](first, seen, 'Ann');
        won = await stateOf(first);
      });
      await expect(decisions[loser](second, seen, 'Bob')).rejects.toMatchObject({
        code: expect.stringMatching(/^stale-/),
        message: expect.stringMatching(told),
      });
      expect(await stateOf(second)).toEqual(won);
    });

    it('lets a decision through past a vote and another lesson', async () => {
      const { first, second, seen, beforeCommit } = await setUp();
      for (const name of ['edit', 'keepBoth', 'approve'] as const) {
        beforeCommit(() =>
          first.apply([
            ...[seen.lesson, seen.conflict.newer].map(({ id }) => ({
              type: 'vote' as const,
              id,
              vote: 'helpful' as const,
            })),
            { type: 'add', content: `Mention ${name}.` },
          ]),
        );
        await decisions[name](second, seen, 'Bob');
      }
      expect((await first.history({ after: 2 })).map(({ by }) => by).join()).toBe(',Bob,,Bob,,Bob');
    });

    it('puts a rejected proposal live only for a caller who has seen it rejected', async () => {
      const { first, second, seen, beforeCommit } = await setUp();
      const { id } = seen.proposal;
      beforeCommit(() => first.reject(id));
      await expect(second.approve(id)).rejects.toMatchObject({ code: 'stale-proposal' });
      const [rejected] = await second.proposals({ id, includeRejected: true });
      expect((await second.approve(id, { seen: rejected?.seen })).applied).toHaveLength(1);
    });
  });
}
