import { accessibilityFindings } from 'browser-kit';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import type { Studio } from './open-studio.ts';

/** Users' text that would run, and push the page sideways, if it did not stay text. */
export const markup: string = `<img src=x onerror="document.title='ran'"><b>${'bold'.repeat(20)}</b>`;

/** Presses Tab once round the page, and gives the controls that it missed or that did not show their focus. */
async function outOfKeyboardsReach(page: Page): Promise<string[]> {
  const walk = await page.evaluateHandle(() => {
    const root = document.querySelector('dialog[open]') ?? document.body;
    const controls = 'a[href], button, input, select, textarea, summary';
    const isPointedAt = (element: Element | null): boolean =>
      element !== null && getComputedStyle(element).cursor === 'pointer';
    const missed = new Set(
      [...root.querySelectorAll('*')].filter(
        (element) =>
          element.checkVisibility({ visibilityProperty: true }) &&
          // The arrow keys reach the other buttons of a radio group.
          !element.matches(':disabled, [type=radio], label') &&
          (element.matches(controls) || (isPointedAt(element) && !isPointedAt(element.parentElement))),
      ),
    );
    const onKeyUp = (): void => {
      const focused = document.activeElement as Element;
      if (getComputedStyle(focused).outlineStyle !== 'none') missed.delete(focused);
    };
    addEventListener('keyup', onKeyUp);
    // A date field takes a press for each of its parts.
    return { missed, onKeyUp, presses: missed.size + 4 * root.querySelectorAll('[type^=date]').length + 10 };
  });
  let presses = await walk.evaluate(({ presses }) => presses);
  while (presses-- > 0 && (await walk.evaluate(({ missed }) => missed.size))) await page.keyboard.press('Tab');
  return walk.evaluate(({ missed, onKeyUp }) => {
    removeEventListener('keyup', onKeyUp);
    return [...missed].filter(({ isConnected }) => isConnected).map(({ outerHTML }) => outerHTML.slice(0, 120));
  });
}

async function checkAt(page: Page, colorScheme: 'dark' | 'light', width: number): Promise<void> {
  await page.emulateMedia({ colorScheme });
  await page.setViewportSize({ width, height: 800 });
  expect(await accessibilityFindings(page), `axe, ${colorScheme}`).toEqual([]);
  const overflow = (): Promise<number> =>
    page.evaluate(() =>
      Math.max(...[...document.querySelectorAll('html, dialog[open]')].map((box) => box.scrollWidth - box.clientWidth)),
    );
  // A chart takes its new width a frame later.
  await expect.poll(overflow, { message: `sideways scroll at ${width} px` }).toBeLessThanOrEqual(0);
}

/** The page or dialog, once loaded: on a dark phone and a light desktop, by keyboard, and in its words. It moves the focus. */
export async function checkPage({ page, faults }: Studio): Promise<void> {
  await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
  await checkAt(page, 'dark', 360);
  await checkAt(page, 'light', 1280);
  expect(await outOfKeyboardsReach(page), 'out of the keyboard’s reach').toEqual([]);
  expect(await page.locator('main :is(img, script)').count(), 'markup that did not stay text').toBe(0);
  expect(await page.getByText(/\bbullets?\b/i).allTextContents(), 'the word is "lesson"').toEqual([]);
  expect(faults).toEqual([]);
}

/**
 * Reloads the view on show while `route` (its path after `/v1/`, where `*` is an id) first hangs, then fails, and then
 * answers, so that `text` appears.
 */
export async function checkView(studio: Studio, route: string, text: string | RegExp): Promise<void> {
  const { page, see } = studio;
  const path = new RegExp(`/v1/${route.replaceAll('*', '[^/]+')}\\?`);
  const hang = Promise.withResolvers<void>();
  await page.route(path, async (request) => {
    await hang.promise;
    await request.fulfill({ status: 500, json: { error: { code: 'internal', message: 'The store is down.' } } });
  });
  await page.reload();
  await page.locator('.shell').waitFor();
  await see('Loading…', 'main');
  hang.resolve();
  await see('The store is down.', 'main');
  await checkAt(page, 'dark', 360);

  await page.unrouteAll({ behavior: 'wait' });
  await page.reload();
  await see(text, 'main');
  await checkPage(studio);
}
