import { memoryStore } from '@ace/core';
import { expect, it } from 'vitest';
import { distinctRule, teachAs } from '../../../packages/core/test/setup.ts';
import { checkPage, checkView, markup } from './check-view.ts';
import { inUse, open } from './open-studio.ts';
import { shop } from './shop.ts';
import { expectToast } from './toast.ts';

const untried = { trial: () => '' };

it('says who taught each own lesson, and shares, rewords and refuses', async () => {
  const store = memoryStore();
  const ace = shop(untried, { store, minSupport: 3 });
  const studio = await open(ace);
  const { page, see, press, visit } = studio;
  await visit('/own-lessons');
  await see('No user has a lesson of their own');
  await checkPage(studio);

  await teachAs(ace, 'eve', 'Sign off with a smile.');
  await store.expireRuns('support', '9999-01-01T00:00:00.000Z');
  for (const user of ['ann', markup]) await teachAs(ace, user, 'Answer in short sentences.');
  await teachAs(ace, 'bob', 'Give prices without tax.');
  await checkView(studio, 'own-lessons', 'Confirmed by 2 of the 3 users needed');
  await see(`Taught by ${markup}, in this run.`);
  await see('The runs that taught it have expired.', 'article:has-text("a smile")');

  await press('Refuse');
  await page.getByText('Sign off with a smile.').waitFor({ state: 'detached' });
  await press('Share');
  await page.getByText('Answer in short sentences.').waitFor({ state: 'detached' });
  await press('Reword and share');
  await page.getByRole('textbox', { name: /^Lesson/ }).fill('Give prices with and without tax.');
  await page.keyboard.press('Control+Enter');
  await see('No user has a lesson of their own');
  expect(await inUse(ace)).toEqual(['Answer in short sentences.', 'Give prices with and without tax.']);
});

it('pages, finds a user, and tells the second of two who decide', async () => {
  const ace = shop(untried);
  for (let index = 0; index < 21; index++) await teachAs(ace, `user-${index}`, distinctRule(index));
  const studio = await open(ace);
  const { page, see, follow, press, visit } = studio;
  await visit('/own-lessons');
  await follow('Newer');
  await see('user-20');
  expect(await page.getByRole('article').count()).toBe(1);

  await page.getByRole('searchbox').fill('user-7');
  await page.keyboard.press('Enter');
  await see(distinctRule(7));
  const [{ id = '' } = {}] = await ace.playbook().proposals({ userId: 'user-7' });
  // Just ahead of the request, since a poll would take the button away.
  await page.route(/\/approve\?/, async (route) => {
    await ace.playbook().reject(id);
    await route.continue();
  });
  await expectToast(studio, 'was rejected', () => press('Share'));
  expect(await inUse(ace)).toEqual([]);
});

it('shares one lesson on a double click, and not the one that takes its place', async () => {
  const ace = shop(untried);
  await teachAs(ace, 'ann', 'Answer in short sentences.');
  await teachAs(ace, 'eve', 'Sign off with a smile.');
  const { page, see, press, visit } = await open(ace);
  await visit('/own-lessons');
  await press('Share');
  await page.getByText('Answer in short sentences.').waitFor({ state: 'detached' });
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.reload();
  await see(/Sign off with a smile|No user has/);
  expect(await inUse(ace)).toEqual(['Answer in short sentences.']);
});
