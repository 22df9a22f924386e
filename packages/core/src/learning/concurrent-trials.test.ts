import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { trial } from '../../test/shop.ts';
import { type AceOptions, createAce } from '../index.ts';
import { scriptedModel } from '../testing/index.ts';

const lessons = {
  'How long to return it?': 'You have 45 days to return it.',
  'What does shipping cost?': 'Shipping costs $9.',
  'How long is the warranty?': 'The warranty lasts 7 years.',
};

it.for<[string, Partial<AceOptions>, number]>([
  ['at once', {}, 3],
  ['no more at once than `concurrency`', { concurrency: 2 }, 2],
  ['one by one under a budget', { dailyTokenBudget: 1e9 }, 1],
])("tries a batch's lessons %s, and keeps their order", async ([, options, most]) => {
  let [inFlight, mostInFlight] = [0, 0];
  const model = scriptedModel({
    reflector: ({ prompt }) => ({
      key_insight: Object.entries(lessons).find(([input]) => prompt.includes(input))?.[1],
    }),
    curator: {
      operations: Object.values(lessons).map((content, index) => ({ type: 'add', content, lessons: [index + 1] })),
    },
    async trial(request) {
      inFlight += 1;
      mostInFlight = Math.max(mostInFlight, inFlight);
      for (let turn = 0; turn < 20; turn += 1) await setImmediate();
      inFlight -= 1;
      return trial(request);
    },
  });
  const ace = createAce({ name: 'shop', model, learning: 'external', ...options });
  await ace.learn(
    Object.entries(lessons).map(([input, expected]) => ({
      input,
      output: 'I do not know.',
      feedback: { score: 0, expected, trusted: true },
    })),
  );

  expect(mostInFlight).toBe(most);
  expect((await ace.playbook().get()).bullets.map(({ content }) => content)).toEqual(Object.values(lessons));
});
