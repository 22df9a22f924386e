import assert from 'node:assert/strict';
import { launchChromium } from 'browser-kit';
import type { Project } from './project.ts';

async function checkPage(url: string, lesson: string): Promise<void> {
  await using browser = await launchChromium();
  const page = await browser.newPage();
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('response', (response) => {
    if (response.status() >= 400) problems.push(`${response.status()} for ${response.url()}`);
  });
  await page.goto(url);
  await page.getByRole('link', { name: 'Playbook', exact: true }).click();
  await page.getByText(lesson).waitFor();
  await page.evaluate(() => document.fonts.ready);
  assert.deepEqual(problems, []);
}

export async function checkStudio({ run }: Project, lesson: string): Promise<void> {
  const studio = run`ace studio --name support --port 0`;
  try {
    for await (const line of studio.iterable({ preserveNewlines: false })) {
      const url = /http:\S+/.exec(line)?.[0];
      if (!url) continue;
      await checkPage(url, lesson).finally(() => studio.kill('SIGINT'));
      // Ctrl-C must end it cleanly.
      await studio;
      return;
    }
    assert.fail('ace studio ended without giving its address.');
  } finally {
    studio.kill();
  }
}
