import type { AceOptions } from '@ace/core';
import { type Contender, contenders, type Session, upToDefaultLimit } from './contenders.ts';
import { type Figure, flat, lessThanAx, number, timeOf } from './figure.ts';
import { type Server, serve } from './server.ts';
import { type Lesson, type Sample, scriptedAnswer, type Workload } from './workload.ts';

interface Setup {
  workload: Workload;
  bullets: readonly Lesson[];
  samples: Sample[];
  way: 'training' | 'feedback' | 'feedback, one run at a time';
  latencyMs?: number;
  /** How many calls the app itself has in flight, with either library. */
  inFlight?: number;
  options?: Partial<AceOptions>;
}

type Measured = Server & { milliseconds: number };

async function teach(session: Session, { way, samples, inFlight }: Setup): Promise<void> {
  if (way === 'training') return session.train(samples);
  if (way === 'feedback') return session.learn(samples, inFlight);
  for (const sample of samples) await session.learn([sample]);
}

/** Ax swallows a reply that it cannot read, so a run counts only if every failure's lesson has arrived. */
async function run(open: Contender, setup: Setup): Promise<Measured> {
  const server = await serve(setup);
  try {
    const session = await open(server.url, setup.bullets, setup.options);
    const milliseconds = await timeOf(() => teach(session, setup));
    const text = await session.render();
    const failed = setup.samples.flatMap(({ expected }, index) => (expected === scriptedAnswer ? [] : index + 1));
    const lost = failed.filter((each) => !text.includes(setup.workload.lesson(each).content));
    if (lost.length > 0) throw new Error(`The lessons of cases ${lost.join(', ')} are not in the playbook.`);
    // The run itself, its replay without the lesson and with it, and three neighbours, which the first runs lack.
    const answers = server.calls.filter(({ role }) => role === 'generator').length;
    if (setup.options?.trial !== false && open === contenders.ace && answers < 4.5 * failed.length) {
      throw new Error(`${answers} answers to ${failed.length} failures are too few for trials at their worst.`);
    }
    return { ...server, milliseconds };
  } finally {
    server.close();
  }
}

const arms = [
  { name: '`trial: false`', options: { trial: false } },
  { name: 'trials at their worst', options: {} },
] as const;

const kilobytesOf = (calls: Server['calls'], { samples }: Setup): number =>
  calls.reduce((sum, { bytes }) => sum + bytes, 0) / 1000 / samples.length;

export async function measureBytes(workload: Workload, short: boolean): Promise<Figure[]> {
  const [bullets, samples] = [await upToDefaultLimit(workload.bullets), workload.samples(short ? 16 : 32)];
  const figures: Figure[] = [];
  for (const way of ['training', 'feedback, one run at a time'] as const) {
    const setup: Setup = { workload, bullets, samples, way };
    const ax = await run(contenders.ax, setup);
    for (const { name, options } of arms) {
      const ace = await run(contenders.ace, { ...setup, options });
      const what = `A whole failed run, from ${bullets.length} lessons: ${way}, ${name}`;
      const [ours, theirs] = [ace, ax].map(({ calls }) => kilobytesOf(calls, setup)) as [number, number];
      figures.push(
        lessThanAx(what, 'KB', ours, theirs, 'trial' in options ? 5 : 1),
        lessThanAx('The same, in calls', 'calls', ace.calls.length / samples.length, ax.calls.length / samples.length),
      );
    }
  }
  async function learningAt(size: number): Promise<number> {
    const way = 'feedback, one run at a time';
    const setup: Setup = { workload, bullets: workload.lookalikes(size), samples: samples.slice(0, 16), way };
    const { calls } = await run(contenders.ace, { ...setup, options: { trial: false } });
    return kilobytesOf(
      calls.filter(({ role }) => role !== 'generator'),
      setup,
    );
  }
  const what = 'The Reflector and the Curator alone, at 300 and 3,000 lessons';
  return [...figures, flat(what, 'KB', await learningAt(300), await learningAt(3000), 1.2)];
}

export async function measureCalls(workload: Workload): Promise<Figure[]> {
  const samples = workload.samples(100, { failEvery: 2 });
  const setup: Setup = { workload, bullets: [], samples, way: 'training', options: { trial: false } };
  const perSample = async (open: Contender): Promise<number> => (await run(open, setup)).calls.length / 100;
  const [ace, ax] = [await perSample(contenders.ace), await perSample(contenders.ax)];
  const what = 'Model calls per sample in training, half of them failing, `trial: false`';
  return [{ what, ace: number(ace), ax: number(ax), result: 'bar 2', isMissed: ace > 2 }];
}

/** ACE's default is 4 calls in flight. Ax learns with one, and has no option for more. */
const paces = [
  { name: 'one call in flight each', inFlight: 1, options: { concurrency: 1 }, bars: [2, undefined] },
  { name: 'each at its default concurrency', inFlight: 4, options: {}, bars: [6, 2] },
];

export async function measureWallTime(workload: Workload, short: boolean): Promise<Figure[]> {
  const [bullets, samples] = [await upToDefaultLimit(workload.bullets), workload.samples(short ? 16 : 100)];
  const figures: Figure[] = [];
  for (const way of short ? (['feedback'] as const) : (['training', 'feedback'] as const)) {
    for (const { name: pace, inFlight, options, bars } of short ? paces.slice(1) : paces) {
      const setup: Setup = { workload, bullets, samples, way, inFlight, latencyMs: 50 };
      const ax = await run(contenders.ax, setup);
      for (const [index, arm] of arms.entries()) {
        const ace = await run(contenders.ace, { ...setup, options: { ...options, ...arm.options } });
        if (ace.mostInFlight > inFlight) throw new Error(`${ace.mostInFlight} calls were in flight at once.`);
        const calls = `${ace.calls.length} calls beside ${ax.calls.length}`;
        const what = `${samples.length} failures at 50 ms a call: ${way}, ${pace}, ${arm.name}; ${calls}`;
        const bar = short ? undefined : bars[index];
        figures.push({
          ...lessThanAx(what, 's', ace.milliseconds / 1000, ax.milliseconds / 1000, bar),
          isTiming: true,
        });
      }
    }
  }
  return figures;
}
