import type { Ace } from '@ace/core';
import type { Listener } from '@ace/server/node';
import { launchChromium } from 'browser-kit';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { keys, serveStudio } from './serve-studio.ts';

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

export interface Studio {
  page: Page;
  server: Listener;
  /** Script errors, whatever the page's policy refused, and requests to any other origin. */
  faults: string[];
  /** Waits for the text to be on show. */
  see(text: string | RegExp, within?: string): Promise<void>;
  press(button: string | RegExp): Promise<void>;
  follow(link: string | RegExp): Promise<void>;
  /** Presses a decision's key, once the item takes it. */
  decide(key: string): Promise<void>;
  /** Goes to a view by its address, such as `/review?scope=acme`. */
  visit(path: string): Promise<void>;
  /** Another tab on the same server, with the admin key. */
  anotherTab(path: string): Promise<Studio>;
}

/** With the admin key and on the playbook, unless the address is to end in another `fragment`. */
export async function open(ace: Ace, fragment?: string): Promise<Studio> {
  const server = await serveStudio(ace);
  onTestFinished(async () => void (await Promise.all([server.close(), ace.close()])));
  return fragment === undefined ? adminTab(server, '/playbook') : tab(server, fragment);
}

async function adminTab(server: Listener, path: string): Promise<Studio> {
  const studio = await tab(server, `#key=${keys.admin}`);
  // Until it has come to its first view, the page would overwrite the address.
  await studio.page.waitForURL(/#\/today/);
  await studio.visit(path);
  return studio;
}

async function tab(server: Listener, fragment: string): Promise<Studio> {
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  onTestFinished(() => page.close());
  const faults: string[] = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (message) => message.text().includes('Content Security') && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(server.url) || faults.push(request.url()));
  await page.goto(`${server.url}/${fragment}`);
  async function click(role: 'button' | 'link', name: string | RegExp): Promise<void> {
    const target = page.getByRole(role, { name, exact: true }).first();
    await target.waitFor();
    // What loads late moves the page between the press and the release, which loses the click.
    await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
    await target.click();
  }
  return {
    page,
    server,
    faults,
    see: (text, within = 'body') => page.locator(within).getByText(text).filter({ visible: true }).first().waitFor(),
    press: (name) => click('button', name),
    follow: (name) => click('link', name),
    async decide(key) {
      await page.locator(`[aria-keyshortcuts=${key}][aria-disabled=false]`).waitFor();
      await page.keyboard.press(key);
    },
    visit: async (path) => void (await page.goto(`${server.url}/#${path}`)),
    anotherTab: (path) => adminTab(server, path),
  };
}

export const add = (content: string): { type: 'add'; content: string } => ({ type: 'add', content });
export const inUse = async (ace: Ace): Promise<string[]> =>
  (await ace.playbook().get()).bullets.map(({ content }) => content);
export const rule = 'Refunds over $500 need a manager.';
export const returns = (days: number): string => `Customers may return goods within ${days} days of delivery.`;
