import axe from 'axe-core';
import type { Page } from 'playwright-core';

/** The serious and critical findings of axe on the page as it stands, one line for each rule. */
export async function accessibilityFindings(page: Page): Promise<string[]> {
  // Evaluated, since the page's content security policy would refuse a script tag.
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(
      ({ id, help, nodes }) =>
        `${id}: ${help} (${nodes
          .slice(0, 3)
          .map(({ target }) => target)
          .join('; ')})`,
    );
}
