import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAce, memoryStore, type Store } from '@ace/core';
import { sqliteStore } from '@ace/sql/sqlite';
import { quantile } from '../random.ts';
import { axPlaybookOf, fileOf, noLimit } from './contenders.ts';
import { type Figure, flat, lessThanAx, timeOf } from './figure.ts';
import type { Workload } from './workload.ts';

/** Applies the delta of that number: it adds one bullet, rewrites another and votes on a third. */
type Applier = (number: number) => Promise<unknown>;

const rounds = 60;

async function aceApplier(workload: Workload, size: number, store: Store = memoryStore()): Promise<Applier> {
  const ace = createAce({ name: 'delta', learning: 'external', maxPlaybookTokens: noLimit, store });
  const playbook = ace.playbook();
  await playbook.import(fileOf(workload.lookalikes(size)));
  const ids = (await playbook.get()).bullets.map(({ id }) => id);
  const lessons = Array.from({ length: 2 * rounds }, (_, number) => workload.lesson(number));
  return async (number) => {
    const { rejected } = await playbook.apply([
      { type: 'add', content: lessons[number]?.content ?? '' },
      { type: 'update', id: ids[number] ?? '', content: lessons[rounds + number]?.content ?? '' },
      { type: 'vote', id: ids[number + 1] ?? '', vote: 'helpful' },
    ]);
    if (rejected[0]) throw new Error(`A delta was rejected: ${rejected[0].reason}`);
  };
}

/** Ax exports no way to apply a delta, so its two model calls are replaced. Its render and its copy are not timed. */
function axApplier(workload: Workload, size: number): Applier {
  const bullets = workload.lookalikes(size);
  const book = axPlaybookOf('http://127.0.0.1', bullets);
  const { engine } = Object(book.load(book.getState()));
  const lessons = Array.from({ length: 2 * rounds }, (_, number) => workload.lesson(number));
  return async (number) => {
    const rewrite = { ...lessons[rounds + number], section: bullets[number]?.section, bulletId: `bullet-${number}` };
    const operations = [
      { type: 'ADD', ...lessons[number] },
      { type: 'UPDATE', ...rewrite },
    ];
    engine.runReflectionRounds = async () => ({ bulletTags: [{ id: `bullet-${number + 1}`, tag: 'helpful' }] });
    engine.runCurator = async () => ({ operations });
    await engine.applyOnlineUpdate({ example: {}, prediction: {} });
    if (engine.playbook.stats.bulletCount !== size + number + 1) throw new Error('Ax did not apply the delta.');
  };
}

/** In turns, so that a change in the machine's speed falls on all alike. */
async function medians(appliers: Applier[]): Promise<number[]> {
  const times = appliers.map((): number[] => []);
  for (let round = 0; round < rounds; round += 1) {
    for (const [index, apply] of appliers.entries()) times[index]?.push(await timeOf(() => apply(round)));
  }
  return times.map((each) => quantile(each, 0.5));
}

export async function measureDelta(workload: Workload, short: boolean): Promise<Figure[]> {
  const size = short ? 2000 : 10_000;
  const [ace = 0, ax = 0] = await medians([await aceApplier(workload, size), axApplier(workload, size)]);

  const folder = mkdtempSync(join(tmpdir(), 'ace-bench-'));
  const stores = [sqliteStore(join(folder, 'small.db')), sqliteStore(join(folder, 'large.db'))];
  const onSqlite = [await aceApplier(workload, 100, stores[0]), await aceApplier(workload, size, stores[1])];
  const [small = 0, large = 0] = await medians(onSqlite);
  for (const store of stores) await store.close();
  rmSync(folder, { recursive: true });

  const bullets = `${size.toLocaleString('en-US')} lessons`;
  return [
    lessThanAx(`Applying a delta at ${bullets}, in memory`, 'ms', ace, ax, short ? undefined : 10),
    flat(`The same on SQLite, at 100 and ${bullets}`, 'ms', small, large, 1.5),
  ].map((figure) => ({ ...figure, isTiming: true }));
}
