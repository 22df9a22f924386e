import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
// The report is not among the exports of @ace/cli, and should not become one for a test's sake.
import { type Report, reportToHtml } from '../../../packages/cli/src/report/index.ts';
import { filledWith, runs } from '../../../packages/cli/test/report-runs.ts';
import { accessibilityFindings, launchChromium } from '../src/index.ts';

const phone = { width: 360, height: 740 };
const server = createServer((_, response) => response.end());
await once(server.listen(0, '127.0.0.1'), 'listening');
afterAll(() => void server.close());
const image = `http://127.0.0.1:${(server.address() as AddressInfo).port}/a.png`;
const markup = `</title></style>"'><img src="${image}"><script>document.title='ran'</script>&amp;`;

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** `events` holds each request and console message, among which is anything that the page's policy refused. */
async function open(content: string, options: BrowserContextOptions = {}): Promise<{ page: Page; events: string[] }> {
  const page = await browser.newPage(options);
  onTestFinished(() => page.close());
  const events: string[] = [];
  page.on('console', (message) => events.push(message.text()));
  await page.route('**', (route) => {
    events.push(`request ${route.request().url()}`);
    return route.abort();
  });
  await page.setContent(content);
  return { page, events };
}

async function unfolded(report: Report, options?: BrowserContextOptions): ReturnType<typeof open> {
  const opened = await open(reportToHtml(report), options);
  await opened.page.locator('details').evaluateAll((all) => {
    for (const details of all) details.setAttribute('open', '');
  });
  return opened;
}

const overflowOf = (page: Page): Promise<number> =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

it('shows markup from rows, bullets and settings as text, and asks for nothing', async () => {
  const { page, events } = await unfolded(await filledWith(markup));
  expect(await page.title()).toBe(`Training report: ${markup}`);
  expect(await page.locator('.content').textContent()).toBe(markup);
  expect(await page.locator('td[data-label=Expected]').first().textContent()).toBe(markup);
  expect(await page.locator('img, script, [src], [href]').count()).toBe(0);
  expect(events).toEqual([]);
});

it('would neither run nor load markup that got in', async () => {
  const { page, events } = await open(reportToHtml(await runs.better()).replace('<main>', `<main>${markup}`));
  expect(await page.title()).toBe('Training report: support');
  await expect.poll(() => events).toEqual(Array(2).fill(expect.stringContaining('Content Security Policy')));
});

it.each([
  ['better', 'light', false],
  ['worse', 'light', true],
  ['budget', 'light', false],
  ['cannotTell', 'dark', true],
] as const)('has no serious axe finding and fits: %s, %s, on a phone: %s', async (name, colorScheme, isPhone) => {
  const { page, events } = await unfolded(await runs[name](), { colorScheme, ...(isPhone && { viewport: phone }) });
  expect([events, await overflowOf(page)]).toEqual([[], 0]);
  expect(await accessibilityFindings(page)).toEqual([]);
});

it('is checked by a helper that does find faults', async () => {
  const { page } = await open(reportToHtml(await runs.noTest()).replace(' lang="en"', ''));
  expect(await accessibilityFindings(page)).toEqual([expect.stringContaining('html-has-lang')]);
});

it('opens short with 10,000 rows and 500 bullets, and unfolds without a script', async () => {
  const { page } = await open(reportToHtml(await filledWith('x'.repeat(300), 5000, 500)), { viewport: phone });
  const bullets = page.locator('.bullets > li:visible');
  expect([await bullets.count(), await overflowOf(page)]).toEqual([5, 0]);
  expect(await bullets.first().textContent()).toContain('The evidence is against it');
  await page.locator('summary', { hasText: '195 more lessons' }).click();
  expect(await bullets.count()).toBe(200);
});

it('prints dark text even from a dark screen', async () => {
  const { page } = await open(reportToHtml(await runs.better()), { colorScheme: 'dark' });
  const ink = (): Promise<string> => page.evaluate(() => getComputedStyle(document.body).color);
  expect(await ink()).toBe('rgb(232, 235, 241)');
  await page.emulateMedia({ media: 'print' });
  expect(await ink()).toBe('rgb(27, 33, 48)');
});
