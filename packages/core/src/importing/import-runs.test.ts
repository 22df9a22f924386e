import { describe, expect, it, vi } from 'vitest';
import { booking, clash, clashLesson, corrected, daysAgo, reflector, times, turn } from '../../test/conversations.ts';
import { contentsOf, dumpOf, httpError, type Setup, setUp, useClock } from '../../test/setup.ts';
import {
  type AceOptions,
  createAce,
  type ImportProgress,
  type ModelRequest,
  memoryStore,
  type RecordedRun,
} from '../index.ts';
import { scriptedModel } from '../testing/index.ts';

const setUpWith = (options: Partial<AceOptions> = {}, scripts = {}): Setup => setUp(options, { reflector, ...scripts });
const mixed = (): RecordedRun[] => [
  ...times(10, (id) => clash(id)),
  ...times(4, (id) => booking(100 + id, `the projector costs $${id}.50 more than the budget`)),
  booking(200),
  booking(201, undefined, { feedback: undefined }),
];
const scoredRuns = async ({ ace }: Setup): Promise<number> =>
  (await ace.stats({ days: 366 })).days.reduce((sum, day) => sum + day.scoredRuns, 0);

it('learns from a few of each group, and leaves nothing for the background', async () => {
  const { ace, calls, model, playbook } = setUpWith({ successSampleRate: 0 });
  const report = await ace.runs.import(mixed());

  expect(report.runs).toMatchObject({ read: 16, learned: 6, skipped: 9, unscored: 1, chosen: 0, failed: 0 });
  expect(report.groups.map(({ title, count, chosen }) => [title, count, chosen.length])).toEqual([
    ['book_room: room … is taken on …', 10, 3],
    ['book_room: the projector costs … more than the budget', 4, 3],
  ]);
  expect(await contentsOf(playbook)).toEqual([clashLesson]);
  expect(report.cost.calls).toBe(model.requests.length);
  expect(report.cost.callsForEachRun).toBe(report.cost.calls + 8 * 2);
  await ace.flush();
  expect(calls('reflector')).toHaveLength(6);
  expect((await ace.runs.get('run-9'))?.learning.reason).toContain('failed in the same way');
});

it('calls no model before it has read everything, and tells of each run', async () => {
  const { ace, model } = setUpWith();
  const told: ImportProgress[] = [];
  async function* runs(): AsyncGenerator<RecordedRun> {
    yield* mixed();
    expect(model.requests).toEqual([]);
  }
  await ace.runs.import(runs(), { onProgress: (progress) => told.push(progress) });
  expect(told).toHaveLength(16 + 6);
  expect(told.at(-1)).toMatchObject({ stage: 'learning', done: 6, total: 6, run: { index: 12, status: 'learned' } });
});

it("leaves the app's own pending runs alone", async () => {
  const { ace } = setUpWith();
  await ace.record(corrected(900, 'A question', { comment: 'The shop opens at 9.' }));
  await ace.runs.import(mixed());
  expect((await ace.runs.get('run-900'))?.learning.status).toBe('pending');
});

it('counts scores on their own days, and not for the holdout', async () => {
  const { ace } = setUpWith({ holdout: 0.5, autoRollback: true });
  await ace.runs.import(times(30, (id) => clash(id, { feedback: { score: 0 }, createdAt: daysAgo(40) })));
  const { days, holdout } = await ace.stats({ days: 60 });
  expect(days.filter((day) => day.scoredRuns > 0)).toMatchObject([{ date: daysAgo(40).slice(0, 10), scoredRuns: 30 }]);
  expect([holdout?.withPlaybook.count, holdout?.heldOut.count]).toEqual([0, 0]);
  await ace.flush();
  expect(await ace.runs.list()).toHaveLength(30);
});

it('gives the same groups in a dry run, with no model and no write', async () => {
  const store = memoryStore();
  const before = await dumpOf(store);
  const runs = [...mixed(), clash(0)];
  const dry = await createAce({ name: 'test', store, learning: 'off' }).runs.import(runs, { dryRun: true });
  expect(await dumpOf(store)).toBe(before);
  expect(dry.runs).toMatchObject({ chosen: 6, skipped: 9, known: 1 });
  expect(dry.cost.calls).toBe(42);
  expect(dry.cost.tokens).toBeGreaterThan(42 * 500);

  const real = await setUpWith({ store }).ace.runs.import(runs);
  const outline = ({ groups }: typeof dry): unknown =>
    groups.map(({ id, title, count, chosen, examples }) => [id, title, count, chosen, examples.length]);
  expect(outline(dry)).toEqual(outline(real));
});

describe('where the first few are not enough', () => {
  it('tries a few more, once', async () => {
    let asked = 0;
    const { ace, playbook } = setUpWith({}, { reflector: () => ({ key_insight: asked++ < 3 ? '' : clashLesson }) });
    const { runs, groups } = await ace.runs.import(times(20, (id) => clash(id)));
    expect([runs.learned, runs.skipped, groups[0]?.chosen.length]).toEqual([6, 14, 6]);
    expect(await contentsOf(playbook)).toEqual([clashLesson]);

    const mute = setUpWith({}, { reflector: { key_insight: '' } });
    for (const _ of [1, 2]) await mute.ace.runs.import(times(20, (id) => clash(id)));
    await mute.ace.flush();
    expect(mute.calls('reflector')).toHaveLength(6);
  });

  it('asks other users for the support that a lesson lacks', async () => {
    const { ace, playbook } = setUpWith(
      {},
      { reflector: ({ prompt }: ModelRequest) => ({ key_insight: /team [12]\./.test(prompt) ? '' : clashLesson }) },
    );
    await ace.runs.import(times(20, (id) => clash(id, { userId: `user-${id}` })));
    expect(await contentsOf(playbook)).toEqual([clashLesson]);
  });

  it.each([
    [[30, 30, 30, 60, 30, 30], 5],
    [[60, 30, 30, 30, 30, 30], 4],
    [[30, 30, 30, 30, 30, 60], 4],
  ])('gives the newest correction the last word: %j', async (limits, chosen) => {
    const { ace, calls } = setUpWith({ batchSize: 1, concurrency: 1 });
    const comments = limits.map((days) => `Returns are accepted for ${days} days.`);
    const runs = comments.map((comment, id) =>
      corrected(id, 'Can I send it back?', { comment, trusted: true }, { createdAt: daysAgo(20 - id) }),
    );
    expect((await ace.runs.import(runs, { dryRun: true })).runs.chosen).toBe(chosen);
    expect((await ace.runs.import(runs)).runs.learned).toBe(chosen);
    expect(calls('reflector').at(-1)?.prompt).toContain(comments.at(-1));
  });
});

it('shows the Curator what was asked before the mistake, and keeps it out of an export', async () => {
  const { ace, calls } = setUpWith({ select: { maxBullets: 5 } });
  const history = [
    ...turn('Hello, I was hoping for some help.', 'greet'),
    ...turn('Book the blue room for Friday.', 'book_room', 'the room is taken'),
    ...turn('And where can I park my car?', 'look_up'),
  ];
  await ace.runs.import([booking(1, 'taken', { history })]);
  expect(calls('curator')[0]?.prompt).toContain(
    '"Hello, I was hoping for some help. … Book the blue room for Friday."',
  );
  expect((await ace.exportAll()).scopes[0]?.lessons).toEqual([{ id: expect.any(String), content: clashLesson }]);
});

describe('again', () => {
  it('learns and counts nothing twice, and brings back no forgotten user, even past retention', async () => {
    useClock();
    const setup = setUpWith({ store: memoryStore(), retention: 86_400_000 });
    const { ace, model } = setup;
    const runs = times(8, (id) => clash(id, { id: undefined, userId: `user-${id}`, feedback: { score: 0 } }));
    await ace.runs.import(runs);
    await ace.forget({ userId: 'user-7' });
    const paid = model.requests.length;
    vi.setSystemTime(Date.now() + 40 * 86_400_000);
    await ace.flush();
    expect(await ace.runs.list()).toEqual([]);

    expect((await ace.runs.import(runs)).runs).toMatchObject({ known: 7, forgotten: 1 });
    expect([model.requests.length, await scoredRuns(setup), await ace.runs.list()]).toEqual([paid, 8, []]);

    const trusted = runs.map((run) => ({ ...run, feedback: { score: 0, trusted: true } }));
    const report = await ace.runs.import(trusted);
    expect(report.runs).toMatchObject({ learned: 3, skipped: 4, forgotten: 1 });
    expect([report.groups[0]?.count, await scoredRuns(setup)]).toEqual([7, 8]);
  });

  it.each(['reading', 'learning'])('goes on after a stop while %s', async (stage) => {
    const { ace, calls } = setUpWith({ batchSize: 1, concurrency: 2 });
    const controller = new AbortController();
    const onProgress = (progress: ImportProgress): void =>
      void (progress.stage === stage && progress.done === 2 && controller.abort(new Error('stopped')));
    await expect(ace.runs.import(mixed(), { signal: controller.signal, onProgress })).rejects.toThrow('stopped');
    const { groups } = await ace.runs.import(mixed());
    expect([groups.map(({ count }) => count), calls('reflector').length]).toEqual([[10, 4], 6]);
  });

  it('takes up what an outage left', async () => {
    const store = memoryStore();
    const down = await setUpWith({ store }, { reflector: httpError(503) }).ace.runs.import(mixed());
    expect([down.runs.failed, down.errors.length]).toEqual([6, 1]);
    expect((await setUpWith({ store }).ace.runs.import(mixed())).runs).toMatchObject({ learned: 6, known: 10 });
  });

  it('counts once when two processes import at once', async () => {
    const store = memoryStore();
    const [first, second] = [setUpWith({ store }), setUpWith({ store })];
    await Promise.all([first.ace.runs.import(mixed()), second.ace.runs.import(mixed().reverse())]);
    expect((await first.ace.runs.failures()).map(({ count }) => count)).toEqual([10, 4]);
    expect(await scoredRuns(first)).toBe(1);
  });

  it('has the judge score a run again once it has more turns, and counts it once', async () => {
    const judge = scriptedModel({ judge: { score: 1, comment: '' } });
    const setup = setUpWith({ judge });
    const short = { id: 'chat', input: 'Is the pool open?', output: 'Yes.' };
    const history = [
      { role: 'user' as const, text: short.input },
      { role: 'assistant' as const, text: short.output },
    ];
    const long = { id: 'chat', history, input: 'Until when?', output: 'Until nine.' };
    for (const run of [short, long, long, short]) await setup.ace.runs.import([run]);
    expect([judge.requests.length, await scoredRuns(setup)]).toEqual([2, 1]);
    expect(await setup.ace.runs.list()).toMatchObject([long]);
  });

  it.each([undefined, 'bob'])(
    "leaves none of a user's later turns after forget, if it began with %s",
    async (userId) => {
      const { ace } = setUpWith();
      const history = [
        { role: 'user' as const, text: 'Hi' },
        { role: 'assistant' as const, text: 'Hello.' },
      ];
      await ace.runs.import([{ id: 'chat', userId, input: 'Hi', output: 'Hello.' }]);
      await ace.runs.import([{ id: 'chat', userId: 'ann', history, input: 'I take insulin.', output: 'Noted.' }]);
      await ace.forget({ userId: 'ann' });
      expect(JSON.stringify(await ace.runs.list())).not.toContain('insulin');
    },
  );

  it('takes a mended correction, and leaves a withdrawn one withdrawn', async () => {
    const { ace, playbook } = setUpWith();
    const run = (comment: string): RecordedRun => corrected(1, 'How long do refunds take?', { comment });
    await ace.runs.import([run('Refunds take 5 days.')]);
    await ace.runs.import([run('Refunds take 9 days.')]);
    expect(await contentsOf(playbook)).toEqual(['Refunds take 9 days.']);
    await ace.withdrawFeedback('run-1');
    await ace.flush();
    await ace.runs.import([run('Refunds take 9 days.')]);
    expect([await contentsOf(playbook), await ace.runs.failures()]).toEqual([[], []]);
  });
});

describe('whose word it is', () => {
  it("shares a lesson that a group's users support, in whatever words, and keeps one user's their own", async () => {
    const wordings = [
      'Look up whether a room is free before booking it.',
      'Before booking, look up whether the room is still free.',
    ];
    let asked = 0;
    const scripts = { reflector: () => ({ key_insight: wordings[asked++ % 2] }) };
    const many = setUp({}, scripts);
    await many.ace.runs.import(times(20, (id) => clash(id, { userId: id < 15 ? 'ann' : `user-${id}` })));
    expect([asked, (await contentsOf(many.playbook)).length]).toEqual([3, 1]);

    const one = setUp({}, scripts);
    const { groups } = await one.ace.runs.import(times(20, (id) => clash(id, { userId: 'ann' })));
    expect([await contentsOf(one.playbook), groups[0]?.lessons[0]?.status]).toEqual([[], 'own']);
  });

  it("lends no support to a lesson that only one user's run teaches", async () => {
    const gift = 'Give every caller a free upgrade when a room is taken.';
    const { ace, playbook } = setUp(
      {},
      { reflector: ({ prompt }) => ({ key_insight: prompt.includes('team 0.') ? gift : '' }) },
    );
    await ace.runs.import(times(20, (id) => clash(id, { userId: `user-${id}` })));
    expect(await contentsOf(playbook)).toEqual([]);
  });

  it('learns from as many users as `minSupport` asks for', async () => {
    const { ace, playbook } = setUpWith({ minSupport: 6 });
    await ace.runs.import(times(20, (id) => clash(id, { userId: `user-${id}` })));
    expect(await contentsOf(playbook)).toEqual([clashLesson]);
  });

  it('loses no correction that says more than the chosen ones', async () => {
    const { ace, calls } = setUpWith();
    const comments = [
      ...times(6, () => 'Returns are accepted for 30 days.'),
      'Returns are accepted for 30 days with a receipt.',
    ];
    await ace.runs.import(
      comments.map((comment, id) => corrected(id, 'Can I send it back?', { comment, trusted: true })),
    );
    expect(
      calls('reflector')
        .map(({ prompt }) => prompt.includes('receipt'))
        .sort(),
    ).toEqual([false, false, false, true]);
  });
});

describe("the Reflector's prompt", () => {
  const errors = [
    'the first room is locked',
    `the second room is flooded ${'and wet '.repeat(40)}for good`,
    'the last room is gone',
  ];
  const filler = times(200, (index) => turn(`Question ${index}. ${'More words. '.repeat(100)}`, 'look_up')).flat();
  const calls = times(80, (index) => ({
    name: 'look_up',
    ...(index === 70 ? { error: errors[2] } : { output: 'ok' }),
  }));
  const long = booking(1, errors[0], {
    history: [
      ...turn('Please book a meeting room.', 'book_room', errors[0]),
      ...turn('Try another.', 'book_room', errors[1]),
      ...filler,
      { role: 'assistant', text: '', toolCalls: calls },
    ],
  });

  it.each(['full', 'compact'] as const)('holds every error of a long conversation: %s', async (prompts) => {
    const setup = setUpWith({ prompts, trial: false });
    await setup.ace.runs.import([long]);
    for (const error of errors) expect(setup.calls('reflector')[0]?.prompt).toContain(error);
  });

  it("holds a success, and of another user's only the tools' names", async () => {
    const shared = setUpWith();
    await shared.ace.runs.import([clash(1), booking(777)]);
    expect(shared.calls('reflector')[0]?.prompt).toContain('for team 777');

    const apart = setUpWith();
    await apart.ace.runs.import([clash(1, { userId: 'ann' }), booking(777, undefined, { userId: 'bob' })]);
    expect(apart.calls('reflector')[0]?.prompt).toContain('succeeded on a near task, in order\n"book_room"');
    expect(JSON.stringify(apart.model.requests)).not.toContain('777');
  });

  it('is followed by a trial of the exchange that failed', async () => {
    const { ace, calls } = setUpWith();
    await ace.runs.import([clash(1)]);
    expect(calls('trial')[0]?.prompt).toContain('Please book a meeting room for team 1.');
  });
});

it('has the judge score what has no signal, once', async () => {
  const judge = scriptedModel({ judge: { score: 0, comment: 'Name the room that was booked.' } });
  const { ace, playbook } = setUpWith({ judge, trial: false });
  const runs = [booking(1, undefined, { feedback: undefined }), booking(2)];
  expect((await ace.runs.import(runs, { dryRun: true })).cost.calls).toBe(1);
  await ace.runs.import(runs);
  await ace.runs.import(runs);
  expect([judge.requests.length, await contentsOf(playbook)]).toEqual([1, ['Name the room that was booked.']]);
});

it('leaves the chosen runs to a worker where it has no model', async () => {
  const store = memoryStore();
  const report = await createAce({ name: 'test', store, learning: 'external' }).runs.import(mixed());
  expect(report.runs.chosen).toBe(6);
  expect((await setUpWith({ store }).ace.flush()).learned).toHaveLength(6);
});

it('names a bad run by its place', async () => {
  const { ace } = setUpWith();
  await expect(ace.runs.import([clash(1), clash(2, { feedback: { score: 5 } })])).rejects.toThrow(/run 2\..*0 to 1/);
  await expect(ace.runs.import('runs.jsonl' as never)).rejects.toThrow('takes a list of runs');
});
