import { measureDelta } from './delta.ts';
import type { Figure } from './figure.ts';
import { measureImport } from './import-time.ts';
import { measureBytes, measureCalls, measureWallTime } from './learning-cost.ts';
import { measurePrefix } from './prefix.ts';
import { Workload } from './workload.ts';

interface Options {
  short?: boolean;
  data?: string;
  only?: string;
}

export async function measureVersus({ short = false, data, only }: Options): Promise<void> {
  const workload = new Workload(data);
  const parts: Record<string, () => Promise<Figure[]>> = {
    bytes: () => measureBytes(workload, short),
    calls: () => measureCalls(workload),
    time: () => measureWallTime(workload, short),
    prefix: () => measurePrefix(workload, short),
    delta: () => measureDelta(workload, short),
    import: () => measureImport(short),
  };
  if (only && !Object.hasOwn(parts, only)) throw new Error(`--only takes one of ${Object.keys(parts).join(', ')}.`);
  console.log(
    data ? `On the ${workload.bullets.length} AppWorld lessons.` : 'On made-up lessons, as --data is not given.',
  );

  const missed: string[] = [];
  for (const [name, measure] of Object.entries(parts)) {
    if (only && name !== only) continue;
    for (const { what, ace, ax, result, isMissed, isTiming } of await measure()) {
      const parts = [`ACE ${ace}`, ax && `Ax ${ax}`, result, isMissed && 'MISSED'];
      console.log(`${what}\n  ${parts.filter(Boolean).join('; ')}`);
      if (isMissed && !isTiming) missed.push(what);
    }
  }
  if (missed.length > 0) throw new Error(`Missed: ${missed.join('; ')}.`);
}
