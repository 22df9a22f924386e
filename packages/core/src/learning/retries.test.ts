import { describe, expect, it, vi } from 'vitest';
import {
  addAll,
  contentsOf,
  dumpOf,
  faithful,
  httpError,
  runWithFeedback,
  setUp,
  teach,
  unreliable,
  useClock,
} from '../../test/setup.ts';
import { times } from '../../test/traffic.ts';
import { memoryStore } from '../index.ts';
import { retryAfterMsOf } from '../roles/retry-after.ts';
import { dayMs } from '../timers.ts';

describe('backoff', () => {
  it.each([
    [{ headers: new Headers({ 'Retry-After': '120' }) }, 120_000],
    [{ lastError: { responseHeaders: { 'retry-after-ms': '1500', 'retry-after': '2' } } }, 1500],
    [{ cause: { response: { headers: { 'retry-after': 'Fri, 01 Jan 2100 00:00:00 GMT' } } } }, 3_600_000],
    [{ retryAfterMs: 7000 }, 7000],
    [{ headers: { 'retry-after': 'soon' } }, undefined],
    [{ headers: new Headers() }, undefined],
  ])('reads Retry-After from error %#', (error, milliseconds) => {
    expect(retryAfterMsOf(error)).toBe(milliseconds);
  });

  it('calls no model before Retry-After, even on flush', async () => {
    useClock();
    let refusal: Error | undefined = Object.assign(httpError(429), { headers: { 'retry-after': '600' } });
    const { ace, playbook, calls } = setUp({}, { reflector: (request) => refusal ?? faithful.reflector(request) });
    await teach(ace, 'Be brief.');
    refusal = undefined;
    vi.setSystemTime(Date.now() + 500_000);
    await runWithFeedback(ace, { comment: 'Quote prices in euros.' });
    expect((await ace.flush()).errors).toMatchObject([{ code: 'model-failed' }]);
    expect(calls('reflector')).toHaveLength(1);
    vi.setSystemTime(Date.now() + 101_000);
    await ace.flush();
    expect(await contentsOf(playbook)).toHaveLength(2);
  });

  it('spreads out the runs that failed together', async () => {
    const { ace } = setUp({}, { reflector: httpError(400) });
    await times(20, () => runWithFeedback(ace, { score: 0 }));
    await ace.flush();
    const waits = (await ace.runs.list()).map(({ learning: { dueAt = 0, readyAt = 0 } }) => dueAt - readyAt);
    expect([Math.min(...waits) >= 22_500, Math.max(...waits) <= 30_000]).toEqual([true, true]);
    expect(Math.max(...waits) - Math.min(...waits)).toBeGreaterThan(1000);
  });
});

describe('retention', () => {
  it('deletes runs that the budget never paid for, unmatched feedback, and rejected or stale proposals', async () => {
    useClock();
    const store = memoryStore();
    const { ace, playbook, errors } = setUp({ store, review: 'all' });
    const [id = ''] = await addAll(playbook, 'Be brief.');
    const rewriting = { curator: { operations: [{ type: 'update', id, content: 'Be a zebra.' }] } };
    await teach(setUp({ store, review: 'all' }, rewriting).ace, 'Say less.');
    await playbook.apply([{ type: 'retire', id }]);
    await playbook.reject((await playbook.propose({ content: 'Mention the zebra.' })).proposed[0]?.id as string);
    await playbook.propose({ content: 'Quote prices in euros.' });
    await ace.feedback('never-started', { comment: 'zebra' });
    const stuck = await runWithFeedback(ace, { comment: 'zebra' });
    await setUp({ store, dailyTokenBudget: 1 }).ace.flush();
    expect(await playbook.proposals({ includeRejected: true })).toHaveLength(3);

    vi.setSystemTime(Date.now() + 31 * dayMs);
    await ace.flush();
    expect(await dumpOf(store)).not.toContain('zebra');
    expect(await playbook.proposals()).toMatchObject([{ operation: { content: 'Quote prices in euros.' } }]);
    expect(errors).toMatchObject([
      { code: 'limit-exceeded', runIds: [stuck] },
      { code: 'not-found', runIds: ['never-started'] },
    ]);
  });

  it('goes through many pages of documents that share an id, in one process of many', async () => {
    const store = memoryStore();
    const old = Array.from({ length: 1200 }, (_, index) => ({
      scope: [`t${index}`],
      kind: 'day',
      id: '2001-01-01/0',
      version: 1,
      value: {},
    }));
    await store.writeDocuments('test', old);
    const expireRuns = vi.spyOn(store, 'expireRuns');
    await times(3, () => setUp({ store }).ace.flush());
    expect(await store.listDocuments('test', { kind: 'day', limit: 1 })).toEqual([]);
    expect(expireRuns).toHaveBeenCalledOnce();
  });
});

it("bounds one run's steps while the store is down, and still stores its end", async () => {
  useClock();
  const { store, state } = unreliable(memoryStore());
  const { ace, errors } = setUp({ store });
  const run = await ace.startRun({ input: 'A question' });
  state.mode = 'down';
  run.record({ type: 'model', text: 'First' });
  vi.setSystemTime(Date.now() + 6000);
  for (let index = 0; index < 1100; index += 1) run.record({ type: 'model', text: `Step ${index}` });
  state.mode = 'up';
  await run.end({ output: 'An answer' });
  const stored = await ace.runs.get(run.id);
  expect([stored?.output, stored?.steps.at(-1)]).toMatchObject(['An answer', { text: 'Step 998' }]);
  expect(errors.filter(({ code }) => code === 'limit-exceeded')).toHaveLength(1);
});
