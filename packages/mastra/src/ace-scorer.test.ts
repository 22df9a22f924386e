import '../test/offline.ts';
import { memoryStore } from '@ace/core';
import { createScorer, notScorable } from '@mastra/core/evals';
import { RequestContext } from '@mastra/core/request-context';
import { Memory } from '@mastra/memory';
import { expect, it } from 'vitest';
import { type App, app, call, engine, inThread, lesson } from '../test/setup.ts';
import { AceMemory, aceScorer } from './index.ts';

const reason = 'Order numbers have four digits.';
const scoring = (score: number, id = 'accuracy') =>
  createScorer({ id, description: 'Scores.' })
    .generateScore(() => score)
    .generateReason(() => reason);

async function storedScores({ mastra }: App, runId: string | undefined, count = 1): Promise<unknown[]> {
  const table = await mastra.getStorage()?.getStore('scores');
  const list = async (): Promise<unknown[]> =>
    (await table?.listScoresByRunId({ runId: runId ?? '', pagination: { page: 0, perPage: 9 } }))?.scores ?? [];
  await expect.poll(list).toHaveLength(count);
  return list();
}

it("teaches a run's own tenant, and Mastra still stores the score", async () => {
  const { ace, onlyRun, teacher, errors } = await engine();
  const memory = new AceMemory({ ace, scope: ({ requestContext }) => requestContext.get('path') as string[] });
  const shop = app(ace, ['Hi.'], { memory, scorers: { accuracy: { scorer: aceScorer(scoring(0.2), { ...ace }) } } });
  const requestContext = new RequestContext();
  requestContext.set('path', ['acme']);
  const { runId } = await shop.agent.generate('Hello.', { ...inThread, requestContext });

  expect(await storedScores(shop, runId)).toMatchObject([{ scorerId: 'accuracy', score: 0.2, reason }]);
  expect((await onlyRun(['acme'])).feedback).toMatchObject([{ score: 0.2, comment: reason }]);
  expect(teacher.requests[0]?.prompt).toContain(reason);
  expect(await ace.playbook(['acme']).render({ userId: 'ada' })).toContain(lesson);
  expect(await ace.playbook(['acme']).render()).not.toContain(lesson);
  expect(await ace.playbook().render({ userId: 'ada' })).not.toContain(lesson);
  expect(errors).toEqual([]);
});

it("keeps each scorer's feedback beside the user's, and maps a scale", async () => {
  const { ace, onlyRun } = await engine();
  const trajectory = createScorer({ id: 'path', description: 'Scores.', type: 'trajectory' }).generateScore(() => 0.5);
  const scorers = {
    toxicity: { scorer: aceScorer(scoring(0.75, 'toxicity'), ace, { toScore: (score) => 1 - score }) },
    path: { scorer: aceScorer(trajectory, ace) },
  };
  const shop = app(ace, [call('lookup'), 'Hi.'], { scorers });
  const { runId } = await shop.agent.stream('Hello.', inThread);
  await storedScores(shop, runId, 2);
  await ace.feedback(runId, { score: 1 });

  const scores = (await onlyRun()).feedback.map(({ source, score }) => [source, score]);
  expect(Object.fromEntries(scores)).toEqual({ 'metric:toxicity': 0.25, 'metric:path': 0.5, user: 1 });
});

it('spends no model call on the reason for a perfect score', async () => {
  const { ace, onlyRun, teacher } = await engine({ successSampleRate: 0 });
  const { messages } = await app(ace).agent.generate('Hello.');
  await aceScorer(scoring(1), ace).run({ output: messages });

  expect((await onlyRun()).feedback).toMatchObject([{ score: 1 }]);
  expect(teacher.requests).toEqual([]);
});

it('forwards nothing for a run that is not scorable or not recorded', async () => {
  const { ace, onlyRun, errors } = await engine();
  const skipping = createScorer({ id: 'skip', description: 'Skips.' }).generateScore(() => notScorable('No.'));
  const recorded = await app(ace).agent.generate('Hello.');
  const plain = await app(ace, ['Hi.'], { memory: new Memory() }).agent.generate('Hello.');

  expect((await aceScorer(skipping, ace).run({ output: recorded.messages })).notScorable).toBeDefined();
  expect((await aceScorer(scoring(0), ace).run({ output: plain.messages })).score).toBe(0);
  expect((await onlyRun()).feedback).toEqual([]);
  expect(errors).toEqual([]);
});

it('reports a score off the scale, and still returns it', async () => {
  const { ace, errors } = await engine();
  const { messages } = await app(ace).agent.generate('Hello.');

  expect((await aceScorer(scoring(7), ace).run({ output: messages })).score).toBe(7);
  expect(errors).toMatchObject([{ code: 'invalid-input' }]);
});

it("needs the scope of another process's run, and says so", async () => {
  const store = memoryStore();
  const [web, worker] = [await engine({ store }), await engine({ store })];
  // Not by an agent, as this process would know its scope.
  const run = await web.ace.startRun({ input: 'Hello.', scope: ['acme'] });
  await run.end({ output: 'Hi.' });
  const messages = [{ role: 'assistant', content: { metadata: { aceRunId: run.id } } }];
  await web.ace.flush();

  await aceScorer(scoring(0), worker.ace).run({ output: messages });
  expect(worker.errors.at(-1)).toMatchObject({
    code: 'not-found',
    message: expect.stringContaining('`scope` to aceScorer'),
  });
  await aceScorer(scoring(0), worker.ace, { scope: () => ['acme'] }).run({ output: messages });
  expect((await worker.onlyRun(['acme'])).feedback).toMatchObject([{ score: 0 }]);
});
