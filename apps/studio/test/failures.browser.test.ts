import type { RecordedRun } from '@ace/core';
import { expect, it } from 'vitest';
import { checkPage, checkView, markup } from './check-view.ts';
import { add, open, rule } from './open-studio.ts';
import { supportAgent } from './support-agent.ts';

const failed = (name: string, error: string, daysAgo?: number): RecordedRun => ({
  input: `Please ${name} order ${daysAgo ?? 0}. ${name === 'track' ? markup : ''}`,
  output: 'Sorry.',
  steps: [{ type: 'tool', name, error }],
  ...(daysAgo !== undefined && { createdAt: new Date(Date.now() - Math.floor(daysAgo) * 86_400_000).toISOString() }),
});

it('says when nothing has gone wrong', async () => {
  const studio = await open(supportAgent().ace);
  await studio.visit('/failures');
  await studio.see('Nothing has gone wrong twice');
  await checkPage(studio);
});

it('shows the largest failure first, with its chart, its lesson and its examples, and marks its return', async () => {
  const { ace, willLearn } = supportAgent({ review: 'none', trial: false });
  const refused = (daysAgo?: number): RecordedRun => failed('refund', 'The amount is over the limit.', daysAgo);
  await ace.runs.import([failed('track', markup, 8), failed('track', markup, 3), failed('cancel', 'Too late.', 2)]);
  willLearn([add(rule)]);
  await ace.runs.import([20, 12, 11, 11.5, 5].map(refused));
  const studio = await open(ace);
  const { page, see, follow, visit } = studio;
  await visit('/failures');
  await see(rule);
  expect(await page.locator('.failure .facts > b:visible').allInnerTexts()).toEqual(['5 runs', '2 runs']);
  expect(await page.getByText('It came back.').count()).toBe(0);
  const charts = page.locator('.failure').getByRole('img');
  expect(await charts.first().getAttribute('aria-label')).toMatch(/At most 2, .* Its lesson went live on /);
  expect(await charts.last().getAttribute('aria-label')).not.toContain('went live');

  await ace.learn([refused()]);
  await checkView(studio, 'failures', 'It came back.');
  await page.getByText('Failures that happened only once').press('Enter');
  await see(/Too late/);
  await page.getByText('3 examples').press('Enter');
  await follow('See the run');
  await see('The amount is over the limit.', '.steps');

  const [, second] = await ace.runs.failures();
  await visit(`/failures?group=${encodeURIComponent(second?.id as string)}`);
  await see(/^Please track order 3/);
  await expect.poll(() => page.locator('h2:focus').textContent()).toContain('track');
});
