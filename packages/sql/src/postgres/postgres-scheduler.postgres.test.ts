import { createAce, type Scheduler } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { password, startPooler } from '../../test/postgres-server.ts';
import { newSchema, openPostgres, usePostgres } from '../../test/use-postgres.ts';
import { postgresScheduler } from './index.ts';

const server = await usePostgres();
const pooler = await startPooler(server);
afterAll(() => pooler.remove());

function openScheduler(schema: string, url = pooler.url): Scheduler {
  const scheduler = postgresScheduler(url, { schema, timeoutMs: 60_000 });
  onTestFinished(() => scheduler.close());
  return scheduler;
}

test('of twenty instances that start at once behind PgBouncer, one gets the turn', async () => {
  const schema = newSchema();
  const schedulers = Array.from({ length: 20 }, () => openScheduler(schema));
  await Promise.all(schedulers.map((scheduler) => scheduler.requestTurn('support')));
  const turns = await Promise.all(schedulers.map((scheduler) => scheduler.takeTurn('support')));
  expect(turns.filter(Boolean)).toHaveLength(1);
  await turns.find(Boolean)?.end();
  expect(await server.query(`select from ${schema}.job`)).toEqual([]);
});

test('a request made during a turn waits for its end, and other names do not', async () => {
  const scheduler = openScheduler(newSchema());
  const name = "返金 'desk'";
  const ask = (each: string) => scheduler.requestTurn(each).then(() => scheduler.takeTurn(each));
  expect(await scheduler.takeTurn(name)).toBeUndefined();
  const first = await ask(name);
  expect(await ask(name)).toBeUndefined();
  expect(await ask('another')).toBeDefined();
  await first?.end();
  expect(await scheduler.takeTurn(name)).toBeDefined();
});

test('the turn of a process that died ends by itself, and a role without DDL rights can take the next', async () => {
  const dead = openScheduler('jobs');
  await dead.requestTurn('support');
  expect(await dead.takeTurn('support')).toBeDefined();
  await dead.close();
  await server.query(`
    update jobs.job set heartbeat_on = heartbeat_on - interval '1 minute';
    update jobs.queue set monitor_on = null, monitor_claim_on = null;
    create role app login password 'app';
    grant usage on schema jobs to app;
    grant select, insert, update, delete on all tables in schema jobs to app`);
  const next = openScheduler('jobs', server.url.replace(`postgres:${password}`, 'app:app'));
  for (const name of ['support', 'new']) {
    await next.requestTurn(name);
    expect(await next.takeTurn(name)).toBeDefined();
  }
});

test('instances that learn in the background reflect on each run once', async () => {
  const [schema, jobs] = [newSchema(), newSchema()];
  const model = scriptedModel({ reflector: { key_insight: 'Be brief.' }, curator: { operations: [] } });
  const store = openPostgres(pooler.url, { schema });
  const errors: unknown[] = [];
  await store.reserveNumbers('support', 0);
  await Promise.all(
    Array.from({ length: 4 }, async () => {
      const ace = createAce({
        name: 'support',
        model,
        store,
        scheduler: openScheduler(jobs),
        settleMs: 0,
        deadlineMs: 30_000,
      });
      onTestFinished(() => ace.close());
      ace.on('error', (error) => errors.push(error));
      for (let count = 0; count < 3; count += 1) {
        const run = await ace.startRun({ input: 'A question' });
        await run.end({ output: 'An answer' });
        await ace.feedback(run.id, { score: 0 });
      }
    }),
  );
  const learned = (): Promise<unknown[]> => store.listRuns('support', { status: 'learned', limit: 20 });
  await vi.waitUntil(async () => (await learned()).length === 12, { timeout: 150_000, interval: 100 });
  expect([model.requests.filter(({ role }) => role === 'reflector').length, errors]).toEqual([12, []]);
});

test('its errors hold no password', async () => {
  await expect(openScheduler('jobs', server.url.replace(password, 'hunter2')).requestTurn('a')).rejects.toMatchObject({
    code: 'store-failed',
    message: expect.stringMatching(/^(?!.*hunter2)The PostgreSQL scheduler .* Check the user and the password\.$/),
  });
});
