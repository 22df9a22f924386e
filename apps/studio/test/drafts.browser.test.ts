import { createHandler } from '@ace/server';
import { listen } from '@ace/server/node';
import { studioAssets } from '@ace/server/studio';
import { expect, it, onTestFinished } from 'vitest';
import { add, inUse, open, rule } from './open-studio.ts';
import { supportAgent } from './support-agent.ts';
import { expectToast } from './toast.ts';

it('keeps a draft through a reload and through restarts with new keys, until it is saved', async () => {
  const { ace, teach } = supportAgent();
  await teach(add(rule));
  const { page, server, see, decide, visit, press } = await open(ace);
  let running = server;
  onTestFinished(() => running.close());
  async function restart(key: string): Promise<void> {
    await running.close();
    const api = createHandler({ ace, keys: [{ key, role: 'admin', scope: [] }] });
    const port = Number(new URL(server.url).port);
    running = await listen(async (request) => (await studioAssets(request)) ?? api(request), { port });
    await see('The server refused that key.');
  }
  const draft = (): Promise<string[]> =>
    Promise.all([/^Lesson/, /^When it applies/].map((name) => page.getByRole('textbox', { name }).inputValue()));

  await visit('/review');
  await decide('e');
  await page.getByRole('textbox', { name: /^Lesson/ }).fill('Ask a manager.');
  await page.getByText('More about it').click();
  await page.getByLabel('When it applies').fill('Refunds');
  await page.reload();
  expect(await draft()).toEqual(['Ask a manager.', 'Refunds']);

  await restart('b'.repeat(32));
  await page.getByLabel('Key').fill('b'.repeat(32));
  await press('Open Studio');
  expect(await draft()).toEqual(['Ask a manager.', 'Refunds']);

  await restart('c'.repeat(32));
  await Promise.all([page.waitForEvent('load'), page.goto(`${server.url}/#key=${'c'.repeat(32)}`)]);
  expect(await draft()).toEqual(['Ask a manager.', 'Refunds']);
  await page.keyboard.press('Control+Enter');
  await see('Nothing waits for you');
  expect(await inUse(ace)).toEqual(['Ask a manager.']);
  expect(await page.evaluate(() => Object.keys(sessionStorage).filter((slot) => slot.includes('draft')))).toEqual([]);
});

it('says plainly what is wrong with a new lesson, and keeps it and feedback until they are cancelled or sent', async () => {
  const { ace, ask } = supportAgent();
  await ace.playbook().apply([add(rule)]);
  const studio = await open(ace);
  const { page, see, press, visit } = studio;
  const lesson = page.getByRole('textbox', { name: /^Lesson/ });
  await press('Add a lesson');
  for (const [text, told] of [
    ['   ', /The lesson must not be empty\.$/],
    ['x'.repeat(8001), /The lesson must have at most 8,000 characters\.$/],
    [rule, /The lesson general-00001 already says this\.$/],
  ] as const) {
    await lesson.fill(text);
    await press('Add');
    await see(told, 'dialog');
  }
  await page.getByLabel('Lock it').check();
  await page.reload();
  expect([await lesson.inputValue(), await page.getByLabel('Lock it').isChecked()]).toEqual([rule, true]);
  await page.keyboard.press('Escape');
  await press('Add a lesson');
  expect(await lesson.inputValue()).toBe('');
  await press('Cancel');

  const { runId } = await ask('Refund my sofa.');
  await ace.flush();
  await visit(`/runs/run?id=${runId}`);
  const comment = page.getByLabel('What should the agent know?');
  await page.getByLabel('Not good').check();
  await comment.fill('That needs a manager.');
  await page.reload();
  await expectToast(studio, 'Feedback saved.', () => press('Send feedback'));
  expect((await ace.runs.get(runId))?.feedback).toMatchObject([{ score: 0, comment: 'That needs a manager.' }]);
  expect(await comment.inputValue()).toBe('');
});
