import { memoryStore } from '@ace/core';
import { expect, it } from 'vitest';
import { checkPage, checkView, markup } from './check-view.ts';
import { add, open, rule } from './open-studio.ts';
import { keys } from './serve-studio.ts';
import { supportAgent } from './support-agent.ts';

it('compares tenants, and shows the whole bill and the policy, but a tenant nothing of the rest', async () => {
  const options = { store: memoryStore(), dailyTokenBudget: 7_654_321, retention: 90 * 86_400_000 };
  const { ace, ask, teach } = supportAgent({ ...options, successSampleRate: 0, trial: false });
  const studio = await open(ace);
  const { page, server, see, visit } = studio;
  await visit('/results');
  await see('Nothing was spent in this period.');
  expect(await page.getByText('Tenants side by side').count()).toBe(0);

  await ace.playbook().apply([add(rule)]);
  await ask('Refund my sofa.');
  await teach(add('Greet by name.'));
  for (let index = 0; index < 20; index++) {
    for (const [tenant, conversationId] of [
      ['acme', `c${index}`],
      [markup, 'one'],
    ] as const) {
      const run = await ace.startRun({ input: 'Hello', scope: [tenant], conversationId });
      await run.end({ output: 'Hi' });
      await ace.feedback(run.id, { score: index % 4 ? 1 : 0.5, scope: [tenant] });
    }
  }
  await ace.flush();
  await checkView(studio, 'tenants', 'Tenants side by side');
  expect(await page.locator('.tenant').allInnerTexts()).toEqual([
    expect.stringMatching(/<img.*1 conversation scored.*88% too little to tell/s),
    expect.stringMatching(/acme.*20 conversations scored.*88% likely 67% to 96%/s),
  ]);
  const [{ usage, block }] = (await ace.stats({ days: 1 })).days as [Awaited<ReturnType<typeof ace.stats>>['days'][0]];
  const tokensIn = (row: RegExp): Promise<string | null> =>
    page.getByRole('row', { name: row }).locator('td').nth(1).getAttribute('title');
  expect(block.inputTokens).toBeGreaterThan(0);
  expect(await tokensIn(/^Added by ACE/)).toBe(
    (usage.reflector.inputTokens + usage.curator.inputTokens + block.inputTokens).toLocaleString('en'),
  );
  await see('Runs are deleted after 90 days.');
  await see('Learning may spend 7,654,321 tokens a day');

  await page.goto(`${server.url}/#key=${keys.acme}`);
  await see('acme', '.switcher');
  await visit('/results');
  await see('Runs are deleted after 90 days.');
  expect(await page.locator('main').textContent()).not.toMatch(/7,654,321|budget|<img/);
});

it('finds a quiet tenant among many, by paging or by name', async () => {
  const { ace } = supportAgent();
  for (let index = 1; index <= 25; index++) await ace.playbook([`shop-${index}`]).apply([add(`Greet guest ${index}.`)]);
  await ace.playbook([markup]).apply([add(rule)]);
  const studio = await open(ace);
  const { page, see, press, follow, visit } = studio;
  await press(/^Scope/);
  await see('1–8 of 27');
  await checkPage(studio);
  await press('Next');
  await see('shop-7', 'dialog');
  await page.getByLabel('Find a scope by name').fill('SHOP-23');
  await follow(/^shop-23/);
  await see('Greet guest 23.');

  await press(/^Scope/);
  await page.getByLabel('Find a scope by name').fill('new/team');
  await see('No scope has that in its name.');
  await press(/as a new scope/);
  await see('new / team', '.switcher');

  await visit('/results');
  await press('Next');
  await see('21–26 of 26');
  await page.getByLabel('Find a tenant by name').fill('shop-3');
  await see('shop-3', '.tenant');
});
