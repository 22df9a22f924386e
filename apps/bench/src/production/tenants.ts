import { type Ace, createAce, type Model, type Store } from '@ace/core';
import { liveMegabytes } from '../heap.ts';
import { quantile } from '../random.ts';
import { type Database, whole } from './databases.ts';
import { openStore } from './open-store.ts';

const sizes = {
  full: { tenants: 1000, runs: 100_000, pairs: 1000 },
  short: { tenants: 20, runs: 600, pairs: 60 },
};
const runsAtOnce = 20;
const heapSamples = 10;
const probedTenants = 10;
const maxHeapGrowth = 1.15;
const maxCostRatio = 1.5;

const shared = 'Greet the customer by name.';
/** Each tenant teaches one of these in each of its first rounds, and then the first again in every fiftieth. */
const topics = ['refunds need a receipt', 'parcels leave at noon', 'invoices go out by post'];
const tenantsIn = (text: string): string[] => [...new Set(text.match(/tenant\d+/g))];

function openAce(store: Store, misses: Set<string>): Ace {
  const model: Model = {
    async generate({ prompt }) {
      if (tenantsIn(prompt).length !== 1) misses.add(`One prompt names ${tenantsIn(prompt).join(' and ')}.`);
      const content = /(?:comment|^1\.) "([^"]+)"/m.exec(prompt)?.[1];
      return { text: JSON.stringify({ key_insight: content, operations: [{ type: 'add', content }] }) };
    },
  };
  // With `refreshMs: 0` every request asks the store, so no cache hides a query that has slowed down.
  const ace = createAce({ name: 'tenants', model, store, learning: 'external', refreshMs: 0, deadlineMs: 60_000 });
  ace.on('error', ({ message }) => misses.add(message));
  return ace;
}

async function request(ace: Ace, tenant: string, comment?: string): Promise<string> {
  const scope = [tenant];
  const run = await ace.startRun({ input: `A question from a customer of ${tenant}. `.repeat(8), scope });
  await run.end({ output: 'An answer of the usual length. '.repeat(10) });
  if (comment) await ace.feedback(run.id, { score: 0, comment, scope });
  return run.playbookText;
}

/** Takes turns with a new store that has the same playbooks and no runs, so that noise falls on both alike. */
async function medianCosts(aged: Ace, fresh: Ace, pairs: number): Promise<[aged: number, fresh: number]> {
  for (const scope of [[], ...Array.from({ length: probedTenants }, (_, index) => [`tenant${index}`])]) {
    const { bullets } = await aged.playbook(scope).get();
    await fresh.playbook(scope).apply(bullets.map(({ content }) => ({ type: 'add', content })));
  }
  const sides = [aged, fresh].map((ace) => ({ ace, times: [] as number[] }));
  for (let pair = -probedTenants; pair < pairs; pair += 1) {
    for (const { ace, times } of pair % 2 ? sides : sides.toReversed()) {
      const startedAt = performance.now();
      await request(ace, `tenant${Math.abs(pair) % probedTenants}`, 'Not so.');
      if (pair >= 0) times.push(performance.now() - startedAt);
    }
  }
  return sides.map(({ times }) => quantile(times, 0.5)) as [number, number];
}

export async function measureTenants({ location }: Database, short: boolean): Promise<string[]> {
  const { tenants, runs, pairs } = short ? sizes.short : sizes.full;
  const misses = new Set<string>();
  const [store, freshStore] = [await openStore(location), await openStore(location, '_fresh')];
  const ace = openAce(store, misses);
  await ace.playbook().apply([{ type: 'add', content: shared }]);
  const heap: number[] = [];
  let wrongBlocks = 0;

  async function serve(index: number): Promise<void> {
    const [tenant, round] = [`tenant${index % tenants}`, Math.floor(index / tenants)];
    const lessons = topics.map((topic) => `At ${tenant}, ${topic}.`);
    const block = await request(ace, tenant, lessons[round] ?? (round % 50 === 0 ? lessons[0] : undefined));
    const expected = [shared, ...lessons.slice(0, round)].map((lesson) => `- ${lesson}`);
    if (block.split('\n').slice(1).join() === expected.join()) return;
    if (wrongBlocks++ < 5) misses.add(`${tenant} got this block in round ${round}: ${JSON.stringify(block)}`);
  }

  for (let done = runsAtOnce; done <= runs; done += runsAtOnce) {
    await Promise.all(Array.from({ length: runsAtOnce }, (_, offset) => serve(done - runsAtOnce + offset)));
    if (done % tenants === 0) await ace.flush();
    if (done % (runs / heapSamples) === 0) heap.push(liveMegabytes());
  }
  const [end, start] = await medianCosts(ace, openAce(freshStore, misses), pairs);
  await Promise.all([store.close(), freshStore.close()]);

  // Peaks, since the caches empty by halves.
  const growth = Math.max(...heap.slice(heapSamples / 2)) / Math.max(...heap.slice(0, heapSamples / 2));
  const lines = [
    `${whole(runs)} runs of ${whole(tenants)} tenants. Blocks that were not exactly the tenant's own: ${wrongBlocks}.`,
    `Heap after each tenth, in MB: ${heap.map((size) => size.toFixed(1)).join(', ')}.`,
    `The second half's peak is ${growth.toFixed(2)} times the first's.`,
    `A request with feedback takes ${end.toFixed(2)} ms at the end and ${start.toFixed(2)} ms on a new store: ${(end / start).toFixed(2)} times (medians of ${whole(pairs)}, in turns).`,
  ];
  for (const line of lines) console.log(`  ${line}`);
  if (!(growth <= maxHeapGrowth)) misses.add(`The heap keeps growing: ${maxHeapGrowth} times is the most allowed.`);
  // The short form runs beside other checks, which its times would show.
  if (!short && !(end / start <= maxCostRatio))
    misses.add(`Requests slow down: ${maxCostRatio} times is the most allowed.`);
  return [...misses];
}
