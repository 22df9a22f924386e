import { type Ace, type AceOptions, createAce, type Store } from '@ace/core';
import { policyOf } from '@ace/core/inspect';
import { scriptedModel } from '@ace/core/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addAll, contentsOf, distinctRules, faithful, finishedRun, runWithFeedback } from '../../core/test/setup.ts';

const dayMs = 86_400_000;
const pass = (days: number): void => void vi.setSystemTime(Date.now() + days * dayMs);

/** Some 12,000 tokens. */
const rules = distinctRules(600).map((rule) => `${rule} ${rule.toUpperCase()}`);

/** What must hold between processes that share a database. Each `Ace` stands for one. */
export function testPolicies(openStore: () => Store): void {
  function setUp(): (options?: Partial<AceOptions>) => Ace {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const store = openStore();
    return (options) =>
      createAce({
        name: 'test',
        model: scriptedModel(faithful),
        store,
        learning: 'external',
        deadlineMs: 30_000,
        ...options,
      });
  }

  test("a worker keeps runs for the app's year, and holds lessons for its review", async () => {
    const open = setUp();
    const app = open({ retention: 365 * dayMs, review: 'all' });
    const old = await finishedRun(app);
    pass(60);
    await runWithFeedback(app, { score: 0, comment: 'Refunds need a receipt.', trusted: true });
    const worker = open();
    expect(await worker.flush()).toMatchObject({ applied: [], proposed: [{}] });
    expect(await worker.runs.get(old)).toBeDefined();
    pass(306);
    await worker.flush();
    expect(await worker.runs.get(old)).toBeUndefined();
  });

  test("a script's vote prunes nothing under the app's limit", async () => {
    const open = setUp();
    const app = open({ maxPlaybookTokens: 50_000 });
    const [id = ''] = await addAll(app.playbook(), ...rules);
    await finishedRun(app);
    await app.flush();
    const script = open();
    await script.playbook().apply([{ type: 'vote', id, vote: 'helpful' }]);
    expect((await script.stats()).playbook).toMatchObject({ bullets: 600, maxPlaybookTokens: 50_000 });
    expect((await script.stats()).playbook.tokens).toBeGreaterThan(10_000);
  });

  test('without a policy nothing goes, and the defaults are then stored above what is there', async () => {
    const open = setUp();
    const script = open();
    await addAll(script.playbook(['acme', 'billing']), ...rules);
    const { runId } = await script.record({ input: 'Q', output: 'A' });
    pass(200);
    await script.flush();
    expect((await policyOf(script)).stored).toEqual({});

    const app = open();
    await finishedRun(app);
    await app.flush();
    await addAll(script.playbook(['acme', 'billing']), 'Be brief.');
    pass(0.5);
    await script.flush();
    expect(await contentsOf(script.playbook(['acme', 'billing']))).toHaveLength(601);
    expect(await script.runs.get(runId)).toBeDefined();
    const { stored } = await policyOf(script);
    expect(stored.retention).toBe(201 * dayMs);
    expect(stored.maxPlaybookTokens).toBeGreaterThan(
      (await script.stats({ scope: ['acme', 'billing'] })).playbook.tokens,
    );
  });

  test('processes that start at once all get their word in', async () => {
    const open = setUp();
    const apps = [open({ maxBullets: 50 }), open({ review: 'all' }), open({ passScore: 0.9 }), open()];
    await Promise.all(apps.map((app) => finishedRun(app).then(() => app.close())));
    const defaults = { maxPlaybookTokens: 10_000, retention: 30 * dayMs };
    expect((await policyOf(open())).stored).toMatchObject({
      ...defaults,
      maxBullets: 50,
      review: 'all',
      passScore: 0.9,
    });
  });
}
