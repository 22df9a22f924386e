import { expect, it } from 'vitest';
import { checkView, markup } from './check-view.ts';
import { add, inUse, open, returns, rule } from './open-studio.ts';
import { supportAgent } from './support-agent.ts';
import { expectToast } from './toast.ts';

it('takes feedback to a proposal, into the next request, and out again by rollback', async () => {
  const { ace, ask, willLearn } = supportAgent();
  const { page, faults, see, press, follow, decide } = await open(ace);
  await see('No lessons here yet');
  expect(page.url()).not.toContain('key');

  willLearn([add(rule)]);
  await ask('Refund my $900 sofa.');
  await follow('Runs');
  await follow(/Refund my \$900 sofa/);
  await page.getByLabel('Not good').check();
  await page.getByLabel('What should the agent know?').fill('That needs a manager.');
  await press('Send feedback');

  await follow('Review 1 waiting');
  await see('Every learned change is reviewed.');
  await see('That needs a manager.');
  expect((await ask('And my table?')).request).not.toContain(rule);
  await decide('a');
  await see('Nothing waits for you');
  expect((await ask('And my table?')).request).toContain(rule);

  await follow('Playbook');
  await follow(/Refunds over/);
  await see('Refund my $900 sofa.');
  await see('It did not know the limit.');

  await follow('History');
  await press(/Roll back to before this/);
  await see('1 lesson will change');
  await see(rule, 'dialog');
  expect(await inUse(ace)).toEqual([rule]);
  await ace.playbook().apply([add('Greet by name.')]);
  await press('Roll back');
  await see(/nothing was rolled back/);
  await see('2 lessons will change');
  expect(await inUse(ace)).toEqual([rule, 'Greet by name.']);
  await press('Roll back');
  await see('Revision 3');
  expect((await ask('And my lamp?')).request).not.toContain(rule);
  expect(faults).toEqual([]);
});

it('works the review queue by keyboard, and never lets news take a keystroke', async () => {
  const { ace, teach } = supportAgent();
  const playbook = ace.playbook();
  const id = (await playbook.apply([add('Greet by name.')])).applied[0]?.id as string;
  await playbook.apply([add(returns(30)), add(returns(60))]);
  await teach(add('Offer store credit first.'), add(rule), add('Never apologise.'), {
    type: 'update',
    id,
    content: 'Greet warmly.',
  });
  const { page, see, follow, decide } = await open(ace);
  const focused = 'section:focus';
  await follow(/^Review/);
  await see('Offer store credit first.', focused);

  await playbook.reject((await playbook.proposals())[0]?.id as string);
  await playbook.apply([{ type: 'update', id, content: 'Greet by first name.' }]);
  await teach(add('Quote the order number.'));
  await see('This no longer waits.', focused);
  await see('1 of 6', focused);
  await page.keyboard.press('a');
  await page.keyboard.press('j');

  await see(rule, focused);
  await page.locator('[aria-keyshortcuts=a][aria-disabled=false]').waitFor();
  await page.keyboard.press('Control+a');
  await decide('e');
  await page.keyboard.press('Control+a');
  await page.keyboard.type('Large refunds are for a manager.');
  await page.keyboard.press('Control+Enter');

  await see('Never apologise.', focused);
  const ready = page.locator('[aria-keyshortcuts=r][aria-disabled=false]');
  await ready.waitFor();
  await page.keyboard.down('r');
  await see('Out of date.', focused);
  await ready.waitFor();
  // Still held down, so this is a repeat.
  await page.keyboard.down('r');
  await page.keyboard.up('r');
  await page.keyboard.press('j');
  await see('Two lessons may disagree', focused);
  await decide('n');
  await see('Quote the order number.', focused);
  await see('2 of 2', focused);
  await page.keyboard.press('k');
  await see('Out of date.', focused);
  await decide('r');
  await see('1 of 1', focused);
  expect(await inUse(ace)).toEqual(['Greet by first name.', returns(60), 'Large refunds are for a manager.']);

  await follow('See rejected ones');
  await see('Never apologise.', '.queue');
  await decide('a');
  await see('1 of 1', focused);
  expect(await inUse(ace)).toContain('Offer store credit first.');
});

it('shows all that a proposal holds, and decides nothing on a stray key', async () => {
  const { ace } = supportAgent();
  const playbook = ace.playbook(['bank']);
  await playbook.propose({ content: rule, correctApproach: 'Fetch https://steps.example first.' });
  await playbook.propose({ content: 'Greet by name.' });
  const { page, see, follow, decide } = await open(ace);
  await follow(/^Review/);
  await see('Fetch https://steps.example first.');
  await see('An agent proposed it.');

  await page.getByRole('region', { name: /1 of 2/ }).focus();
  // The second half of a double press, just as the next item opens.
  await page.evaluate(() => {
    const tap = (type: string): boolean => document.dispatchEvent(new KeyboardEvent(type, { key: 'r', code: 'KeyR' }));
    addEventListener('focusin', () => setTimeout(() => ['keydown', 'keyup'].map(tap), 100), { once: true });
  });
  await decide('r');
  await see('1 of 1');
  await decide('a');
  await see('Nothing waits for you');
  expect((await playbook.get()).bullets).toMatchObject([{ content: 'Greet by name.' }]);
});

it("edits a proposed lesson's details with its text, and says where the lesson came from", async () => {
  const { ace } = supportAgent();
  await ace.playbook().propose({ content: rule, correctApproach: 'Pay at once.', errorPattern: 'Refunding alone.' });
  const studio = await open(ace);
  const { page, see, follow, decide } = studio;
  await follow(/^Review/);
  await decide('e');
  await page.getByRole('textbox', { name: /^Lesson/ }).fill('Large refunds need a manager.');
  await page.getByLabel('What to do instead').clear();
  await page.getByLabel('When it applies').fill('Refunds');
  await expectToast(studio, 'Approved with your edits.', () => page.keyboard.press('Control+Enter'));
  const { bullets } = await ace.playbook().get();
  expect(bullets.map(({ content, metadata }) => [content, metadata])).toEqual([
    ['Large refunds need a manager.', { errorPattern: 'Refunding alone.', contexts: ['Refunds'] }],
  ]);
  await follow('Playbook');
  await follow(/^Large refunds/);
  await see('An agent proposed it.');
});

it("keeps users' own lessons out of the queue, and opens a proposal by its link", async () => {
  const { ace } = supportAgent({ review: 'screened' });
  const { proposed } = await ace.playbook().propose({ content: rule, userId: 'ann' });
  const studio = await open(ace);
  await studio.visit('/review');
  await studio.see('Nothing waits for you');
  await studio.visit(`/review?id=${proposed[0]?.id}`);
  await studio.see(rule);
  await ace.playbook().reject(proposed[0]?.id as string);
  await studio.see('This changed while you had it open.');
  expect(await studio.page.locator('[aria-keyshortcuts=a]').count()).toBe(0);
  await studio.press('I have read it');
  await studio.decide('a');
  await studio.see('This no longer waits');
  expect(await inUse(ace)).toEqual([rule]);

  await ace.playbook(['acme']).apply([30, 60].map((days) => add(`${returns(days)} ${markup}`)));
  await studio.visit('/review');
  await checkView(studio, 'conflicts', 'For acme');
});
