import { mock } from 'node:test';
import type { Ace, Feedback, ModelRequest, Scope, StartRunOptions, Store } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { instructions, lessons, openShop, tenant } from './shop.ts';

const hourMs = 3_600_000;
const correction = { score: 0, comment: 'That was wrong.' };
const fromStaff = { ...correction, trusted: true };
const rightAnswer = 'Let me ask a manager.';

async function converse(ace: Ace, options: StartRunOptions & { scope?: Scope }, feedback?: Feedback): Promise<void> {
  const run = await ace.startRun(options);
  run.record({ type: 'model', text: 'Done.', usage: { inputTokens: 40, outputTokens: 2 } });
  await run.end({ output: 'Done.' });
  if (feedback) await ace.feedback(run.id, { ...feedback, scope: options.scope });
  mock.timers.tick(hourMs);
}

/** An Ace that draws this lesson from every run. Only the lesson on refunds makes a difference in a trial. */
export function teaching(store: Store, lesson: string, helpfulId?: string): Ace {
  const reflector = {
    explanation: 'The customer corrected the agent.',
    error_identification: 'It guessed.',
    root_cause_analysis: 'It did not know the rule.',
    correct_approach: 'Follow the rule.',
    key_insight: lesson,
    bullet_tags: helpfulId ? [{ id: helpfulId, tag: 'helpful' }] : [],
  };
  const curator = { operations: [{ type: 'add', section: 'rules', content: lesson }] };
  const trial = (request: ModelRequest): string => {
    if (lesson !== lessons.refunds) return '';
    return JSON.stringify(request).includes(lesson) ? rightAnswer : 'Done.';
  };
  return openShop(store, { model: scriptedModel({ reflector, curator, trial, judge: { verdict: 'wrong' } }) });
}

async function learnLessons(store: Store, helpfulId: string): Promise<void> {
  const corrected = teaching(store, lessons.refunds, helpfulId);
  const history = [{ role: 'user' as const, text: 'Hello, I am someone@example.com.' }];
  const opening = { input: 'Refund my $900 order.', instructions, history };
  await converse(
    corrected,
    { id: 'learned', scope: [], userId: 'user-1', conversationId: 'chat-1', ...opening },
    fromStaff,
  );
  await corrected.feedback('learned', { source: 'audit', score: 0.25, expected: rightAnswer, trusted: true });
  await corrected.flush();

  const tools = teaching(store, lessons.tracking);
  const steps = [{ type: 'tool' as const, name: 'track', input: { name: 'sofa' }, error: 'Give an order number.' }];
  const parcel = { input: 'Where is my parcel?', output: 'Unknown.', steps };
  await tools.learn([
    { id: 'tool-error', scope: tenant, ...parcel, feedback: { comment: lessons.tracking, trusted: true } },
  ]);

  const own = teaching(store, lessons.own);
  await converse(own, { id: 'own', scope: tenant, userId: 'user-2', input: 'It is a present.' }, correction);
  await own.flush();

  for (const [id, lesson] of [
    ['rejected', 'Read out the terms at https://example.com/terms.'],
    ['proposed', lessons.link],
    // Its bullet takes the highest number, which only the counter then remembers.
    ['forgotten', 'Call this customer in the evening.'],
  ] as const) {
    const ace = teaching(store, lesson);
    await converse(
      ace,
      { id, scope: [], input: 'It is broken.', userId: `user-${id}` },
      id === 'forgotten' ? fromStaff : correction,
    );
    const { proposed } = await ace.flush();
    if (id === 'rejected') for (const proposal of proposed) await ace.playbook().reject(proposal.id);
    if (id === 'forgotten') await ace.forget({ runId: id });
  }
}

async function failToLearn(store: Store): Promise<void> {
  const model = scriptedModel({ reflector: Object.assign(new Error('Bad request.'), { status: 400 }) });
  const ace = openShop(store, { model });
  ace.on('error', () => undefined);
  await converse(ace, { id: 'unlearnable', input: 'Cancel it.' }, correction);
  for (let attempt = 0; attempt < 5; attempt++) await ace.flush();
}

async function countScores(store: Store): Promise<void> {
  const options = { model: scriptedModel({}), holdout: 0.5, autoRollback: true, successSampleRate: 0 };
  const ace = openShop(store, options);
  for (const [index, score] of [1, 0.5, 0.75, 1, 0.75].entries()) {
    await converse(ace, { id: `scored-${index}`, conversationId: `visit-${index}`, input: 'Hello.' }, { score });
  }
  await ace.flush();
}

/** Nothing is flushed after this, so that one run still waits to be learned from. */
async function leaveUnfinished(store: Store): Promise<void> {
  // The stored holdout would keep the playbook from some of the tests' runs.
  const ace = openShop(store, { holdout: 0, maxBullets: 50 });
  for (const outcome of ['completed', 'cut-off', 'waiting', 'aborted', 'failed', undefined] as const) {
    const run = await ace.startRun({ id: `outcome-${outcome ?? 'none'}`, input: 'Is it in stock?' });
    run.alias(`response-${outcome ?? 'none'}`);
    run.record({ type: 'model', id: 'turn-1', toolCalls: [{ name: 'stock', input: { item: 7 } }] });
    await (outcome ? run.end({ outcome }) : ace.runs.get(run.id));
  }
  await ace.feedback('early', { ...correction, scope: [] });
  await converse(ace, { id: 'pending', scope: tenant, input: 'When is my invoice due?' }, correction);
}

/** Moves the mocked clock on by about a day and a quarter. */
export async function fillRuns(store: Store, helpfulId: string): Promise<void> {
  await learnLessons(store, helpfulId);
  await failToLearn(store);
  mock.timers.tick(17 * hourMs);
  await countScores(store);
  await leaveUnfinished(store);
}
