import { runInNewContext } from 'node:vm';
import type { Shape } from './inputs.ts';
import { type Subject, subjects } from './subjects.ts';

const growth = 8;
/** Linear time gives 8 and quadratic time 64. */
const maxRatio = 24;
/** Below this a time is mostly noise, so it is rounded up. */
const minMilliseconds = 0.1;

const timeout = 30_000;

interface Result {
  shape: Shape;
  ratio: number;
  long: number;
}

const textOf = ([start, unit, end = '']: Shape, length: number): string =>
  [start, unit.repeat(Math.ceil(length / unit.length)), end].join('');

/** Time on the processor, which other programs do not inflate. */
function millisecondsOf(run: Subject['run'], text: string): number {
  const before = process.cpuUsage();
  run(text);
  const { user, system } = process.cpuUsage(before);
  return Math.max(minMilliseconds, (user + system) / 1000);
}

function measure({ run }: Subject, shape: Shape, length: number): Result {
  const [shortText, longText] = [textOf(shape, length), textOf(shape, length * growth)];
  let [short, long] = [millisecondsOf(run, shortText), Number.POSITIVE_INFINITY];
  // A collection or a compilation can land in one timing, so a high ratio has to survive more tries.
  for (let tries = 0; tries < 4 && long / short > growth * 1.5; tries += 1) {
    long = Math.min(long, millisecondsOf(run, longText));
    short = Math.min(short, millisecondsOf(run, shortText));
  }
  return { shape, ratio: long / short, long };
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
  console.log(`Time on ${length * growth} characters over time on ${length}. Linear is ${growth}.`);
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
