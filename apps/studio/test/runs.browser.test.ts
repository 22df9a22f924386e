import { AceError, memoryStore } from '@ace/core';
import { expect, it } from 'vitest';
import { checkPage, checkView, markup } from './check-view.ts';
import { open } from './open-studio.ts';
import { supportAgent } from './support-agent.ts';

it('scores a run by the mean of its sources, in the list as in the results', async () => {
  const { ace, ask } = supportAgent({ learning: 'external' });
  const { runId } = await ask('Refund my sofa.');
  await ace.feedback(runId, { score: 0 });
  await ace.feedback(runId, { score: 1, source: 'studio' });
  await ace.flush();
  const { see, follow } = await open(ace);
  await follow('Runs');
  await see('Scored 50%');
  await follow('Results');
  await see(/^50%$/, 'section');
});

it('finds one bad answer among 500 runs by keyboard, and keeps the search in the address', async () => {
  const { ace } = supportAgent({ learning: 'external' });
  const createdAt = new Date(Date.now() - 5 * 86_400_000).toISOString();
  const feedback = { score: 0, comment: `Kettles have two years. ${markup}` };
  const bad = { input: 'Is my kettle covered?', output: `The warranty has run out. ${markup}`, feedback };
  await ace.record({ ...bad, id: 'bad', scope: ['acme'], userId: markup, createdAt });
  for (let index = 1; index < 500; index += 1) {
    await ace.record({ input: `Is kettle ${index} covered?`, output: 'The warranty holds.', feedback: { score: 1 } });
  }
  const studio = await open(ace);
  const { page, see, follow } = studio;
  await follow('Runs');
  await page.getByRole('searchbox').pressSequentially('WARRANTY kett');
  // A pause in the typing searches for a part of it, which finds as many.
  await page.locator('a[href*="WARRANTY+kett"]', { hasText: 'Older' }).waitFor();
  await see('More than 50 runs found');
  await follow('Older');
  await see('More than 100 runs found');
  await page.getByRole('searchbox').press('Tab');
  await page.keyboard.press('ArrowDown');
  await see('1 run found');
  expect(await page.locator('mark').allInnerTexts()).toEqual(['kettle', 'warranty']);
  expect(page.url()).toContain('runs?query=WARRANTY+kett&score=low');

  await checkView(studio, 'runs', 'The warranty has run out.');
  expect(await page.getByRole('searchbox').inputValue()).toBe('WARRANTY kett');
  await page.locator('.run-row').press('Enter');
  await page.waitForURL(/id=bad/);
  await page.goBack();
  await see('1 run found');

  await page.getByLabel('From').fill(new Date(Date.now() - 2 * 86_400_000).toISOString().slice(0, 10));
  await see('No such runs');
  await checkPage(studio);
  await follow('Show all runs');
  await see('Is kettle 499 covered?');
  expect(await page.getByRole('searchbox').inputValue()).toBe('');
});

it('filters by what came of a run, as its row says it, before and after a decision', async () => {
  const { ace, teach } = supportAgent({ learning: 'external' });
  const { page, see, visit } = await open(ace);
  await visit('/runs');
  await see('No runs yet');
  await teach({ type: 'add', content: 'Refunds over $500 need a manager.' });
  await visit('/runs?result=waiting');
  await see('Its lesson waits', '.run-row');
  for (const { id } of await ace.playbook().proposals()) await ace.playbook().approve(id);
  await page.reload();
  await see('No such runs');
  await page.getByLabel('What came of it').selectOption('Taught a lesson');
  await see('Taught a lesson', '.run-row');
});

it('says that the runs are being indexed, and shows the results by itself', async () => {
  const store = memoryStore();
  const { ace } = supportAgent({ learning: 'external', store });
  await ace.record({ input: 'Is my kettle covered?', output: 'Yes.' });
  const { page, see, visit } = await open(ace);
  store.indexRuns = () => Promise.reject(new AceError('still-indexing', 'Search again.'));
  await visit('/runs?query=kettle');
  await see('The runs are being indexed.');
  expect(await page.getByText('No such runs').count()).toBe(0);
  store.indexRuns = async () => false;
  await see('1 run found');
});
