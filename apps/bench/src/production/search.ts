import { type Ace, createAce, type ListRunsOptions, type Store } from '@ace/core';
import { searchFirst } from '../search-first.ts';
import { watchLoop } from '../stalls/watch-loop.ts';
import { type Database, whole } from './databases.ts';
import { openStore } from './open-store.ts';
import { fill, firstDay, name, smallTenant } from './search-runs.ts';

const maxRatio = 3;
/** The fewest runs that a search asks the index for. */
const minPage = 20;
const day = (index: number): string => new Date(firstDay + index * 86_400_000).toISOString().slice(0, 10);

const searches: [title: string, options: ListRunsOptions, finds: 'some' | 'none'][] = [
  ['a rare word', { query: 'zeppelin' }, 'some'],
  ["the oldest run's order number", { query: 'A-1000000' }, 'some'],
  ['a word in 2% of the runs', { query: 'kettle' }, 'some'],
  ['a word in half of them', { query: 'refund' }, 'some'],
  ['two such words', { query: 'refund parcel' }, 'some'],
  ['a word in none', { query: 'xylophones' }, 'none'],
  ['a common word, for a small tenant', { query: 'refund', scope: smallTenant }, 'some'],
  ['a common word, for one user', { query: 'refund', userId: 'user-7' }, 'some'],
  ['a common word, in the first week', { query: 'refund', until: day(6) }, 'some'],
  ['the same with a low score', { query: 'refund', until: day(6), maxScore: 0.4 }, 'some'],
  ['a common word, where no lesson was drawn', { query: 'refund', result: 'no-lesson' }, 'some'],
  ['two common words that never meet', { query: 'refund invoice' }, 'none'],
  ['a lesson that waits, where most are decided', { result: 'waiting' }, 'some'],
];

async function watched(work: () => Promise<unknown>): Promise<string> {
  const { totalMs, totalCpuMs, longestCpuMs } = await watchLoop(work);
  const cpu = `${(totalCpuMs / 1000).toFixed(1)} s of CPU time, at most ${longestCpuMs.toFixed(0)} ms at once`;
  return `${(totalMs / 1000).toFixed(1)} s (${cpu})`;
}

interface Filled {
  ace: Ace;
  store: Store;
  /** How many runs the index has given so far. */
  given: { runs: number };
}

async function filled(location: string, count: number): Promise<Filled> {
  const store = await openStore(location, `_${count}`);
  await fill(store, count);
  const [given, findRuns] = [{ runs: 0 }, store.findRuns as NonNullable<Store['findRuns']>];
  store.findRuns = async (...query) => {
    const page = await findRuns.apply(store, query);
    given.runs += page.runs.length;
    return page;
  };
  const ace = createAce({ name, store, learning: 'external' });
  const tries: number[] = [];
  const took = await watched(async () => tries.push(...(await searchFirst(ace))));
  const longest = `${(Math.max(...tries) / 1000).toFixed(1)} s`;
  console.log(`  Indexing ${whole(count)} runs took ${took}. The longest of ${tries.length} searches took ${longest}.`);
  return { ace, store, given };
}

export async function measureSearch({ location }: Database, short: boolean): Promise<string[]> {
  const sizes = short ? [300, 3000] : [10_000, 100_000];
  // In the short form, the smaller store has too few runs to fill a longer page.
  const [limit, rounds] = short ? [5, 3] : [50, 21];
  const stores: Filled[] = [];
  for (const size of sizes) stores.push(await filled(location, size));

  const misses: string[] = [];
  for (const [title, options, finds] of searches) {
    const samples = stores.map((each) => ({ ...each, times: [] as number[], found: 0, read: 0 }));
    for (let round = 0; round < rounds; round += 1) {
      for (const sample of samples) {
        const [startedAt, before] = [performance.now(), sample.given.runs];
        sample.found = (await sample.ace.runs.list({ includeBelow: true, limit, ...options })).length;
        sample.times.push(performance.now() - startedAt);
        sample.read = sample.given.runs - before;
        if (sample.found > 0 !== (finds === 'some')) throw new Error(`Searching for ${title} found ${sample.found}.`);
      }
    }
    // The best, since other programs can only add to a time.
    const [small = 0, large = 0] = samples.map(({ times }) => Math.min(...times));
    const [readOfSmall = 0, readOfLarge = 0] = samples.map(({ read }) => read);
    // The short form's times are too small to judge on a busy machine. The runs read are the same on any.
    const isMissed = readOfLarge > maxRatio * Math.max(readOfSmall, minPage) || (!short && large / small > maxRatio);
    const counts = `${samples.map(({ found }) => found).join(' and ')} found, ${readOfSmall} and ${readOfLarge} read`;
    const figures = `${small.toFixed(1)} ms and ${large.toFixed(1)} ms, ${(large / small).toFixed(1)} times (${counts})`;
    console.log(`  ${title}: ${figures}${isMissed ? ', missed' : ''}`);
    if (isMissed) misses.push(`Searching for ${title} took ${figures}.`);
  }

  for (const [at, { ace, store }] of stores.entries()) {
    if (at > 0 && !short) {
      console.log(
        `  Forgetting a run took ${await watched(() => ace.forget({ runId: 'run-1', scope: smallTenant }))}.`,
      );
      console.log(`  Expiring the rest took ${await watched(() => store.expireRuns(name, '2100-01-01T00:00:00Z'))}.`);
    }
    await ace.close();
    await store.close();
  }
  return misses;
}
