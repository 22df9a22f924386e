import { setTimeout } from 'node:timers/promises';
import { createAce, type Model, type Store } from '@ace/core';
import { quantile } from '../random.ts';
import { ask } from './sample.ts';
import { type App, subjects } from './subjects.ts';
import { bullets, instructions, questionAt } from './workload.ts';

const modelMs = 50;
const callsInTurn = 100;
/** Often enough that the learner never runs out of work. */
const correctEvery = 4;
/** Calls without a pause would each wait for the recording of the last, and measure a full CPU. */
const pauseMs = 20;

const lessonFor = (order: string): string => `The claim code of order ${order} is ${Number(order) * 7}.`;

/** Every correction teaches a new lesson, which is tried on its run and its neighbours, and passes. */
function teacher(onCall: () => void): Model {
  return {
    async generate({ role, system = '', prompt }) {
      onCall();
      await setTimeout(modelMs);
      const orders = [...new Set([...prompt.matchAll(/my order (\d+)/g)].map(([, order = '']) => order))];
      const lessons = orders.map(lessonFor);
      const [lesson = ''] = lessons;
      // As a provider does. Otherwise ACE would count the tokens itself.
      const usage = { inputTokens: Math.ceil((system.length + prompt.length) / 4), outputTokens: 20 };
      if (role === 'trial') return { text: system.includes(lesson) ? lesson : 'I do not know.', usage };
      const operations = lessons.map((content, index) => ({ type: 'add', content, lessons: [index + 1] }));
      return { text: JSON.stringify(role === 'curator' ? { operations } : { key_insight: lesson }), usage };
    },
  };
}

/**
 * A bare call would wait behind learning as a wrapped one does, and hide that cost. So they take turns: bare calls
 * while nothing is learned, and wrapped ones while the learner is busy.
 */
export async function measureWhileLearning(origin: string, store: Store, turns: number): Promise<object> {
  const rows: Record<string, object> = {};
  for (const [name, subject] of Object.entries(subjects)) {
    let [modelCalls, asked] = [0, 0];
    const model = teacher(() => {
      modelCalls += 1;
    });
    const ace = createAce({ name: `learning-${Object.keys(rows).length}`, model, store, settleMs: 0 });
    const errors: Error[] = [];
    ace.on('error', (error) => errors.push(error));
    await ace.playbook().apply(bullets.map((bullet) => ({ type: 'add', ...bullet, byPerson: false })));

    async function correct(index: number): Promise<void> {
      const feedback = { score: 0, expected: lessonFor(String(7000 + index)), trusted: true };
      await ace.record({ input: questionAt(index), instructions, output: 'I do not know.', feedback });
    }

    async function turnOf(app: App, isLearning: boolean): Promise<number[]> {
      const times: number[] = [];
      for (let call = 0; call < callsInTurn; call += 1, asked += 1) {
        if (isLearning && call % correctEvery === 0) await correct(asked);
        await setTimeout(pauseMs);
        const startedAt = performance.now();
        await ask(app, 'generate', questionAt(asked));
        times.push(performance.now() - startedAt);
      }
      return times;
    }

    const apps = { bare: subject(origin, instructions), wrapped: subject(origin, instructions, ace) };
    const [bare, wrapped] = [[] as number[], [] as number[]];
    let callsMeanwhile = 0;
    for (let turn = -1; turn < turns; turn += 1) {
      const bareTimes = await turnOf(apps.bare, false);
      modelCalls = 0;
      const wrappedTimes = await turnOf(apps.wrapped, true);
      callsMeanwhile += modelCalls;
      await ace.flush();
      if (turn < 0) continue;
      bare.push(...bareTimes);
      wrapped.push(...wrappedTimes);
    }
    const { bullets: learned } = await ace.playbook().get();
    await ace.close();
    if (errors[0]) throw errors[0];
    if (callsMeanwhile === 0 || !learned.some(({ content }) => content.startsWith('The claim code'))) {
      throw new Error(`Nothing was learned beside the calls of ${name}.`);
    }
    const at = (times: number[], share: number): number => Number(quantile(times, share).toFixed(2));
    const added = (share: number): number => Number((at(wrapped, share) - at(bare, share)).toFixed(2));
    rows[name] = {
      'bare median': at(bare, 0.5),
      'added median': added(0.5),
      'bare 99%': at(bare, 0.99),
      'added 99%': added(0.99),
      'learning calls': callsMeanwhile,
    };
  }
  return rows;
}
