import { quantile, seededRandom } from '../random.ts';
import type { App } from './subjects.ts';
import type { WatchedStore } from './watched-store.ts';
import { answer, questionAt } from './workload.ts';

export type Mode = keyof App;

export interface Arm {
  app: App;
  isRecorded?: boolean;
}

export interface Figures {
  /** The median, until the caller has the whole reply. */
  waitMs: number;
  /** The mean, until the run is stored. A median would leave out garbage collection. */
  cpuMs: number;
  storeCalls: number;
}

export async function ask(app: App, mode: Mode, input: string, onText?: () => void): Promise<void> {
  let text = '';
  if (mode === 'generate') text = await app.generate(input);
  else {
    for await (const chunk of app.stream(input)) {
      if (text === '' && chunk !== '') onText?.();
      text += chunk;
    }
  }
  if (!text.endsWith(answer.slice(-100))) throw new Error(`A call gave the wrong reply: "${text}".`);
}

/** Each round calls every arm once, in a new order. A third as many rounds come first, to warm up. */
export async function sample<Name extends string>(
  arms: Record<Name, Arm>,
  mode: Mode,
  rounds: number,
  watched: WatchedStore,
): Promise<Record<Name, Figures>> {
  const random = seededRandom('overhead');
  const tallies = Object.entries<Arm>(arms).map(([name, arm]) => ({ name, ...arm, samples: [] as Figures[] }));
  for (let round = -Math.ceil(rounds / 3); round < rounds; round += 1) {
    const order = tallies.map((tally) => ({ ...tally, place: random() })).sort((a, b) => a.place - b.place);
    for (const { app, isRecorded, samples } of order) {
      const { calls, endedRuns } = watched;
      const [cpu, startedAt] = [process.cpuUsage(), performance.now()];
      await ask(app, mode, questionAt(round));
      const waitMs = performance.now() - startedAt;
      await watched.settle(endedRuns + (isRecorded ? 1 : 0));
      const { user, system } = process.cpuUsage(cpu);
      if (round >= 0) samples.push({ waitMs, cpuMs: (user + system) / 1000, storeCalls: watched.calls - calls });
    }
  }
  return Object.fromEntries(tallies.map(({ name, samples }) => [name, summaryOf(samples)])) as Record<Name, Figures>;
}

function summaryOf(samples: Figures[]): Figures {
  const mean = (key: keyof Figures): number => samples.reduce((sum, each) => sum + each[key], 0) / samples.length;
  const waits = samples.map(({ waitMs }) => waitMs);
  return {
    waitMs: quantile(waits, 0.5),
    cpuMs: mean('cpuMs'),
    storeCalls: mean('storeCalls'),
  };
}
