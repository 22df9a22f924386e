import '../test/offline.ts';
import { Agent } from '@mastra/core/agent';
import { Mastra } from '@mastra/core/mastra';
import type { FeedbackInput } from '@mastra/core/observability';
import { InMemoryStore } from '@mastra/core/storage';
import { MastraStorageExporter, Observability } from '@mastra/observability';
import { expect, it, onTestFinished } from 'vitest';
import { mockModel } from '../test/mock-model.ts';
import { type Engine, engine, instructions, inThread, lesson } from '../test/setup.ts';
import { AceMemory, aceExporter } from './index.ts';

const scope = ['acme'];

async function given(
  records: FeedbackInput | FeedbackInput[],
  options?: Parameters<typeof aceExporter>[1],
): Promise<Engine> {
  const built = await engine();
  const memory = new AceMemory({ ace: built.ace, scope });
  const agent = new Agent({ id: 'shop', name: 'Shop', instructions, model: mockModel(['Hi.']), memory });
  const exporters = [new MastraStorageExporter(), aceExporter(built.ace, options)];
  const observability = new Observability({ configs: { default: { serviceName: 'shop', exporters } } });
  const mastra = new Mastra({ agents: { agent }, storage: new InMemoryStore(), observability, logger: false });
  onTestFinished(() => observability.shutdown());

  const { traceId = '' } = await mastra.getAgent('agent').generate('Hello.', inThread);
  await observability.flush();
  for (const feedback of [records].flat()) await observability.addFeedback({ traceId, feedback });
  await observability.flush();
  return built;
}

it.each([
  [1, 1],
  [-1, 0],
  ['up', 1],
  ['down', 0],
])('reads the thumb %j as %i', async (value, score) => {
  const { onlyRun } = await given({ feedbackType: 'thumbs', value });
  expect((await onlyRun(scope)).feedback).toMatchObject([{ score }]);
});

it("learns a correction as the user's own lesson, whatever source it claims", async () => {
  const { ace, onlyRun } = await given({ feedbackType: 'correction', value: lesson, feedbackSource: 'studio' });
  expect((await onlyRun(scope)).feedback).toMatchObject([
    { comment: lesson, source: expect.stringMatching(/^mastra:studio:/) },
  ]);
  expect(await ace.playbook(scope).render({ userId: 'ada' })).toContain(lesson);
  expect(await ace.playbook(scope).render()).not.toContain(lesson);
});

it("shares the lesson of feedback that the app says is its staff's", async () => {
  const { ace } = await given({ feedbackType: 'thumbs', value: -1, comment: lesson }, { trusted: () => true });
  await ace.flush();
  expect(await ace.playbook(scope).render()).toContain(lesson);
});

it('keeps each of two corrections, though one is a number', async () => {
  const { onlyRun } = await given(['45', 'Be polite.'].map((value) => ({ feedbackType: 'correction', value })));
  expect((await onlyRun(scope)).feedback).toMatchObject([{ comment: '45' }, { comment: 'Be polite.' }]);
});

it("guesses no rating's scale", async () => {
  const rating = { feedbackType: 'rating', value: 1 };
  const unknown = await given(rating);
  expect([(await unknown.onlyRun(scope)).feedback, unknown.errors[0]?.message]).toEqual([
    [],
    expect.stringContaining('toScore'),
  ]);
  const known = await given(rating, { toScore: ({ value }) => (value - 1) / 4 });
  expect((await known.onlyRun(scope)).feedback).toMatchObject([{ score: 0 }]);
});
