import { type ModelRequest, memoryStore } from '@ace/core';
import { expect, it } from 'vitest';
import { checkPage, checkView, markup } from './check-view.ts';
import { add, open } from './open-studio.ts';
import { keys } from './serve-studio.ts';
import { ask, shop, trial, writing } from './shop.ts';

const [returns, shipping] = [`How long do I have to return it? ${markup}`, 'What does shipping cost?'];
const [days45, sweeping] = ['We accept a return for 45 days.', 'Always say 45 days.'];
const story = '/playbook/bullet?id=general-00001';

it("shows a lesson's trial, says when the answers are gone, and shows a tenant only the counts", async () => {
  const store = memoryStore();
  const ace = shop({ reflector: writing(sweeping, days45) }, { store });
  await ask(ace, shipping, { score: 1 });
  await ask(ace, returns, { comment: 'No, 45 days.' });
  const studio = await open(ace);
  const { page, see, follow, visit } = studio;
  await see('Fixed 1, broke 0');
  await visit(story);
  await checkView(studio, 'bullets/*/evidence', 'It fixes its run.');
  await see('You have 30 days to return it.', '.answers');
  await page.getByText('1 other wording lost').click();
  await see('It fixes its run, but breaks 1 other run.');
  await follow(shipping);
  await see('Shipping costs $5.');

  await store.expireRuns('support', '9999-01-01T00:00:00.000Z');
  await visit(story);
  await see('The answers before and after are gone.');
  await see('A run that is no longer stored');

  const tenant = await open(ace, `#key=${keys.acme}`);
  await tenant.page.waitForURL(/#\/today/);
  await tenant.visit(story);
  await tenant.see('a scope above yours, whose runs you cannot see. Of 2 runs, the lesson fixed 1 and broke 0.');
  await tenant.press('Try removing it');
  await tenant.see('This scope has no stored run to try it on.');
});

it('tries a removal by keyboard, with the cost first and a way to stop, and sorts by what it found', async () => {
  const hung: (AbortSignal | undefined)[] = [];
  let isHanging = true;
  const answer = async (request: ModelRequest): Promise<string> =>
    isHanging ? new Promise(() => hung.push(request.signal)) : trial(request);
  const ace = shop({ trial: answer });
  await ace.playbook().apply([add('Greet by name.'), add(days45)]);
  for (const input of [returns, shipping]) await ask(ace, input, { score: 1 });
  const studio = await open(ace);
  const { page, see, follow } = studio;
  await follow(/We accept a return/);
  await see('No trial of this wording is on record here.');
  await page.getByRole('button', { name: 'Try removing it' }).focus();
  const enter = async (text: string | RegExp): Promise<void> => {
    await page.keyboard.press('Enter');
    await see(text);
  };
  await enter(/2 stored runs again, for about 4 model calls and \d+ tokens/);
  expect(hung).toEqual([]);
  await enter('Answered 0 of 2 runs…');
  await expect.poll(() => hung).toHaveLength(2);
  await enter('Stopped.');
  await expect.poll(() => hung.map((signal) => signal?.aborted)).toEqual([true, true]);

  isHanging = false;
  await enter('about 4 model calls');
  await enter('Broken: 1 run');
  await see('Right only with it');
  await checkPage(studio);

  await follow('Playbook');
  await page.getByLabel('Order').selectOption('Best effect');
  await expect
    .poll(() => page.locator('.virtual').textContent())
    .toMatch(/^Best effect.*45 days.*Fixed 1, broke 0.*Untried\s+1 lesson.*Greet by name/s);
  await page.getByLabel('Show kind').selectOption('Untried');
  await page.getByText(days45).waitFor({ state: 'detached' });
});

it('shows which run a proposal broke, and tries it in other words', async () => {
  const ace = shop({ reflector: () => ({ key_insight: sweeping }) });
  await ask(ace, shipping, { score: 1 });
  await ask(ace, returns, { comment: 'No, 45 days.' });
  const { page, see, press, visit } = await open(ace);
  await visit('/review');
  await see(shipping, '.runs-named:below(:text("It broke"))');
  await press(/^Edit and approve/);
  await page.getByRole('textbox', { name: /^Lesson/ }).fill(days45);
  for (const name of ['Try it', 'Start']) await page.getByRole('dialog').getByRole('button', { name }).click();
  await see('Of 2 runs, the change fixed 1 and broke 0.', 'dialog');
});

it("drops a try's report once the proposal reads differently", async () => {
  const ace = shop({}, { review: 'all' });
  await ask(ace, shipping, { score: 1 });
  await ace.playbook().propose({ content: days45 });
  const { page, see, press, visit } = await open(ace);
  await visit('/review');
  for (const name of ['Try it', 'Start']) await press(name);
  await see('the change made no difference');
  // As when another user's wording comes to lead it.
  await page.route(/\/v1\/proposals\?/, async (route) => {
    const response = await route.fetch({ headers: { authorization: `Bearer ${keys.admin}` } });
    await route.fulfill({ contentType: 'application/json', body: (await response.text()).replace(days45, sweeping) });
  });
  await see(sweeping, 'section');
  expect(await page.getByText('the change made no difference').count()).toBe(0);
  await page.unrouteAll({ behavior: 'wait' });
});
