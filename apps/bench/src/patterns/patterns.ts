import { runInNewContext } from 'node:vm';
import { quantile } from '../random.ts';
import type { Shape } from './inputs.ts';
import { type Subject, subjects } from './subjects.ts';

const growth = 8;
const pairs = 7;
/** Linear time gives 8 and quadratic time 64. */
const maxRatio = 24;
/** Below this a time is mostly noise, so it is rounded up. A quadratic scan of the long text takes far longer. */
const minMilliseconds = 0.25;

const timeout = 30_000;

interface Result {
  shape: Shape;
  ratio: number;
  long: number;
}

const textOf = ([start, unit, end = '']: Shape, length: number): string =>
  [start, unit.repeat(Math.ceil(length / unit.length)), end].join('');

/** The mean time on the processor. It counts V8's helper threads too, so it varies even on an idle machine. */
function millisecondsOf(run: Subject['run'], text: string, calls: number): number {
  const before = process.cpuUsage();
  for (let call = 0; call < calls; call += 1) run(text);
  const { user, system } = process.cpuUsage(before);
  return Math.max(minMilliseconds, (user + system) / 1000 / calls);
}

/** Both halves of a pair scan as many characters, back to back, so that a collection or a slow spell weighs on both. */
function measure({ run }: Subject, shape: Shape, length: number): Result {
  const [shortText, longText] = [textOf(shape, length), textOf(shape, length * growth)];
  const [ratios, longs]: [number[], number[]] = [[], []];
  for (let pair = 0; pair < pairs; pair += 1) {
    const [short, long] = [millisecondsOf(run, shortText, growth), millisecondsOf(run, longText, 1)];
    ratios.push(long / short);
    longs.push(long);
    // Noise seldom makes a steep input look this flat.
    if (pair === 0 && long / short < maxRatio / 2) break;
  }
  return { shape, ratio: quantile(ratios, 0.5), long: quantile(longs, 0.5) };
}

/** Only `vm` can interrupt a call that would run for hours. */
function measureOrGiveUp(subject: Subject, shape: Shape, length: number): Result {
  try {
    return runInNewContext('run()', { run: () => measure(subject, shape, length) }, { timeout });
  } catch (error) {
    if (Object(error).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    return { shape, ratio: Number.POSITIVE_INFINITY, long: timeout };
  }
}

export function measurePatterns({ short = false }: { short?: boolean } = {}, measured: Subject[] = subjects): void {
  const length = short ? 2000 : 8000;
  console.log(
    `Time on ${length * growth} characters over time on ${length}, median of ${pairs} pairs where the first is steep. Linear is ${growth}.`,
  );
  const failed = measured.filter((subject) => {
    const results = subject.shapes.map((shape) => measureOrGiveUp(subject, shape, length));
    const [worst, slowest] = [results.map(({ ratio }) => ratio), results.map(({ long }) => long)].map((values) =>
      Math.max(...values).toFixed(1),
    );
    console.log(`${subject.name}: at most ${worst} times and ${slowest} ms, over ${results.length} inputs`);
    const steep = results.filter(({ ratio }) => ratio > maxRatio);
    for (const { shape, ratio, long } of steep)
      console.log(`  ${JSON.stringify(shape)}: ${ratio.toFixed(1)} times, ${long.toFixed(1)} ms`);
    return steep.length > 0;
  });
  if (failed.length > 0) throw new Error(`More than linear time in ${failed.map(({ name }) => name).join(', ')}.`);
}
