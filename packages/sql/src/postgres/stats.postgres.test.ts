import { memoryStore, type Stats, type Store } from '@ace/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runWithFeedback, setUp } from '../../../core/test/setup.ts';
import { openPostgres, usePostgres } from '../../test/use-postgres.ts';

const server = await usePostgres();
const scopes = [[], ['acme'], ['acme', 'sales'], ['acme2']];

/** Two processes count the scores of 40 runs at once, and four more runs are left waiting. */
async function statsAfterTraffic(first: Store, second: Store): Promise<Stats[]> {
  const options = { holdout: 0.25, autoRollback: true, successSampleRate: 0, batchSize: 1, deadlineMs: 60_000 };
  const [one, other] = [setUp({ ...options, store: first }), setUp({ ...options, store: second })];
  for (let index = 0; index < 40; index += 1) {
    const scope = scopes[index % scopes.length];
    const run = await one.ace.startRun({ input: 'A question', scope, conversationId: `chat-${index % 14}` });
    await run.end({ output: 'An answer' });
    await one.ace.feedback(run.id, { score: index % 5 === 0 ? 0 : 1, scope });
  }
  await Promise.all([one.ace.flush(), other.ace.flush()]);
  for (const scope of scopes) await runWithFeedback(one.ace, { score: 0 }, scope);
  expect([...one.errors, ...other.errors]).toEqual([]);
  return Promise.all(scopes.map((scope) => other.ace.stats({ scope, days: 2 })));
}

/** Sums of fractions depend on their order, and estimated tokens on the runs' random ids. */
const comparable = ({ holdout, days, runs }: Stats): unknown => ({
  arms: [holdout?.withPlaybook, holdout?.heldOut].map((arm) => [arm?.count, arm?.meanScore?.toFixed(9)]),
  days: days.map(({ date, scoredRuns, meanScore, usage }) => [date, scoredRuns, meanScore, usage.reflector.calls]),
  runs,
});

test('stats are those of the memory store, with two processes counting at once', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2030-03-30T12:00:00Z'), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const memory = memoryStore();
  const expected = await statsAfterTraffic(memory, memory);
  const connect = (): Store => openPostgres(server.url, { schema: 'stats' });
  const actual = await statsAfterTraffic(connect(), connect());
  expect(actual.map(comparable)).toEqual(expected.map(comparable));
  expect(actual.map(({ runs }) => runs.pending)).toEqual([4, 2, 1, 1]);
  expect((actual[0]?.holdout?.withPlaybook.count ?? 0) + (actual[0]?.holdout?.heldOut.count ?? 0)).toBe(14);
});
