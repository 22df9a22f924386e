import { accessibilityFindings } from 'browser-kit';
import { expect, it } from 'vitest';
import { add, inUse, open, rule } from './open-studio.ts';
import { supportAgent } from './support-agent.ts';

it('shows why learning failed, and retries it', async () => {
  const { ace, ask, willLearn } = supportAgent({ review: 'none' });
  ace.on('error', () => undefined);
  willLearn(Object.assign(new Error('Bad request'), { status: 400 }));
  const { runId } = await ask('Refund my sofa.');
  await ace.feedback(runId, { score: 0, comment: rule });
  for (let attempt = 0; attempt < 5; attempt++) await ace.flush();
  const { see, press, follow } = await open(ace);
  await follow('Runs');
  await follow('See why, and try again');
  await follow(/Refund my sofa/);
  await see((await ace.runs.get(runId))?.learning.reason as string);
  willLearn([add(rule)]);
  await press('Try learning again');
  await see('Learned from');
  expect(await inUse(ace)).toEqual([rule]);
});

it('trusts each feedback given here, keeps the earlier ones, and withdraws one with its lesson', async () => {
  const { ace, willLearn } = supportAgent({ review: 'screened' });
  willLearn([add(rule)]);
  await ace.record({ input: 'Refund my sofa.', output: 'Done.', userId: 'ann' });
  const { page, faults, see, press, follow } = await open(ace);
  await follow('Runs');
  await follow(/Refund my sofa/);
  const comments = ['That needs a manager.', 'And say sorry.'];
  for (const comment of comments) {
    await page.getByLabel('Not good').check();
    await page.getByLabel('What should the agent know?').fill(comment);
    await press('Send feedback');
    await page.getByRole('button', { name: 'Withdraw' }).nth(comments.indexOf(comment)).waitFor();
  }
  for (const comment of comments) await see(comment);
  await see(/^Learned$/);
  expect(await inUse(ace)).toEqual([rule]);
  expect(await accessibilityFindings(page)).toEqual([]);

  for (const count of [0, 1]) {
    await press('Withdraw');
    await page.getByText('Withdrawn', { exact: true }).nth(count).waitFor();
  }
  await expect.poll(() => inUse(ace)).toEqual([]);
  expect(faults).toEqual([]);
});
