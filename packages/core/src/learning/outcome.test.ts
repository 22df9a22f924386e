import { expect, it } from 'vitest';
import { finishedRun, runWithFeedback, setUp, teach, teachAs } from '../../test/setup.ts';
import { type Ace, memoryStore, type RunResult } from '../index.ts';
import { possibleResults } from '../runs/result.ts';
import type { RunRecord } from '../runs/types.ts';

const rule = 'Refunds over $500 need a manager.';

/** Also checks that an index on `possibleResults` would find it. */
async function resultOf(ace: Ace, id: string): Promise<RunResult | undefined> {
  const run = await ace.runs.get(id);
  expect(run && possibleResults(run)).toContain(run?.result.kind);
  return run?.result;
}

it('follows a lesson through review, into the playbook and out of it', async () => {
  const { ace, playbook } = setUp({ review: 'all' });
  const runId = await teach(ace, rule);
  const [{ id = '' } = {}] = await playbook.proposals();
  const waiting = { kind: 'waiting', lessons: [{ id, kind: 'proposal', state: 'waiting', content: rule }] };
  expect(await resultOf(ace, runId)).toMatchObject(waiting);
  expect(await ace.listFeedback()).toMatchObject([
    { outcome: 'waiting', lessons: waiting.lessons, reason: expect.not.stringContaining(id) },
  ]);

  const lessonId = (await playbook.approve(id)).applied[0]?.id as string;
  const lesson = { id: lessonId, kind: 'lesson', content: rule };
  expect(await resultOf(ace, runId)).toMatchObject({ kind: 'learned', lessons: [{ ...lesson, state: 'live' }] });
  await playbook.apply([{ type: 'retire', id: lessonId }]);
  expect(await resultOf(ace, runId)).toEqual({
    kind: 'learned',
    reason: 'it changed the playbook, but has no live lesson',
    lessons: [{ ...lesson, state: 'retired' }],
  });
});

it("gives a user's own lesson in their words, and says when a person has rejected it", async () => {
  const { ace, playbook } = setUp({ minSupport: 3 });
  await teachAs(ace, 'ann', 'Always answer in French.');
  const runId = await teachAs(ace, 'bob', 'always answer in French');
  const own = { state: 'own', content: 'always answer in French' };
  expect(await resultOf(ace, runId)).toMatchObject({ kind: 'learned', lessons: [own] });
  await playbook.reject((await playbook.proposals({ userId: 'bob' }))[0]?.id as string);
  expect(await resultOf(ace, runId)).toMatchObject({ kind: 'refused', lessons: [{ state: 'rejected' }] });
});

it('tells a lesson that was refused from one that was never drawn, and from none so far', async () => {
  const { ace } = setUp({}, { curator: () => ({ operations: [] }) });
  const silent = setUp({}, { reflector: () => ({ key_insight: '' }) }).ace;
  expect(await resultOf(ace, await teach(ace, rule))).toMatchObject({ kind: 'refused', lessons: [] });
  expect(await resultOf(silent, await teach(silent, rule))).toMatchObject({ kind: 'no-lesson' });
  expect(await resultOf(ace, await finishedRun(ace))).toMatchObject({ kind: 'none' });
  expect(await resultOf(ace, await runWithFeedback(ace, { comment: rule }))).toMatchObject({ kind: 'pending' });
});

it.each([
  ['none', 'learned', 'live'],
  ['all', 'waiting', 'waiting'],
] as const)('finds the lesson of a run that release 0.1.0 stored, with review: %s', async (review, kind, state) => {
  const store = memoryStore();
  const { ace } = setUp({ store, review });
  const run = (await store.readRun({ name: 'test', scope: [] }, await teach(ace, rule))) as RunRecord;
  await store.writeRun('test', { ...run, version: run.version + 1, learning: { ...run.learning, taught: undefined } });
  expect(await resultOf(ace, run.id)).toMatchObject({ kind, lessons: [{ state, content: rule }] });
});
