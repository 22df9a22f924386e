import type { Ace } from '@ace/core';
import type { Listener } from '@ace/server/node';
import { launchChromium } from 'browser-kit';
import type { Browser, Locator, Page } from 'playwright-core';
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
}

export async function open(ace: Ace, fragment = `#key=${keys.admin}`): Promise<Studio> {
  const server = await serveStudio(ace);
  const page = await browser.newPage();
  onTestFinished(async () => {
    await page.close();
    await Promise.all([server.close(), ace.close()]);
  });
  const faults: string[] = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (message) => message.text().includes('Content Security') && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(server.url) || faults.push(request.url()));
  await page.goto(`${server.url}/${fragment}`);
  const named = (role: 'button' | 'link', name: string | RegExp): Locator =>
    page.getByRole(role, { name, exact: true }).first();
  return {
    page,
    server,
    faults,
    see: (text, within = 'body') => page.locator(within).getByText(text).filter({ visible: true }).first().waitFor(),
    press: (name) => named('button', name).click(),
    follow: (name) => named('link', name).click(),
    async decide(key) {
      await page.locator(`[aria-keyshortcuts=${key}][aria-disabled=false]`).waitFor();
      await page.keyboard.press(key);
    },
  };
}

export const add = (content: string): { type: 'add'; content: string } => ({ type: 'add', content });
export const inUse = async (ace: Ace): Promise<string[]> =>
  (await ace.playbook().get()).bullets.map(({ content }) => content);
export const rule = 'Refunds over $500 need a manager.';
export const returns = (days: number): string => `Customers may return goods within ${days} days of delivery.`;
