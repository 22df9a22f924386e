import { expect, it } from 'vitest';
import { checkPage, checkView, markup } from './check-view.ts';
import { add, inUse, open, rule } from './open-studio.ts';
import { supportAgent } from './support-agent.ts';

it('says who approved, marks a locked lesson that a rollback would retire, and says why an undo is refused', async () => {
  const { ace, teach } = supportAgent();
  const playbook = ace.playbook();
  const studio = await open(ace);
  const { page, see, press, visit } = studio;
  await visit('/history');
  await see('No changes yet');

  await teach(add('Greet by name.'));
  const { applied } = await playbook.approve((await playbook.proposals())[0]?.id as string, {
    content: markup,
    by: markup,
  });
  await playbook.apply(
    ['Be brief.', 'Sign off.', 'Use emoji.', 'Quote prices.', 'Offer credit.', 'Thank them.'].map(add),
  );
  await playbook.apply([{ ...add(rule), locked: true }]);
  await playbook.apply([{ type: 'retire', id: applied[0]?.id as string }], { by: 'Ann' });
  await checkView(studio, 'history', `Approved with edits by ${markup}`);

  const first = page.getByRole('region', { name: 'Revision 1' });
  await first.getByRole('button', { name: /^Roll back/ }).press('Enter');
  await see('This changes 1 locked lesson.', 'dialog');
  await see(rule, 'dialog');
  await checkPage(studio);
  await page.keyboard.press('Escape');

  await playbook.apply([{ type: 'update', id: (await playbook.get()).bullets[0]?.id as string, content: 'Be curt.' }], {
    by: 'Bob',
  });
  // It pushes the others down, which must not happen under the click.
  await page.getByRole('region', { name: 'Revision 5' }).waitFor();
  await page.getByRole('region', { name: 'Revision 2' }).getByRole('button', { name: /^Undo/ }).click();
  await see('6 lessons will change');
  await press('Undo');
  await see(/Revision 2 cannot be undone alone: revision 5 by Bob changed the lesson/, 'dialog');
  expect(await inUse(ace)).toHaveLength(7);
});
