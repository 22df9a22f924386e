import { describe, expect, it, vi } from 'vitest';
import { addAll, contentsOf, faithful, httpError, runWithFeedback, setUp, teach, useClock } from '../../test/setup.ts';
import { type ModelReply, type ModelRequest, memoryStore } from '../index.ts';
import { dayMs } from '../timers.ts';

const costing =
  (role: keyof typeof faithful) =>
  (request: ModelRequest): ModelReply => ({
    text: JSON.stringify(faithful[role](request)),
    usage: { inputTokens: 90, outputTokens: 10 },
  });
const metered = { reflector: costing('reflector'), curator: costing('curator') };

function atNoon(): void {
  useClock();
  vi.setSystemTime('2030-03-30T12:00:00Z');
}

describe('stats', () => {
  it("gives each day's scores, cost and size, for a scope and those below it", async () => {
    atNoon();
    const { ace, playbook } = setUp({ dailyTokenBudget: 5000, maxBullets: 50, successSampleRate: 0 }, metered);
    const id = await teach(ace, 'Be brief.');
    await teach(ace, 'Quote prices in euros.', ['acme', 'sales']);
    vi.setSystemTime(Date.now() + dayMs);
    const [added] = await addAll(playbook, 'Sign with your first name.', 'Never guess a delivery date.');
    await playbook.apply([{ type: 'retire', id: added as string }]);
    await ace.feedback(id, { score: 1, source: 'expert' });
    await ace.flush();
    await runWithFeedback(ace, { score: 1 }, ['other']);

    const all = await ace.stats({ days: 3 });
    expect(all.days).toMatchObject([
      { date: '2030-03-29', scoredRuns: 0, meanScore: undefined, playbook: { bullets: 0, tokens: 0 } },
      {
        scoredRuns: 2,
        meanScore: 0.25,
        usage: { curator: { calls: 2, inputTokens: 180, outputTokens: 20 } },
        playbook: { bullets: 1 },
      },
      { date: '2030-03-31', scoredRuns: 0, playbook: { bullets: 2, tokens: all.playbook.tokens } },
    ]);
    expect(all).toMatchObject({ budget: { used: 200, limit: 5000 }, runs: { pending: 1, failed: 0 } });
    expect(all.playbook).toMatchObject({ revision: 3, bullets: 2, maxBullets: 50, maxPlaybookTokens: 10_000 });
    const tenant = await ace.stats({ scope: ['acme'], days: 2 });
    expect(tenant).toMatchObject({
      budget: { used: 0, limit: undefined },
      runs: { pending: 0 },
      playbook: { bullets: 0 },
    });
    expect(tenant.days[0]).toMatchObject({ scoredRuns: 1, usage: { reflector: { calls: 1 } } });
    await ace.forget({ runId: id });
    expect((await ace.stats({ days: 2 })).days.map(({ playbook }) => playbook.bullets)).toEqual([0, 1]);
  });

  it('reads the history only as far back as the days asked for, and only once', async () => {
    atNoon();
    const store = memoryStore();
    const { playbook } = setUp({ store, refine: 'lazy' });
    for (let index = 0; index < 500; index += 1) {
      if (index % 100 === 0) vi.setSystemTime(Date.now() + dayMs);
      await addAll(playbook, `Rule ${index}.`);
    }
    const readHistory = vi.spyOn(store, 'readHistory');
    const { ace } = setUp({ store });
    const sizes = async (days: number): Promise<number[]> =>
      (await ace.stats({ days })).days.map((day) => day.playbook.bullets);
    const revisionsRead = async (): Promise<number> =>
      (await Promise.all(readHistory.mock.results.map(({ value }) => value))).flat().length;
    expect([await sizes(2), await revisionsRead()]).toEqual([[400, 500], 200]);
    await addAll(playbook, 'One more rule.');
    expect([await sizes(6), await revisionsRead()]).toEqual([[0, 100, 200, 300, 400, 501], 501]);
  });

  it('estimates the tokens of a model that reports none, and refuses a bad query', async () => {
    const { ace } = setUp();
    await teach(ace, 'Be brief.');
    expect((await ace.stats()).budget.used).toBeGreaterThan(200);
    await expect(ace.stats({ days: 400 })).rejects.toThrow(/days/);
  });
});

describe('the daily budget', () => {
  it('is shared by processes, keeps runs for the next day with their attempts, and says so once', async () => {
    atNoon();
    const options = { store: memoryStore(), dailyTokenBudget: 200 };
    await teach(setUp(options, metered).ace, 'Be brief.');
    const { ace, playbook, model, errors } = setUp(options, metered);
    const ids = [await teach(ace, 'Quote prices in euros.'), await teach(ace, 'Sign with your first name.')];
    expect([model.requests, errors.map(({ code }) => code)]).toEqual([[], ['budget-spent']]);
    expect((await ace.runs.get(ids[0] as string))?.learning).toMatchObject({ status: 'pending', attempts: 0 });
    expect(await ace.stats({ days: 1 })).toMatchObject({ days: [{ scoredRuns: 3 }], runs: { pending: 2 } });

    vi.setSystemTime('2030-03-31T00:00:01Z');
    await setUp({ ...options, dailyTokenBudget: 1000 }, metered).ace.flush();
    expect(await contentsOf(playbook)).toHaveLength(3);
  });

  it('keeps a reflection that was paid for, and resumes in the background at midnight', async () => {
    useClock();
    vi.setSystemTime('2030-03-30T23:58:00Z');
    const { ace, playbook, calls } = setUp({ dailyTokenBudget: 100, learning: 'background' }, metered);
    await teach(ace, 'Be brief.');
    expect(await contentsOf(playbook)).toEqual([]);
    await vi.advanceTimersByTimeAsync(160_000);
    await vi.waitFor(async () => expect(await contentsOf(playbook)).toEqual(['Be brief.']), 30_000);
    expect(calls('reflector')).toHaveLength(1);
    await ace.close();
  });

  it.each([1000, null])(
    'lets waiting runs go once it is set to %s, in a process that it had stopped',
    async (raised) => {
      atNoon();
      const store = memoryStore();
      await teach(setUp({ store, dailyTokenBudget: 200 }, metered).ace, 'Be brief.');
      const { ace, playbook } = setUp({ store, learning: 'background' }, metered);
      await teach(ace, 'Quote prices in euros.');
      await setUp({ store, dailyTokenBudget: 150 }, metered).ace.flush();
      await ace.flush();
      expect(await contentsOf(playbook)).toEqual(['Be brief.']);

      await addAll(setUp({ store, dailyTokenBudget: raised }).ace.playbook(['other']), 'Sign with your first name.');
      await vi.advanceTimersByTimeAsync(60_000);
      await vi.waitFor(async () => expect(await contentsOf(playbook)).toHaveLength(2), 30_000);
      await ace.close();
    },
  );

  it('lets go of what an older process puts off after it was raised', async () => {
    atNoon();
    const store = memoryStore();
    const old = setUp({ store, dailyTokenBudget: 200 }, metered).ace;
    await teach(old, 'Be brief.');
    const { ace, playbook } = setUp({ store, dailyTokenBudget: 1000 }, metered);
    await ace.flush();
    await teach(old, 'Quote prices in euros.');
    expect(await contentsOf(playbook)).toHaveLength(1);
    vi.setSystemTime(Date.now() + 301_000);
    await ace.flush();
    expect(await contentsOf(playbook)).toHaveLength(2);
  });

  it('counts a failed call, but no tokens for it', async () => {
    const { ace } = setUp({}, { reflector: httpError(503) });
    await teach(ace, 'Be brief.');
    expect((await ace.stats({ days: 1 })).days[0]?.usage.reflector).toEqual({
      calls: 1,
      inputTokens: 0,
      cachedTokens: 0,
      outputTokens: 0,
    });
  });
});
