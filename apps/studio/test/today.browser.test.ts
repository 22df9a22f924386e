import { createAce, memoryStore } from '@ace/core';
import { expect, it, onTestFinished, vi } from 'vitest';
import { checkPage, checkView, markup } from './check-view.ts';
import { add, open, returns, rule } from './open-studio.ts';
import { keys } from './serve-studio.ts';
import { supportAgent } from './support-agent.ts';

it('opens on how to begin, says where the lessons are, and is calm once there are runs', async () => {
  const store = memoryStore();
  await createAce({ name: 'sales', store, learning: 'external' })
    .playbook()
    .apply([add(rule)]);
  const { ace, ask } = supportAgent({ store });
  const studio = await open(ace, `#key=${keys.admin}`);
  const { page, see, visit, follow } = studio;
  await see('No runs yet. Here is how to begin.');
  await see('The same store also holds sales.');
  await checkPage(studio);

  await ace.playbook(['acme']).apply([add(rule)]);
  await ask('Refund my sofa.');
  await ace.flush();
  await page.reload();
  await see('Nothing needs you today');
  await visit('/playbook');
  await follow('acme');
  await see(rule);
});

it('lists what needs a person in any scope below, each with its link, and shows a tenant only its own', async () => {
  const { ace, willLearn } = supportAgent({ review: 'screened', trial: false });
  ace.on('error', () => undefined);
  const failing = (error: string, scope: string[]): Promise<unknown> =>
    ace.learn([
      { input: 'Refund it.', output: 'No.', scope, steps: [{ type: 'tool', name: 'refund', input: {}, error }] },
    ]);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 3_600_000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  await ace.feedback(markup, { score: 0, scope: ['globex'] });
  await ace.playbook([markup]).apply([add(returns(30)), add(returns(60))]);
  for (const _ of [1, 2]) await failing(markup, ['globex']);
  willLearn([add(rule)]);
  await failing('Over the limit.', ['acme']);
  vi.useRealTimers();
  willLearn([]);
  await failing('Over the limit.', ['acme']);
  willLearn(Object.assign(new Error('Bad request'), { status: 400 }));
  await failing('No such order.', ['globex']);
  for (let attempt = 0; attempt < 5; attempt++) await ace.flush();

  const studio = await open(ace, `#key=${keys.admin}`);
  const { page, see, follow, visit, server } = studio;
  await checkView(studio, 'today', '1 conflict to review');
  for (const [link, text] of [
    ['1 conflict to review', returns(60)],
    ['Learning failed on 1 run', 'Refund it.'],
    ['1 failure came back', 'Over the limit.'],
    ['1 recurring failure without a lesson', 'refund: <img'],
  ] as const) {
    await follow(link);
    await page.getByRole('heading', { name: 'Today' }).waitFor({ state: 'detached' });
    await see(text, 'main');
    await visit('/today');
  }
  await see('Feedback names 1 unknown run');

  await page.goto(`${server.url}/#key=${keys.acme}`);
  await see('acme', '.switcher');
  await see('1 failure came back');
  expect(await page.locator('.need').count()).toBe(1);
});
