import { accessibilityFindings } from 'browser-kit';
import { expect, it, onTestFinished } from 'vitest';
import { checkPage, markup } from './check-view.ts';
import { add, open, rule } from './open-studio.ts';
import { keys, serveStudio } from './serve-studio.ts';
import { supportAgent } from './support-agent.ts';

it('asks for a key, hides what a read key may not do, and outlasts the server', async () => {
  const { ace } = supportAgent();
  await ace.playbook().apply([add(rule)]);
  const { page, server, see, press } = await open(ace, '#/history');
  await page.getByLabel('Key').fill('wrong');
  await press('Open Studio');
  await see('The server refused that key.');
  expect(await accessibilityFindings(page)).toEqual([]);
  await page.getByLabel('Key').fill(` ${keys.read} `);
  await press('Open Studio');
  await see(rule);
  await page.reload();
  await see(rule);
  expect(await page.locator('a, main button').count()).toBe(0);

  await server.close();
  await see('What you see may be out of date.');
  await see(rule);
  await ace.playbook().apply([add('Greet by name.')]);
  const restarted = await serveStudio(ace, Number(new URL(server.url).port));
  onTestFinished(() => restarted.close());
  await see('Greet by name.');

  await page.goto(`${server.url}/#key=${keys.admin}`);
  await see('Add a lesson');
  expect(page.url()).not.toContain('key');
});

it('reaches every view from a phone’s bar', async () => {
  const { page, press, follow } = await open(supportAgent().ace);
  await page.setViewportSize({ width: 360, height: 700 });
  for (const view of ['Today', 'Playbook', 'Review', 'Runs', 'Failures', 'Users’ lessons', 'History', 'Results']) {
    if (!(await page.getByRole('link', { name: view, exact: true }).isVisible())) await press('More');
    await follow(view);
    await page.locator('nav [aria-current]', { hasText: view }).waitFor({ state: 'attached' });
    await expect.poll(() => page.locator('nav a:visible').count()).toBe(4);
  }
});

it('shows markup as text, and spells out what is invisible, in the views that no other test checks', async () => {
  const { ace, teach } = supportAgent({ holdout: 0.5, successSampleRate: 0 });
  const playbook = ace.playbook();
  const id = (await playbook.apply([{ ...add(`Write ${markup}`), section: markup.slice(0, 43) }])).applied[0]
    ?.id as string;
  await playbook.apply([
    { type: 'update', id, content: `Say ${markup}` },
    { type: 'vote', id, vote: 'helpful', voter: markup, note: markup },
  ]);
  await teach({ type: 'update', id, content: `Always\u202e say ${markup}` });
  for (let index = 0; index < 40; index++) {
    const run = await ace.startRun({ input: 'Hello', conversationId: `c${index}` });
    await run.end({ output: 'Hi' });
    await ace.feedback(run.id, { score: run.playbookText ? 1 : 0.5 });
  }
  await ace.flush();
  const studio = await open(ace);

  for (const [path, text] of [
    ['/playbook', `Say ${markup}`],
    [`/playbook/bullet?id=${id}`, 'How it has changed'],
    ['/review', 'U+202E'],
    ['/results', /with the playbook: 100%.*Without it: 50%/],
  ] as const) {
    await studio.visit(path);
    await studio.see(text);
    await checkPage(studio);
  }
  expect(await studio.page.locator('canvas').count()).toBe(3);
});
