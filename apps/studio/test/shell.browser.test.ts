import { accessibilityFindings } from 'browser-kit';
import { expect, it, onTestFinished } from 'vitest';
import { add, open, returns, rule } from './open-studio.ts';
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
  await see('Here is how to begin.');
  expect(page.url()).not.toContain('key');
});

it('reaches every view from a phone’s bar', async () => {
  const { page, press, follow } = await open(supportAgent().ace);
  await page.setViewportSize({ width: 360, height: 700 });
  for (const view of ['Today', 'Playbook', 'Review', 'Runs', 'Failures', 'Users’ lessons', 'History', 'Results']) {
    if (!(await page.getByRole('link', { name: view, exact: true }).isVisible())) await press('More');
    await follow(view);
    await page.locator('nav [aria-current]', { hasText: view }).waitFor({ state: 'attached' });
    expect(await page.locator('nav a:visible').count()).toBe(4);
  }
});

it('shows markup as text in every view, with no serious axe finding, light and dark, wide and narrow', async () => {
  const markup = `<img src=x onerror="document.title='ran'"><b>${'bold'.repeat(20)}</b>`;
  const { ace, teach } = supportAgent({ holdout: 0.5 });
  const playbook = ace.playbook();
  const section = '<i>Style</i>';
  const id = (await playbook.apply([{ ...add(`Write ${markup}`), section }, add(returns(30)), add(returns(60))]))
    .applied[0]?.id as string;
  await playbook.apply([
    { type: 'update', id, content: `Say ${markup}` },
    { type: 'vote', id, vote: 'helpful', voter: section, note: markup },
  ]);
  await teach({ type: 'update', id, content: `Always\u202e say ${markup}` });
  for (let index = 0; index < 40; index++) {
    const run = await ace.startRun({ input: markup, conversationId: `c${index}` });
    run.record({ type: 'tool', name: section, input: markup, output: markup });
    await run.end({ output: markup });
    await ace.feedback(run.id, { score: run.playbookText ? 1 : 0.5 });
  }
  await ace.flush();
  const { page, faults, see, press, follow } = await open(ace);

  const views: [name: string, go: () => Promise<unknown>, text: string | RegExp][] = [
    ['playbook', () => see('Has helped'), `Say ${markup}`],
    ['story', () => follow(/^Say/).then(() => see('How it has changed')), `Say ${markup}`],
    ['edit', () => press('Edit'), 'Edit the bullet'],
    [
      'proposal',
      () =>
        press('Cancel')
          .then(() => follow(/^Review/))
          .then(() => see('U+202E')),
      markup,
    ],
    ['conflict', () => press(/Two bullets may disagree/), 'Keep both'],
    ['history', () => follow('History').then(() => see('Revision 1')), `Write ${markup}`],
    ['rollback', () => press(/Roll back to before/), '1 bullet will change'],
    [
      'runs',
      () =>
        press('Cancel')
          .then(() => follow('Runs'))
          .then(() => see('Scored 50%')),
      markup,
    ],
    ['run', () => follow(/^<img/).then(() => see(`The tool ${section} ran`)), markup],
    [
      'results',
      () => follow('Results').then(() => see(/true difference is very likely/)),
      /with the playbook: 100%.*Without it: 50%/,
    ],
  ];
  for (const [name, go, text] of views) {
    await go();
    await see(text);
    expect(await page.locator('main :is(img, i, script)').count(), name).toBe(0);
    for (const [colorScheme, width] of [
      ['dark', 360],
      ['light', 1280],
    ] as const) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      expect(await accessibilityFindings(page), `${name}, ${colorScheme}`).toEqual([]);
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      expect(overflow, `${name}, ${width}`).toBeLessThanOrEqual(0);
    }
  }
  expect(await page.locator('canvas').count()).toBe(3);
  expect(faults).toEqual([]);
}, 300_000);
