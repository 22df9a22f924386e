import type { Placement } from '@ace/core';
import { expect } from 'vitest';
import { type Subject, startApp } from '../app.ts';
import type { Behaviour } from '../behaviour.ts';
import { countBlocks, placements } from '../blocks.ts';
import { answer, correction, lesson, lookUp, rule } from '../fixtures.ts';
import { type Harness, harness } from '../harness.ts';
import type { ModelRequest } from '../server/types.ts';

const textOf = ({ parts }: ModelRequest): string => parts.map(({ text }) => text).join('\n');

/** A shared rule, and a lesson that Ann has taught through the adapter. */
async function taughtByAnn(subject: Subject, placement: Placement): Promise<Harness & { shared: string }> {
  const taught = harness({ placement });
  const shared = await taught.write(rule);
  const reply = await (await startApp(subject, taught.ace)).send({ userId: 'ann' });
  await taught.ace.feedback(await reply.runId(), { score: 0, comment: correction });
  await taught.ace.flush();
  return { ...taught, shared };
}

async function requestsOf(subject: Subject, { ace }: Harness, userId: string | undefined): Promise<ModelRequest[]> {
  const app = await startApp(subject, ace, [lookUp(1), { text: answer }], {
    wrapTwice: !subject.driver.cannot?.['wrap-twice'],
  });
  await app.send({ userId });
  expect(app.requests).toHaveLength(2);
  return app.requests;
}

export const ownLessons: Behaviour[] = [
  ...placements.map(
    (placement): Behaviour => ({
      name: `a user's own lesson reaches that user alone, after the shared block (${placement} placement)`,
      async check(subject) {
        const taught = await taughtByAnn(subject, placement);
        for (const userId of ['ann', 'bob', undefined]) {
          for (const request of await requestsOf(subject, taught, userId)) {
            const [before, after = ''] = textOf(request).split(taught.shared);
            expect(countBlocks(request.body), 'blocks in the request').toBe(1);
            expect(textOf(request)).toContain(taught.shared);
            expect([before?.includes(lesson), after.split(lesson).length - 1], userId).toEqual([
              false,
              userId === 'ann' ? 1 : 0,
            ]);
          }
        }
        const runs = await taught.runs();
        expect(runs, 'the runs').toHaveLength(4);
        expect(runs.map(({ instructions }) => instructions).join(), 'the recorded instructions').not.toContain(lesson);
        expect(taught.errors).toEqual([]);
      },
    }),
  ),
  {
    name: "all users share the prefix that is marked for Anthropic's cache",
    protocol: 'anthropic',
    async check(subject) {
      const taught = await taughtByAnn(subject, 'system');
      const prefixFor = async (userId: string): Promise<unknown> => {
        const [{ parts = [] } = {}] = await requestsOf(subject, taught, userId);
        return parts.slice(0, parts.findIndex(({ isCacheMarked }) => isCacheMarked) + 1);
      };
      await prefixFor('cy');
      const prefix = await prefixFor('ann');
      expect(prefix).toContainEqual(expect.objectContaining({ text: taught.shared }));
      expect(prefix, 'the cached prefix').toEqual(await prefixFor('bob'));
    },
  },
];
