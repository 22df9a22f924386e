import { type Ace, createAce, type ImportReport, memoryStore } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readTraces, type TraceOptions } from '../src/index.ts';
import { assistant, fileOf, jsonl, messages, read, user } from './read.ts';

const failure = (name: string, error: string): object[] => [
  { role: 'assistant', tool_calls: [{ id: name, function: { name, arguments: '{}' } }] },
  { role: 'tool', tool_call_id: name, content: `Error: ${error}` },
  assistant('That failed.'),
];
const first = [user('Book a room.'), ...failure('book', 'the room is taken')];
const thanked = [...first, user('Thanks.'), assistant('Goodbye.')];
const paid = [...thanked, user('Pay for it.'), ...failure('pay', 'the card has expired')];

interface Setup {
  ace: Ace;
  learn(rows: object[], options?: TraceOptions): Promise<ImportReport>;
  /** The number of runs, and then the size of each group. */
  counts(): Promise<number[]>;
  prompts(): string[];
}

function setUp(): Setup {
  const content = 'Look up whether a room is free before booking it.';
  const model = scriptedModel({
    reflector: { key_insight: content },
    curator: { operations: [{ type: 'add', content }] },
  });
  const ace = createAce({ name: 'test', model, store: memoryStore(), trial: false, retention: 86_400_000 });
  onTestFinished(() => ace.close());
  return {
    ace,
    learn: async (rows, options) => ace.runs.import(await read(rows, options)),
    counts: async () => [(await ace.runs.list()).length, ...(await ace.runs.failures()).map(({ count }) => count)],
    prompts: () => model.requests.filter(({ role }) => role === 'reflector').map(({ prompt }) => prompt),
  };
}

describe('a conversation that has grown', () => {
  test.each<[object, TraceOptions?]>([
    [{ id: 7 }],
    [{ session_id: 's' }],
    [{ ticket: 'T-1' }, { idField: 'ticket' }],
    [{ created_at: '2026-03-01T09:30:00Z' }],
    [{ user_id: 'ann', date: '2026-03-01' }],
  ])('counts once, and teaches only by what is new: %j', async (fields, options) => {
    const { learn, counts, prompts } = setUp();
    for (const each of [first, thanked]) await learn([{ ...fields, messages: each }], options);
    expect([await counts(), prompts().length]).toEqual([[1, 1], 1]);
    for (const each of [paid, first, paid]) await learn([{ ...fields, messages: each }], options);
    expect([await counts(), prompts().length]).toEqual([[1, 1, 1], 2]);
    expect(prompts()[1]).toContain('the card has expired');
  });

  test.each(['a', 'b', 'c', 'd'])('counts once if it was exported in the middle of a tool loop: %s', async (name) => {
    const { learn, counts } = setUp();
    const begun = [first[0], { ...first[1], content: name < 'c' ? 'One moment.' : null }, first[2]];
    const [call] = failure(name, '');
    const ended = [...begun, call, { role: 'tool', tool_call_id: name, content: 'Done.' }, assistant('It is booked.')];
    for (const each of [begun, ended]) await learn([{ id: 7, messages: each }]);
    expect(await counts()).toEqual([1, 1]);
  });

  test('is not taken for another that differs only in an address', async () => {
    const { learn, counts } = setUp();
    const opening = [user('Hi'), assistant('Your address?')];
    const rowOf = (address: string): object => ({
      ...{ user_id: 'desk', date: '2026-03-01' },
      messages: [...opening, user(address), assistant('Thanks.')],
    });
    await learn([rowOf('ann@mail.test'), rowOf('bob@mail.test')]);
    expect(await counts()).toEqual([2]);
  });

  test('takes a new score, which an older export does not undo', async () => {
    const { ace, learn } = setUp();
    const row = (each: object[], score: number): object => ({ id: 1, messages: each, feedback: { score } });
    for (const each of [row(thanked, 1), row(paid, 0), row(first, 0.9)]) await learn([each]);
    expect(await ace.runs.list()).toMatchObject([{ input: 'Pay for it.', feedback: [{ score: 0 }] }]);
    expect((await ace.stats()).days.filter((day) => day.scoredRuns > 0)).toMatchObject([{ scoredRuns: 1 }]);
  });

  test('counts once in two files of one command, and loses neither correction', async () => {
    const { ace, counts, prompts } = setUp();
    const file = (each: object[], comment: string): string => fileOf(jsonl({ chat_id: 'c', messages: each, comment }));
    const traces = await readTraces([file(first, 'Offer the annex.'), file(thanked, 'Give the desk number.')]);
    expect((await ace.runs.import(traces, { dryRun: true })).groups.map(({ count }) => count)).toEqual([1, 1]);
    await ace.runs.import(traces);
    expect(await counts()).toEqual([1, 1, 1]);
    expect(prompts()).toEqual([expect.stringMatching(/Offer the annex.*Give the desk number/s)]);
  });

  test('is not learned from again after retention, and stays forgotten', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const { ace, learn, counts, prompts } = setUp();
    const row = (each: object[]): object => ({ id: 1, user: 'ann', timestamp: Date.now(), messages: each });
    await learn([row(first)]);
    vi.setSystemTime(Date.now() + 40 * 86_400_000);
    await ace.flush();
    expect(await ace.runs.list()).toEqual([]);
    await learn([row(thanked)]);
    expect([await counts(), prompts().length]).toEqual([[1, 1], 1]);
    await ace.forget({ userId: 'ann' });
    vi.setSystemTime(Date.now() + 1000);
    expect((await learn([row(paid)])).runs.forgotten).toBe(1);
  });
});

describe('conversations that only open alike', () => {
  test.each([{}, { user: 'ann' }, { date: '2026-03-01' }])('stay apart where nothing ties them: %j', async (fields) => {
    const { learn, counts } = setUp();
    for (const each of [first, thanked]) await learn([{ ...fields, messages: each }]);
    expect(await counts()).toEqual([2, 2]);
  });

  test('stay apart under a row number, and each can grow', async () => {
    const { learn, counts } = setUp();
    const other = [...first, user('Try the annex.'), assistant('It is closed.')];
    for (const each of [thanked, other, [...other, user('Oh.'), assistant('Sorry.')], paid, other])
      await learn([{ id: 1, messages: each }]);
    expect(await counts()).toEqual([2, 2, 1]);
  });
});

test.each([false, true])(
  "keeps each call of a log, and counts a conversation's error once (ids: %s)",
  async (hasIds) => {
    const { learn, counts } = setUp();
    const calls = [first, thanked, paid].map((each, id) => ({
      ...(hasIds && { id }),
      session_id: 's',
      messages: each,
    }));
    await learn(calls.slice(0, 2));
    await learn(calls.toReversed());
    expect(await counts()).toEqual([3, 1, 1]);
  },
);

test('counts a line with no id and no date once when its feedback changes, and two such lines twice', async () => {
  const { ace, learn, counts } = setUp();
  const scored = (...scores: number[]): object[] => scores.map((score) => ({ messages, feedback: { score } }));
  for (const rows of [[{ messages }], scored(0.2), scored(0)]) await learn(rows);
  expect([await counts(), (await ace.runs.list())[0]?.feedback]).toMatchObject([[1, 1], [{ score: 0 }]]);
  await learn(scored(0, 0.1));
  expect(await counts()).toEqual([2, 2]);
});

test('takes an answer that lacks the expected one for a failure, whatever its score', async () => {
  const rows = ['Paris', 'It is Paris.', 'Lyon'].map((output) => ({
    input: 'The capital?',
    output,
    expected: 'Paris',
    toxicity: 0,
  }));
  const { groups } = await setUp().learn(rows, { scores: { toxicity: [1, 0] } });
  expect(groups).toMatchObject([{ kind: 'correction', count: 1, title: 'Paris' }]);
});
