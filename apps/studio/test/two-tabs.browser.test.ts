import type { Ace } from '@ace/core';
import type { Locator } from 'playwright-core';
import { expect, it } from 'vitest';
import { checkPage, markup } from './check-view.ts';
import { add, inUse, open, returns, rule, type Studio } from './open-studio.ts';
import { supportAgent } from './support-agent.ts';
import { expectToast } from './toast.ts';

const lessonField = ({ page }: Studio): Locator => page.getByRole('textbox', { name: /^Lesson/ });

async function twoTabs(ace: Ace, path: string): Promise<[Studio, Studio]> {
  const first = await open(ace);
  await first.visit(path);
  return [first, await first.anotherTab(path)];
}

/** The loser acts first, but its request reaches the server only once the winner has been told that it has won. */
async function race(loser: Studio, lose: () => Promise<void>, win: () => Promise<void>): Promise<void> {
  const [held, won] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  await loser.page.route(/\/v1\/(deltas|rollback|undo|proposals\/)/, async (route) => {
    if (route.request().method() === 'POST') {
      held.resolve();
      await won.promise;
    }
    await route.continue();
  });
  await Promise.all([lose(), held.promise]);
  await win();
  const refusal = loser.page.waitForResponse((response) => response.request().method() === 'POST');
  won.resolve();
  expect((await refusal).status()).toBe(409);
  await loser.page.unrouteAll({ behavior: 'wait' });
}

const pressing = (tab: Studio, button: string, told: string) => (): Promise<void> =>
  expectToast(tab, told, () => tab.press(button));

it('refuses an approval after a rejection, and a rewording after either, which keeps its draft', async () => {
  const { ace, teach } = supportAgent();
  await teach(add(rule), add('Greet by name.'), add(markup));
  const [ann, bob] = await twoTabs(ace, '/review');
  await race(bob, () => bob.decide('a'), pressing(ann, 'Reject', 'Rejected.'));
  await bob.see(/This proposal was rejected by key \w+ after you saw it/);
  expect(await inUse(ace)).toEqual([]);
  await bob.press('Move on');

  await bob.decide('e');
  await lessonField(bob).fill('Greet warmly.');
  await race(
    bob,
    () => bob.page.keyboard.press('Control+Enter'),
    async () => {
      await ann.decide('r');
      await ann.see('1 of 1');
    },
  );
  await bob.see(/This proposal was rejected/, 'dialog');
  await bob.press('Go on from here');
  expect(await inUse(ace)).toEqual([]);
  await bob.press('Edit and approve after all');
  await bob.see('1 of 1');

  await bob.decide('e');
  await lessonField(bob).fill('Write plain text.');
  await race(bob, () => bob.page.keyboard.press('Control+Enter'), pressing(ann, 'Approve', 'Approved.'));
  await bob.see(/This proposal was approved by/, 'dialog');
  await bob.see(markup, 'dialog');
  await checkPage(bob);
  await bob.press('Go on by editing that lesson');
  await bob.press('Save');
  await bob.see('Nothing waits for you');
  expect(await inUse(ace)).toEqual(['Greet warmly.', 'Write plain text.']);
});

it("lists a tenant's conflict under Everyone, where one tab settles it", async () => {
  const { ace } = supportAgent();
  for (const tenant of ['acme', 'globex']) await ace.playbook([tenant]).apply([add(returns(30)), add(returns(60))]);
  const textsOf = async (tenant: string): Promise<string[]> =>
    (await ace.playbook([tenant]).get()).bullets.map(({ content }) => content);
  const [ann, bob] = await twoTabs(ace, '/review');
  await bob.see('For acme');
  await race(bob, () => bob.decide('o'), pressing(ann, 'Keep the newer', 'The older one is retired.'));
  await bob.see(/was retired after you saw it/);
  expect(await textsOf('acme')).toEqual([returns(60)]);
  await bob.press('Move on');

  await bob.decide('e');
  await lessonField(bob).fill(returns(45));
  await race(
    bob,
    () => bob.page.keyboard.press('Control+Enter'),
    pressing(ann, 'Keep the older', 'The newer one is retired.'),
  );
  await bob.see('The newer lesson was retired.', 'dialog');
  await bob.press('Go on by editing that lesson');
  await pressing(bob, 'Save', 'Saved.')();
  expect(await textsOf('globex')).toEqual([returns(45)]);
});

it('refuses the second edit, lock, retirement or restoration, but not for a vote', async () => {
  const { ace } = supportAgent();
  const playbook = ace.playbook();
  const id = (await playbook.apply([add(rule)])).applied[0]?.id as string;
  const [ann, bob] = await twoTabs(ace, `/playbook/bullet?id=${id}`);
  for (const [tab, text] of [
    [ann, 'Ask Ann.'],
    [bob, 'Ask Bob.'],
  ] as const) {
    await tab.press('Edit');
    await lessonField(tab).fill(text);
  }
  await playbook.apply([{ type: 'vote', id, vote: 'helpful' }, add('Greet by name.')]);
  await race(bob, () => bob.press('Save'), pressing(ann, 'Save', 'Saved.'));
  await bob.see(/was reworded after you saw it/, 'dialog');
  await bob.see('Ask Ann.', 'dialog');
  expect([await lessonField(bob).inputValue(), (await inUse(ace))[0]]).toEqual(['Ask Bob.', 'Ask Ann.']);
  await bob.press('Go on from here');
  await pressing(bob, 'Save', 'Saved.')();
  await Promise.all([ann, bob].map((tab) => tab.see('Revision 4')));

  await race(bob, () => bob.press('Retire'), pressing(ann, 'Lock', 'Locked.'));
  await bob.see(/was locked after you saw it/);
  await ann.see('Unlock');
  await race(bob, () => bob.press('Unlock'), pressing(ann, 'Retire', 'Retired.'));
  await bob.see(/was retired after you saw it/);
  await race(bob, () => bob.press('Restore'), pressing(ann, 'Restore', 'Restored.'));
  await bob.see(/was restored after you saw it/);
  expect((await playbook.get()).bullets[0]).toMatchObject({ content: 'Ask Bob.', locked: true });
});

it('refuses the second undo or rollback', async () => {
  const { ace } = supportAgent();
  for (const content of [rule, 'Greet by name.', 'Sign off.']) await ace.playbook().apply([add(content)]);
  const tabs = await twoTabs(ace, '/history');
  const [ann, bob] = tabs;
  const pick = async (revision: number, name: RegExp, text: string): Promise<void> => {
    for (const { page, see } of tabs) {
      await page
        .getByRole('region', { name: `Revision ${revision}` })
        .getByRole('button', { name })
        .click();
      await see(text, 'dialog');
    }
  };
  await pick(2, /^Undo/, 'Greet by name.');
  await race(bob, () => bob.press('Undo'), pressing(ann, 'Undo', 'Undone.'));
  await bob.see(/Revision 2 has already been undone/, 'dialog');
  expect(await inUse(ace)).toEqual([rule, 'Sign off.']);
  await bob.press('Cancel');

  // It pushes the others down, which must not happen under the click.
  for (const { page } of tabs) await page.getByRole('region', { name: 'Revision 4' }).waitFor();
  await pick(3, /^Roll back/, '2 lessons will change');
  await race(bob, () => bob.press('Roll back'), pressing(ann, 'Roll back', 'Rolled back.'));
  await bob.see(/now at revision 5/, 'dialog');
  await bob.see('No lesson will read differently');
  expect((await ace.playbook().get()).revision).toBe(5);
});
