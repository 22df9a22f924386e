import { describe, expect, it, vi } from 'vitest';
import { booking, clash, clashLesson, corrected, daysAgo, reflector, times, turn } from '../../test/conversations.ts';
import { distinctRule, dumpOf, setUp, useClock } from '../../test/setup.ts';
import { type Ace, memoryStore, type RecordedRun } from '../index.ts';
import { maskedError } from './mask.ts';
import { maxGroups } from './regrouping.ts';

const sizesOf = async (runs: RecordedRun[]): Promise<number[]> =>
  (await setUp().ace.runs.import(runs, { dryRun: true })).groups.map(({ count }) => count);

async function clashLive(ace: Ace, id: number): Promise<void> {
  const run = await ace.startRun({ input: 'Book a room.' });
  run.record({ type: 'tool', name: 'book_room', error: `room B${id} is taken on 2026-04-01` });
  await run.end({ output: 'Sorry.' });
}

it.each([
  ['Error: invoice INV-2041 is over by $1,250.00', {}, 'invoice … is over by …'],
  ['HTTP 404 from https://api.example.com/v1/items/7', {}, 'HTTP 404 from …'],
  ["Unknown city 'Paris' (try 3)", { to: { city: 'Paris' } }, "Unknown city '…' (try …)"],
  ["Missing field 'date'", { city: 'Paris' }, "Missing field 'date'"],
  ['The seat is held by Maria Lopez', {}, 'The seat is held by …'],
  ['No such file /srv/data/a.csv\n    at open (fs.js:1:2)', {}, 'No such file …'],
  ['No account for [redacted-email-1a2b]', {}, 'No account for …'],
  ['{"message":"Card 4 was declined","status":402}', {}, 'Card … was declined status 402'],
  ['Items 1, 2, 3 are sold out', {}, 'Items … are sold out'],
])('masks %j', (error, input, masked) => {
  expect(maskedError({ name: 'tool', input: JSON.stringify(input), error })).toBe(masked);
});

describe('a cause', () => {
  it('is each error of a conversation, by its tool too', async () => {
    const history = [
      ...turn('a', 'book', 'room 1 is taken'),
      ...turn('b', 'book', 'room 2 is taken'),
      ...turn('c', 'move', 'room 3 is taken'),
    ];
    const { groups } = await setUp().ace.runs.import([booking(1, 'x', { history })], { dryRun: true });
    expect(groups.map(({ title, count, occurrences }) => [title, count, occurrences]).sort()).toEqual([
      ['book: room … is taken', 1, 2],
      ['move: room … is taken', 1, 1],
    ]);
  });

  it.each([
    [[2], 'No, returns take 30 days.', 'Wrong: it is 30 days for returns, actually'],
    [[2], 'Order A1234 goes back to the card.', 'Order B9876 goes back to the card.'],
    [[1, 1], 'Returns take 30 days.', 'Returns take 45 days.'],
    [[1, 1], 'We ship parcels to islands.', 'We do not ship parcels to islands.'],
    [[1, 1], 'Use the red form for returns.', 'Use the blue form for returns.'],
    [[1, 1], 'Parcels to Canada arrive in 5 working days.', 'Parcels sent to Mexico arrive in 5 working days.'],
  ])('makes groups of %j from %j and %j', async (sizes, ...comments) => {
    expect(
      await sizesOf(comments.map((comment, id) => corrected(id, 'What of A1234 and B9876?', { comment }))),
    ).toEqual(sizes);
  });

  it('takes in the question where a correction says little', async () => {
    const questions = [
      'My card has not arrived yet',
      'My card has still not arrived',
      'Where can I track the delivery',
    ];
    expect(await sizesOf(questions.map((input, id) => corrected(id, input, { expected: 'card_arrival' })))).toEqual([
      2, 1,
    ]);
  });

  it('of a bare score is the last tool, or else the request', async () => {
    const after = (id: number, tool: string): RecordedRun =>
      booking(id, undefined, { history: [...turn('a', 'find'), ...turn('b', tool)], feedback: { score: 0 } });
    expect(await sizesOf([after(1, 'cancel'), after(2, 'cancel'), after(3, 'refund')])).toEqual([2, 1]);
    const inputs = ['How do I reset my password?', 'Reset my password, please', 'Where is my parcel?'];
    expect(await sizesOf(inputs.map((input, id) => corrected(id, input, { score: 0 })))).toEqual([2, 1]);
  });
});

it('keeps count by day, knows its lesson, and says when it came back', async () => {
  useClock();
  const { ace } = setUp({}, { reflector });
  const [old, older] = [daysAgo(10), daysAgo(20)];
  await ace.runs.import(times(5, (id) => clash(id, { createdAt: id < 2 ? older : old })));
  vi.setSystemTime(Date.now() + 1000);
  await ace.runs.import([clash(10, { createdAt: old }), clash(11)]);
  const [before] = await ace.runs.failures();
  expect(before).toMatchObject({ count: 7, lessons: [{ status: 'live', content: clashLesson }] });
  expect(before?.days.map(({ count }) => count)).toEqual([2, 4, 1]);
  expect(before?.cameBack).toBeUndefined();

  await clashLive(ace, 1);
  await ace.flush();
  vi.setSystemTime(Date.now() + 3 * 86_400_000);
  expect(await ace.runs.failures({ days: 2 })).toEqual([]);
  await clashLive(ace, 2);
  await ace.flush();
  const [after] = await ace.runs.failures({ days: 2 });
  expect(after).toMatchObject({ count: 9, lessons: [{ liveAt: before?.lessons[0]?.liveAt }] });
  expect(after?.cameBack).toEqual({ count: 2, lastAt: after?.examples[0]?.createdAt });
});

it('follows a lesson through review', async () => {
  const { ace, playbook } = setUp({ review: 'all' }, { reflector });
  const [waiting] = (await ace.runs.import([clash(1)])).groups[0]?.lessons ?? [];
  expect(waiting?.status).toBe('waiting');
  await playbook.approve(waiting?.id as string);
  expect((await ace.runs.failures())[0]?.lessons).toMatchObject([{ status: 'live', content: clashLesson }]);
});

it('counts a run once as its feedback grows, and not once that is withdrawn', async () => {
  const { ace } = setUp();
  await ace.learn([corrected(1, 'How long do refunds take?', { score: 0 })]);
  expect(await ace.runs.failures()).toMatchObject([{ kind: 'low-score', count: 1 }]);
  await ace.feedback('run-1', { comment: 'Refunds take 5 days.' });
  await ace.flush();
  expect(await ace.runs.failures()).toMatchObject([{ kind: 'correction', count: 1, title: 'Refunds take 5 days.' }]);
  await ace.withdrawFeedback('run-1');
  await ace.flush();
  expect(await ace.runs.failures()).toEqual([]);
});

it('makes one group when several processes meet a failure at once', async () => {
  const store = memoryStore();
  const aces = times(4, () => setUp({ store }, { reflector }).ace);
  await Promise.all(aces.map((ace, at) => Promise.all(times(5, (id) => clashLive(ace, 10 * at + id))).then(ace.flush)));
  expect((await aces[0]?.runs.failures())?.map(({ count }) => count)).toEqual([20]);
});

it('keeps tenants apart', async () => {
  const { ace } = setUp({}, { reflector });
  await ace.runs.import([
    clash(1, { scope: ['acme'] }),
    clash(2, { scope: ['acme', 'eu'] }),
    clash(3, { scope: ['bolt'] }),
  ]);
  const runIdsIn = async (query: object): Promise<string[]> =>
    (await ace.runs.failures(query)).map(({ examples }) => examples.map(({ runId }) => runId).join()).sort();
  expect(await runIdsIn({})).toEqual([]);
  expect(await runIdsIn({ scope: ['acme'] })).toEqual(['run-1']);
  expect(await runIdsIn({ scope: ['acme'], includeBelow: true })).toEqual(['run-1', 'run-2']);
  expect(await runIdsIn({ includeBelow: true })).toEqual(['run-1', 'run-2', 'run-3']);
});

it('loses its text to `forget` and to retention', async () => {
  useClock();
  const store = memoryStore();
  const { ace } = setUp({ store, retention: 86_400_000 }, { reflector });
  await ace.runs.import([
    ...times(3, (id) => clash(id, { userId: `user-${id}` })),
    booking(77, 'the zebra is loose', { userId: 'user-0' }),
  ]);
  await ace.forget({ userId: 'user-0' });
  expect(await ace.runs.failures()).toMatchObject([{ count: 2, lessons: [{ status: 'live' }] }]);
  expect(await dumpOf(store)).not.toMatch(/zebra|run-0|run-77/);

  vi.setSystemTime(Date.now() + 3 * 86_400_000);
  await ace.flush();
  expect(await ace.runs.failures()).toMatchObject([
    { count: 2, examples: [], title: 'A failure whose runs have expired' },
  ]);
  expect(await dumpOf(store)).not.toContain('is taken');
});

it('has a limit, within which the large ones stay', async () => {
  const store = memoryStore();
  const { ace } = setUp({ store, model: undefined });
  const rare = times(2 * maxGroups, (id) => booking(100 + id, distinctRule(id)));
  const report = await ace.runs.import([...times(5, (id) => clash(id)), ...rare]);
  expect(await store.listDocuments('test', { kind: 'failure', limit: 10_000 })).toHaveLength(maxGroups);
  expect([report.groups[0]?.count, report.runs.chosen]).toEqual([5, 3 + rare.length]);
});
