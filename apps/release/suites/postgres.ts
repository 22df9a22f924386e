import { storeConformance } from '@ace/core/testing';
import { postgresScheduler, postgresStore } from '@ace/sql/postgres';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { startPostgres } from '../../../packages/sql/test/postgres-server.ts';

const server = await startPostgres();
afterAll(() => server.remove());

const cases = storeConformance({ create: (schema) => postgresStore(server.url, { schema }), persistent: true });
for (const { name, run } of cases) test(name, run);

test('the scheduler gives one turn at a time', async () => {
  const scheduler = postgresScheduler(server.url);
  onTestFinished(() => scheduler.close());
  const ask = (): ReturnType<typeof scheduler.takeTurn> =>
    scheduler.requestTurn('support').then(() => scheduler.takeTurn('support'));
  const [first, second] = [await ask(), await ask()];
  await first?.end();
  expect([!!first, !!second, !!(await ask())]).toEqual([true, false, true]);
});
