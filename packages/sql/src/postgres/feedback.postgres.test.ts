import { expect, it, vi } from 'vitest';
import { feedbackLife } from '../../../core/test/feedback-life.ts';
import { modelOutages } from '../../../core/test/outages.ts';
import { setUp } from '../../../core/test/setup.ts';
import { openPostgres, usePostgres } from '../../test/use-postgres.ts';

const server = await usePostgres();

feedbackLife(() => openPostgres(server.url));
modelOutages(() => openPostgres(server.url));

it('learns all feedback that is sent again after 22 seconds without a database, at 70 runs a second', async () => {
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
  const store = openPostgres(server.url, { timeoutMs: 1000 });
  const { ace, errors } = setUp({ store, deadlineMs: 1 }, { reflector: { key_insight: '' } });
  // On a loaded machine, a store with so little patience also fails while the server is up.
  const patiently = { timeout: 90_000 };
  await vi.waitFor(() => ace.stats(), patiently);
  await server.stop({ crash: true });
  const ids: string[] = [];
  for (let second = 0; second < 22; second += 1) {
    const runs = await Promise.all(Array.from({ length: 70 }, () => ace.startRun({ input: 'Q' })));
    await Promise.all(runs.map((run) => run.end({ output: 'A' })));
    ids.push(...runs.slice(0, 6).map(({ id }) => id));
    vi.setSystemTime(Date.now() + 1000);
  }
  const send = (): Promise<{ known: boolean }>[] => ids.map((id) => ace.feedback(id, { score: 0 }));
  expect((await Promise.allSettled(send())).filter(({ status }) => status === 'fulfilled')).toEqual([]);

  await server.start();
  // Writes that began during the outage may still fail.
  await vi.waitFor(() => Promise.all(send()), patiently);
  await vi.waitFor(async () => {
    await ace.flush();
    expect(await ace.listFeedback({ limit: 1000, outcome: 'pending' })).toEqual([]);
    expect(await store.countRuns('test', { status: 'learned' })).toBe(ids.length);
    expect(await store.countRuns('test', {})).toBe(22 * 70);
  }, patiently);
  vi.useRealTimers();
  expect(errors.filter(({ code }) => code === 'limit-exceeded')).toEqual([]);
});
