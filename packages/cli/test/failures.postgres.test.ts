import { expect, it } from 'vitest';
import { clash, daysAgo, reflector, times } from '../../core/test/conversations.ts';
import { setUp } from '../../core/test/setup.ts';
import { newSchema, openPostgres, usePostgres } from '../../sql/test/use-postgres.ts';

const server = await usePostgres();

it('counts each failure once when three processes import overlapping runs, and follows `forget`', async () => {
  const schema = newSchema();
  const open = (): ReturnType<typeof setUp> => setUp({ store: openPostgres(server.url, { schema }) }, { reflector });
  const runs = times(30, (id) =>
    clash(id, { userId: `user-${id}`, feedback: { score: 0 }, createdAt: daysAgo(1 + (id % 3)) }),
  );
  await Promise.all([runs, runs.toReversed(), runs.slice(10)].map((part) => open().ace.runs.import(part)));

  const { ace } = open();
  const [group, ...others] = await ace.runs.failures();
  expect([group?.days.map(({ count }) => count), group?.lessons[0]?.status, others]).toEqual([
    [10, 10, 10],
    'live',
    [],
  ]);
  expect((await ace.stats()).days.reduce((sum, day) => sum + day.scoredRuns, 0)).toBe(30);
  await ace.forget({ userId: 'user-5' });
  expect((await ace.runs.import(runs)).runs).toMatchObject({ known: 29, forgotten: 1 });
  expect(await ace.runs.failures()).toMatchObject([{ count: 29 }]);
});
