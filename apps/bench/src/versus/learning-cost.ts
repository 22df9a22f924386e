import type { AceOptions } from '@ace/core';
import { type Contender, contenders, type Session } from './contenders.ts';
import { type Figure, flat, lessThanAx, number, timeOf } from './figure.ts';
import { type Server, serve } from './server.ts';
import type { Lesson, Sample, Workload } from './workload.ts';

interface Trial {
  workload: Workload;
  bullets: readonly Lesson[];
  samples: Sample[];
  way: 'train' | 'learn' | 'learn one by one';
  latencyMs?: number;
  options?: Partial<AceOptions>;
}

async function teach(session: Session, { way, samples }: Trial): Promise<void> {
  if (way !== 'learn one by one') return session[way](samples);
  for (const sample of samples) await session.learn([sample]);
}

/** Ax swallows a reply that it cannot read, so a trial counts only if every failure's lesson has arrived. */
async function run(open: Contender, trial: Trial): Promise<Server & { milliseconds: number }> {
  const server = await serve(trial);
  try {
    const session = await open(server.url, trial.bullets, trial.options);
    const milliseconds = await timeOf(() => teach(session, trial));
    const text = await session.render();
    const failed = trial.samples.flatMap(({ expected }, index) => (expected === 'right' ? [] : index + 1));
    const lost = failed.filter((each) => !text.includes(trial.workload.lesson(each).content));
    if (lost.length > 0) throw new Error(`The lessons of cases ${lost.join(', ')} are not in the playbook.`);
    return { ...server, milliseconds };
  } finally {
    server.close();
  }
}

async function kilobytesPerSample(open: Contender, trial: Trial): Promise<number> {
  const calls = (await run(open, trial)).calls.filter(({ role }) => role !== 'generator');
  return calls.reduce((sum, { bytes }) => sum + bytes, 0) / 1000 / trial.samples.length;
}

export async function measureBytes(workload: Workload): Promise<Figure[]> {
  const trial: Trial = { workload, bullets: workload.bullets, samples: workload.samples(16), way: 'learn one by one' };
  const figures: Figure[] = [];
  for (const way of ['train', 'learn one by one'] as const) {
    const ace = await kilobytesPerSample(contenders.ace, { ...trial, way });
    const ax = await kilobytesPerSample(contenders.ax, { ...trial, way });
    figures.push(lessThanAx(`Reflector and Curator requests per failed sample: ${way}`, 'KB', ace, ax, 40));
  }
  const at = (size: number): Promise<number> =>
    kilobytesPerSample(contenders.ace, { ...trial, bullets: workload.lookalikes(size) });
  return [...figures, flat('The same, one by one, at 300 and 3,000 bullets', 'KB', await at(300), await at(3000), 1.2)];
}

export async function measureCalls(workload: Workload): Promise<Figure[]> {
  const trial: Trial = { workload, bullets: [], samples: workload.samples(100, { failEvery: 2 }), way: 'train' };
  const perSample = async (open: Contender): Promise<number> => (await run(open, trial)).calls.length / 100;
  const [ace, ax] = [await perSample(contenders.ace), await perSample(contenders.ax)];
  const what = 'Model calls per sample in training, half of them failing';
  return [{ what, ace: number(ace), ax: number(ax), result: 'bar 2', isMissed: ace > 2 }];
}

export async function measureWallTime(workload: Workload, short: boolean): Promise<Figure[]> {
  const samples = workload.samples(short ? 16 : 100);
  const cases = [
    { way: 'train', bullets: [] },
    { way: 'train', bullets: workload.bullets },
    { way: 'learn', bullets: workload.bullets },
  ] as const;
  const figures: Figure[] = [];
  for (const { way, bullets } of short ? cases.slice(0, 1) : cases) {
    const trial: Trial = { workload, bullets, samples, way, latencyMs: 50 };
    const ax = await run(contenders.ax, trial);
    for (const concurrency of [16, 1]) {
      const ace = await run(contenders.ace, { ...trial, options: { concurrency } });
      if (ace.mostInFlight > concurrency) throw new Error(`${ace.mostInFlight} calls were in flight at once.`);
      const what = `${samples.length} failures at 50 ms a call: ${way} from ${bullets.length} bullets, ${concurrency} in flight`;
      const bar = concurrency > 1 && !short ? 10 : undefined;
      figures.push({ ...lessThanAx(what, 's', ace.milliseconds / 1000, ax.milliseconds / 1000, bar), isTiming: true });
    }
  }
  return figures;
}
