import { expect, it } from 'vitest';
import { add, inUse, open, rule } from './open-studio.ts';
import { supportAgent } from './support-agent.ts';

it('adds, finds, edits, locks, retires and restores, and says why an operation is rejected', async () => {
  const { ace } = supportAgent();
  const scope = ['acme & co', 'a/b'];
  await ace.playbook().apply([add('Greet by name.')]);
  await (await ace.startRun({ input: 'Hello', scope })).end({ output: 'Hi' });
  const { page, see, press, follow } = await open(ace);
  const lesson = page.getByRole('textbox', { name: /^Lesson/ });
  await press(/^Scope/);
  await follow(/^acme & co \/ a\/b/);
  await see('Inherited from Everyone');

  await press('Add a lesson');
  await lesson.fill('Greet by name.');
  await press('Add');
  await see(/general-00001 already says this/, 'dialog');
  await lesson.fill(rule);
  await page.getByText('More about it').click();
  await page.getByLabel('When it applies').fill('Café orders\nFurniture');
  await press('Add');
  await see(rule, '.list');
  await page.getByRole('searchbox').fill('cafe MANAGER');
  await page.getByText('Greet by name.').waitFor({ state: 'detached' });

  await follow(/Refunds over/);
  await press('Edit');
  await lesson.fill('Refunds over $750 need a manager.');
  await press('Save');
  await see('750', 'ins');
  for (const button of ['Retire', 'Restore', 'Lock']) await press(button);
  await see('Unlock');
  expect((await ace.playbook(scope).get()).bullets).toMatchObject([
    {
      content: 'Refunds over $750 need a manager.',
      locked: true,
      metadata: { contexts: ['Café orders', 'Furniture'] },
    },
  ]);

  await page.goBack();
  expect(await page.getByRole('searchbox').inputValue()).toBe('cafe MANAGER');
  await page.getByRole('searchbox').clear();
  await follow(/Greet by name/);
  await press('Retire in this scope');
  await see('Restore');
  await follow('History');
  await see('Greet by name.', '[aria-label="Revision 6"]');
  expect(await inUse(ace)).toEqual(['Greet by name.']);
});
