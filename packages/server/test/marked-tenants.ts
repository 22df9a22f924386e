import { type Ace, createAce, type Scope, type Store } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { onTestFinished } from 'vitest';
import { faithful } from '../../core/test/setup.ts';

/** What one scope holds. All its texts, and none of its ids, have its `mark`. */
export interface Marked {
  mark: string;
  run: string;
  failedRun: string;
  unmatched: string;
  user: string;
  lesson: string;
  proposal: string;
  ownLesson: string;
}

export function teachableAce(store: Store): Ace {
  const model = scriptedModel({
    ...faithful,
    reflector: (request) =>
      request.prompt.includes('unlearnable')
        ? Object.assign(new Error('Bad request'), { status: 400 })
        : faithful.reflector(request),
    judge: () => 'I cannot tell.',
    // It is right only with the lesson, and repeats the question, so that a trial's answers are marked too.
    trial: ({ system, prompt }) => {
      const [question = '', topic = ''] = /\w+ asks about the (\w+)/.exec(prompt) ?? [];
      return `${question}: it is ${system.includes(`${topic} is 14`) ? 14 : 30} days.`;
    },
  });
  const ace = createAce({
    name: 'support',
    store,
    model,
    learning: 'external',
    refreshMs: 0,
    successSampleRate: 0,
    deadlineMs: 30_000,
  });
  ace.on('error', () => undefined);
  onTestFinished(() => ace.close());
  return ace;
}

/** The root's live lessons are everyone's, so only what stands behind them is marked. */
export async function fill(ace: Ace, scope: Scope, mark: string, topic: string): Promise<Marked> {
  const playbook = ace.playbook(scope);
  const [user, unmatched] = [`${mark}-user`, crypto.randomUUID()];
  const sign = scope.length > 0 ? ` Say so to ${mark}.` : '';
  async function answered(comment: string, feedback: object, input = `${mark} wants a refund`): Promise<string> {
    const run = await ace.startRun({ input, scope, userId: user, instructions: `Serve ${mark}.` });
    run.record({ type: 'tool', name: 'refund', input: { who: mark }, output: mark });
    await run.end({ output: `It is 30 days, ${mark}.` });
    await ace.feedback(run.id, { score: 0, comment, scope, ...feedback });
    await ace.flush();
    return run.id;
  }
  const question = `${mark} asks about the ${topic}`;
  const correction = { trusted: true, expected: `${question}: it is 14 days.` };
  const run = await answered(`The ${topic} is 14 days.${sign}`, correction, question);
  await answered(`Always greet ${mark} warmly by name.`, {});
  await answered(`Send people to https://${mark}.example for a refund.`, {});
  const failedRun = await answered(`This is unlearnable, ${mark}.`, {});
  for (let attempt = 0; attempt < 4; attempt++) await ace.flush();
  const steps = [{ type: 'tool' as const, name: 'refund', input: {}, error: `No refund for ${mark}` }];
  await ace.learn([1, 2].map(() => ({ input: `${mark} wants a refund`, output: 'No.', steps, scope, userId: user })));
  await ace.feedback(unmatched, { score: 0, comment: `Lost by ${mark}`, scope });

  const [lesson] = (await playbook.get()).bullets;
  await playbook.apply([{ type: 'vote', id: lesson?.id ?? '', vote: 'helpful', voter: mark, note: mark }]);
  if (sign) {
    const content = (days: number): string =>
      `Customers of ${mark} may exchange goods within ${days} days of delivery.`;
    await playbook.apply([30, 60].map((days) => ({ type: 'add', content: content(days) })));
  }
  const idOf = async (isServed: boolean): Promise<string> => (await playbook.proposals({ isServed }))[0]?.id ?? '';
  const ids = { lesson: lesson?.id ?? '', proposal: await idOf(false), ownLesson: await idOf(true) };
  return { mark, run, failedRun, unmatched, user, ...ids };
}
