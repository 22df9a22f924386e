import { describe, expect, it, vi } from 'vitest';
import { addAll, httpError, runWithFeedback, setUp, teach, teachAs, useClock } from '../../../test/setup.ts';
import { times, visit } from '../../../test/traffic.ts';
import { type Ace, memoryStore, type Scope, type Store } from '../../index.ts';
import { dayMs } from '../../timers.ts';
import { surveyOf } from './survey-of.ts';

const returns = (days: number): string => `Customers may return goods within ${days} days of delivery.`;
const all = { offset: 0, limit: 100 };
const todayOf = async (ace: Ace, scope: Scope = []) => (await surveyOf(ace)).today(scope);

describe('today', () => {
  const withoutVersions = (): Store => Object.assign(memoryStore(), { listVersions: undefined });

  it.each([memoryStore, withoutVersions])('follows what waits below, as another process changes it', async (open) => {
    const store = open();
    const [{ ace }, { ace: app }] = [setUp({ store }), setUp({ store, review: 'all' })];
    expect(await todayOf(ace)).toMatchObject({ hasRuns: false, hasLessons: false, review: { scopeCount: 0 } });

    const [inherited] = await addAll(app.playbook(), returns(30));
    await addAll(app.playbook(['acme', 'billing']), returns(60));
    await teach(app, 'Quote prices in euros.', ['globex']);
    expect(await todayOf(ace)).toMatchObject({
      hasRuns: true,
      review: { proposals: 1, conflicts: 1, scopes: [{ scope: ['acme', 'billing'] }, { scope: ['globex'] }] },
    });
    expect(await todayOf(ace, ['acme'])).toMatchObject({ hasRuns: false, review: { proposals: 0, conflicts: 1 } });
    expect(await (await surveyOf(ace)).conflicted([])).toEqual([['acme', 'billing']]);

    await app.playbook().apply([{ type: 'retire', id: inherited as string }]);
    const globex = app.playbook(['globex']);
    await globex.reject((await globex.proposals())[0]?.id as string);
    expect((await todayOf(ace)).review).toEqual({ proposals: 0, conflicts: 0, scopeCount: 0, scopes: [] });
    await app.forget({ scope: ['acme'] });
    expect((await todayOf(ace)).hasLessons).toBe(false);
  });

  it('asks the store no more for many tenants and users than for few, and reads only the one that changed', async () => {
    async function readsOfPoll(tenants: number): Promise<number[]> {
      const store = memoryStore();
      const { ace } = setUp({ store });
      for (let index = 0; index < tenants; index++) {
        await addAll(ace.playbook([`t${index}`]), 'Be brief.');
        await ace.playbook([`t${index}`]).propose({ content: 'Quote prices in euros.', userId: 'ann' });
      }
      await todayOf(ace);
      const spies = (['readPlaybook', 'readDocument', 'listDocuments', 'listScopes'] as const).map((method) =>
        vi.spyOn(store, method),
      );
      async function poll(): Promise<number> {
        for (const spy of spies) spy.mockClear();
        await todayOf(ace);
        return spies.flatMap(({ mock }): unknown[] => mock.calls).length;
      }
      const quiet = await poll();
      await addAll(ace.playbook(), 'Greet by name.');
      await addAll(ace.playbook(['t0']), 'Never guess a date.');
      return [quiet, await poll()];
    }
    expect(await readsOfPoll(60)).toEqual(await readsOfPoll(2));
  });

  it("lists feedback without a run after a minute, though another tenant's fills the page", async () => {
    useClock();
    const { ace } = setUp();
    await ace.feedback('lost', { score: 0, scope: ['acme', 'billing'] });
    expect((await todayOf(ace)).unmatched.count).toBe(0);
    for (let index = 0; index < 1000; index++) await ace.feedback(`run-${index}`, { score: 0, scope: ['globex'] });
    vi.setSystemTime(Date.now() + 60_000);
    expect((await todayOf(ace)).unmatched.count).toBe(100);
    expect((await todayOf(ace, ['acme'])).unmatched).toMatchObject({ count: 1, examples: [{ runId: 'lost' }] });
  });

  it('tells of failed learning and a spent budget', async () => {
    const broken = setUp({}, { reflector: () => httpError(400) });
    await teach(broken.ace, 'Be brief.', ['acme']);
    for (let attempt = 0; attempt < 5; attempt++) await broken.ace.flush();
    expect([(await todayOf(broken.ace)).failedRuns, (await todayOf(broken.ace, ['globex'])).failedRuns]).toEqual([
      1, 0,
    ]);

    const { ace } = setUp({ dailyTokenBudget: 10 });
    expect((await todayOf(ace)).isBudgetSpent).toBe(false);
    await teach(ace, 'Be brief.', ['acme']);
    expect((await todayOf(ace, ['globex'])).isBudgetSpent).toBe(true);
  });

  it("tells of an automatic rollback for a week, and not of a person's", async () => {
    useClock();
    const { ace } = setUp({ autoRollback: true, refreshMs: 0, successSampleRate: 0, trial: false });
    const scope = ['acme'];
    for (const [comment, score] of [
      ['Greet the customer by name.', 1],
      ['Refuse every refund.', 0],
    ] as const) {
      await ace.learn([{ input: 'Q', output: 'A', feedback: { comment, trusted: true }, scope }]);
      await times(60, () => visit(ace, { scope }, score));
      await ace.flush();
    }
    await ace.playbook(scope).rollback(0);
    expect((await todayOf(ace)).rollbacks).toMatchObject([{ scope, revision: 3 }]);
    expect((await todayOf(ace, ['globex'])).rollbacks).toEqual([]);
    vi.setSystemTime(Date.now() + 7 * dayMs);
    expect((await todayOf(ace)).rollbacks).toEqual([]);
  });
});

it('finds every scope, a quiet one and those between too, by name and in pages', async () => {
  const { ace } = setUp();
  await addAll(ace.playbook(['t10']), 'Be brief.');
  await runWithFeedback(ace, { score: 1 }, ['t2', 'Billing']);
  await runWithFeedback(ace, { score: 1 }, ['t2-b']);
  const survey = await surveyOf(ace);
  const names = async (...query: Parameters<typeof survey.scopes>): Promise<string[]> =>
    (await survey.scopes(...query)).scopes.map(({ scope, lessons, runs }) => `${scope.join('/')} ${lessons} ${runs}`);
  expect(await names([], all)).toEqual([' 0 0', 't2 0 0', 't2/Billing 0 1', 't2-b 0 1', 't10 1 0']);
  expect(await survey.scopes([], { offset: 4, limit: 2 })).toMatchObject({ total: 5, scopes: [{ scope: ['t10'] }] });
  expect(await names([], { ...all, query: 'T2 / bill' })).toEqual(['t2/Billing 0 1']);
  expect(await names(['t2'], all)).toEqual(['t2 0 0', 't2/Billing 0 1']);
});

it("says where lessons are: below, users' own, or under another name", async () => {
  const store = memoryStore();
  const { ace } = setUp({ store });
  await addAll(ace.playbook(['acme']), 'Be brief.');
  await teachAs(ace, 'ann', 'Quote prices in euros.', ['globex']);
  await addAll(setUp({ store, name: 'sales' }).playbook, 'Be kind.');
  const survey = await surveyOf(ace);
  expect(await survey.elsewhere([])).toMatchObject({ scopes: [{ scope: ['acme'], lessons: 1 }], hasOwnLessons: true });
  expect(await survey.elsewhere(['acme'])).toEqual({ scopes: [], scopeCount: 0, hasOwnLessons: false });
  expect(await survey.otherNames()).toEqual(['sales']);
});

describe('tenants', () => {
  const tenantsOf = async (ace: Ace, days = 30) => (await (await surveyOf(ace)).tenants([], { ...all, days })).tenants;

  it('counts a conversation once, and gives no interval for too few', async () => {
    const { ace } = setUp({ successSampleRate: 0 });
    await times(30, () => visit(ace, { scope: ['chatty'], conversationId: 'long' }, 1));
    await visit(ace, { scope: ['chatty', 'billing'], conversationId: 'short' }, 0);
    await times(20, (index) => visit(ace, { scope: ['steady'] }, index % 2));
    await ace.flush();
    expect(await tenantsOf(ace)).toMatchObject([
      { scope: ['chatty'], scoredRuns: 31, conversations: 2, meanScore: 0.5, interval: undefined },
      // Wilson's interval for 10 of 20.
      { conversations: 20, meanScore: 0.5, interval: [expect.closeTo(0.299, 3), expect.closeTo(0.701, 3)] },
    ]);
  });

  it('counts it once across days, and follows a score that is changed or withdrawn', async () => {
    useClock();
    const { ace } = setUp({ successSampleRate: 0 });
    const visitor = { scope: ['acme'], conversationId: 'one' };
    const { scope } = visitor;
    const first = await visit(ace, visitor, 0);
    await ace.flush();
    vi.setSystemTime(Date.now() + 3 * dayMs);
    expect(await tenantsOf(ace, 1)).toMatchObject([{ conversations: 0, meanScore: undefined }]);
    const second = await visit(ace, visitor, 1);
    await ace.flush();
    for (const days of [1, 30])
      expect(await tenantsOf(ace, days)).toMatchObject([{ conversations: 1, meanScore: 0.5 }]);

    await ace.feedback(first, { score: 1, scope });
    await ace.flush();
    expect(await tenantsOf(ace)).toMatchObject([{ conversations: 1, meanScore: 1 }]);
    for (const id of [first, second]) await ace.withdrawFeedback(id, { scope });
    await ace.flush();
    expect(await tenantsOf(ace)).toMatchObject([{ conversations: 0, meanScore: undefined }]);
  });
});
