import { mock } from 'node:test';
import { liveMegabytes } from '../heap.ts';
import { runOn, whole } from '../production/databases.ts';
import { learningCpu, probeInTurns, requestCpu, type Side } from './probes.ts';
import { memorySite, postgresSite, type Site, sqliteSite, type Tables } from './sites.ts';
import { type Load, Traffic } from './traffic.ts';

const loads = {
  full: { runs: 1000, days: 40, retentionDays: 30 },
  short: { runs: 10, days: 2, retentionDays: 1.5, maxPlaybookTokens: 2000 },
} satisfies Record<string, Load>;
const times = 10;
/** What retention and the playbook's limit must hold level. */
const bounded = ['runs', 'blocks', 'vectors'];
const maxRowGrowth = 1.5;
const maxCpuGrowth = 2;

interface Footprint {
  heap: number;
  tables: Tables;
  learned: number;
}

async function footprintOf({ site, traffic }: Side): Promise<Footprint> {
  return { tables: await site.tables(), heap: liveMegabytes() * 2 ** 20, learned: traffic.learned };
}

async function start(site: Site, load: Load): Promise<Side> {
  const traffic = new Traffic(site.store, load);
  await traffic.fillPlaybook();
  await traffic.runUsualLoad();
  await site.maintain?.();
  return { site, traffic };
}

function printRow(label: string, ...cells: string[]): void {
  console.log(`  ${label.padEnd(30)}${cells.map((cell) => cell.padStart(11)).join('')}`);
}

function reportSizes(usual: Footprint, aged: Footprint): string[] {
  const misses: string[] = [];
  function printBytes(label: string, before: number, after: number, reach = ''): void {
    const perRun = whole(Math.round((after - before) / (aged.learned - usual.learned)) || 0);
    const sizes = [before, after].map((bytes) => `${(bytes / 2 ** 20).toFixed(1)} MB`);
    printRow(label, ...sizes, (after / before).toFixed(2), reach, perRun);
  }
  printRow('', '1x', `${times}x`, 'ratio', 'reach', 'B a run');
  printBytes('Heap and buffers', usual.heap, aged.heap);
  const diskOf = ({ tables }: Footprint): number => [...tables.values()].reduce((sum, { bytes = 0 }) => sum + bytes, 0);
  if (diskOf(usual) > 0) printBytes('On disk', diskOf(usual), diskOf(aged));
  for (const [table, after] of aged.tables) {
    const before = usual.tables.get(table) ?? after;
    if (after.rows <= 1 && !bounded.includes(table)) continue;
    const ratio = after.rows / before.rows;
    const reach = bounded.includes(table) ? `<= ${maxRowGrowth}` : '';
    printRow(`${table}: rows`, whole(before.rows), whole(after.rows), ratio.toFixed(2), reach);
    if (before.bytes && after.bytes) printBytes(`${table}: on disk`, before.bytes, after.bytes);
    if (reach && !(ratio <= maxRowGrowth)) misses.push(`The ${table} keep growing.`);
  }
  return misses;
}

function reportCosts(costs: Map<string, number[]>, short: boolean): string[] {
  return [...costs].flatMap(([figure, [usual = 0, aged = 0]]) => {
    // The short version has too few samples to judge by.
    const reach = !short && [requestCpu, learningCpu].includes(figure) ? `<= ${maxCpuGrowth}` : '';
    printRow(figure, `${usual.toFixed(2)} ms`, `${aged.toFixed(2)} ms`, (aged / usual).toFixed(2), reach);
    return reach && !(aged / usual <= maxCpuGrowth) ? `${figure} grows with age.` : [];
  });
}

async function soak(open: (label: string) => Site, short: boolean): Promise<string[]> {
  const load = short ? loads.short : loads.full;
  const old = await start(open('_old'), load);
  const usual = await footprintOf(old);
  for (let done = 1; done < times; done += 1) {
    await old.traffic.runUsualLoad();
    await old.site.maintain?.();
  }
  const aged = await footprintOf(old);
  console.log(
    `  1x is ${whole(load.runs)} learned runs in ${load.days} days on a full playbook, with runs kept for ${load.retentionDays} days.`,
  );
  const misses = reportSizes(usual, aged);

  // A second store stays at the usual size, so that both are timed by the same warm code.
  const young = await start(open('_young'), load);
  misses.push(...reportCosts(await probeInTurns([young, old], short), short));
  await Promise.all([young, old].map(({ site }) => site.store.close()));

  const rowsAdded = (table: string): number =>
    (aged.tables.get(table)?.rows ?? 0) - (usual.tables.get(table)?.rows ?? 0);
  if (aged.learned !== load.runs * times) misses.push(`Only ${whole(aged.learned)} runs were learned.`);
  if (rowsAdded('entries') < load.runs || rowsAdded('votes') < load.runs) {
    misses.push('The scripted model taught too little: it may no longer understand the prompts.');
  }
  return [...misses, ...old.traffic.errors, ...young.traffic.errors];
}

export async function measureSoak({ store, short = false }: { store?: string; short?: boolean }): Promise<void> {
  mock.timers.enable({ apis: ['Date'] });
  try {
    if (!store || store === 'memory') {
      console.log('Memory');
      const misses = await soak(memorySite, short);
      if (misses.length > 0) throw new Error(`The soak failed in memory. ${misses.join(' ')}`);
    }
    for (const [kind, siteAt] of [['sqlite', sqliteSite] as const, ['postgres', postgresSite] as const]) {
      if (store && store !== kind) continue;
      await runOn(kind, ({ location }) => soak((label) => siteAt(location, label), short), short);
    }
  } finally {
    mock.timers.reset();
  }
}
