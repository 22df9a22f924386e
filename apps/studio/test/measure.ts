// Typing in the search box, scrolling and sorting by effect, with 5,000 lessons as a ratio to 50. The cost is the CPU
// time of the page's main thread, which other work on the machine disturbs less than it does the clock.
import { createAce, memoryStore, type Store } from '@ace/core';
import { launchChromium } from 'browser-kit';
import type { Browser } from 'playwright-core';
import { setup as buildPage } from './build-page.ts';
import { keys, serveStudio } from './serve-studio.ts';

const topics = ['refund', 'delivery', 'invoice', 'warranty', 'password', 'upgrade', 'discount'];
const query = 'refund order';
const scrolls = 30;
const rounds = 3;

const actions = ['typing', 'scrolling', 'sorting'] as const;

const runIds = (count: number): string[] => Array.from({ length: count }, (_, index) => `run-${index}`);

/** Written straight to the store, since nothing else gives a lesson a trial without a model. Two in three have one. */
async function storeOf(size: number): Promise<Store> {
  const [store, now] = [memoryStore(), new Date().toISOString()];
  const entries = Array.from({ length: size }, (_, index) => ({
    ...{ id: `lesson-${index}`, scope: [], section: `Section ${index % 10}`, position: index + 1 },
    content: `When a customer asks about a ${topics[index % topics.length]} on plan ${index}, look up the order first, say what the policy allows, and offer the next step in one sentence.`,
    ...({ status: 'active', origin: 'learned', locked: false, metadata: {}, createdAt: now, updatedAt: now } as const),
    ...{ combined: [], conflictsWith: [], helpful: 0, harmful: 0, sources: [], changedIn: 0, editedIn: 0 },
    trial:
      index % 3 === 0
        ? undefined
        : { verdict: 'passed' as const, fixed: runIds(1 + (index % 7)), kept: [], broken: runIds(index % 2) },
  }));
  await store.commit(
    { name: 'measure', scope: [] },
    { expectedVersion: 0, entries, votes: [], withdrawnVotes: [], runs: [] },
  );
  return store;
}

async function costsAt(browser: Browser, size: number): Promise<Record<(typeof actions)[number], number>> {
  const store = await storeOf(size);
  const server = await serveStudio(createAce({ name: 'measure', store, learning: 'off', maxPlaybookTokens: 1e6 }));
  const page = await browser.newPage();
  await page.goto(`${server.url}/#key=${keys.admin}`);
  await page.getByRole('link', { name: 'Playbook', exact: true }).click();
  await page.locator('.item .tag.good').first().waitFor();
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busyMs = async (): Promise<number> =>
    1000 *
    Number((await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value);

  async function medianCost(
    count: number,
    step: (index: number) => Promise<unknown>,
    reset: () => Promise<unknown>,
  ): Promise<number> {
    const costs: number[] = [];
    for (let round = 0; round < rounds; round++) {
      const before = await busyMs();
      for (let index = 0; index < count; index++) {
        await step(index);
        await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestIdleCallback(done))));
      }
      costs.push(((await busyMs()) - before) / count);
      await reset();
    }
    return costs.sort((a, b) => a - b)[rounds >> 1] as number;
  }

  const search = page.getByRole('searchbox');
  await search.focus();
  const typing = await medianCost(
    query.length,
    (index) => page.keyboard.type(query.charAt(index)),
    () => search.clear(),
  );
  const scrolling = await medianCost(
    scrolls,
    () => page.evaluate(() => scrollBy(0, 100)),
    () => page.evaluate(() => scrollTo(0, 0)),
  );
  const order = page.getByLabel('Order');
  const sorting = await medianCost(
    4,
    (index) => order.selectOption(index % 2 === 0 ? 'effect' : 'harm'),
    () => order.selectOption('section'),
  );
  await page.close();
  await server.close();
  return { typing, scrolling, sorting };
}

await buildPage();
const browser = await launchChromium();
try {
  const [small, large] = [await costsAt(browser, 50), await costsAt(browser, 5000)];
  for (const action of actions) {
    const ratio = (large[action] / small[action]).toFixed(2);
    console.log(
      `${action}: ${small[action].toFixed(1)} ms a step at 50 lessons, ${large[action].toFixed(1)} ms at 5,000: ${ratio}x`,
    );
  }
} finally {
  await browser.close();
}
