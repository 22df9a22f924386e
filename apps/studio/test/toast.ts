import { expect } from 'vitest';
import type { Studio } from './open-studio.ts';

/** Acts, and waits for a toast with the text. The page does the watching, since a toast may be gone before the test looks. */
export async function expectToast({ page }: Studio, text: string, act: () => Promise<void>): Promise<void> {
  const toasts = await page.locator('.shell + [role=status]').evaluateHandle((region) => {
    const texts: string[] = [];
    const note = (): unknown => texts.push(region.textContent ?? '');
    new MutationObserver(note).observe(region, { subtree: true, childList: true, characterData: true });
    return texts;
  });
  await act();
  await expect.poll(() => toasts.jsonValue()).toContainEqual(expect.stringContaining(text));
}
