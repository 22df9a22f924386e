import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { type Database, whole } from './databases.ts';
import type { CaseResult } from './limits-child.ts';

const heapMegabytes = 160;
/** It only has to catch a runaway. The longest case makes 200 commits, which takes seconds on a slow machine. */
const maxCpuMs = 15_000;

function statedLimits(): string[] {
  const page = readFileSync(new URL('../../../../docs/reference.md', import.meta.url), 'utf8');
  const section = page.split(/^## /m).find((each) => each.startsWith('Limits')) ?? '';
  return [...section.matchAll(/^\| (.+?) \|/gm)].map(([, what = '']) => what).slice(2);
}

export async function measureLimits({ location }: Database, short: boolean): Promise<string[]> {
  const [characters, items] = short ? [10_000_000, 50_000] : [20_000_000, 200_000];
  const script = fileURLToPath(new URL('limits-child.ts', import.meta.url));
  const flags = [...process.execArgv, `--max-old-space-size=${heapMegabytes}`];
  const child = spawn(process.execPath, [...flags, script, location, `${characters}`, `${items}`], {
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: 600_000,
  });
  const [output, [code, signal]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  const results = output.split('\n').flatMap((line) => (line ? (JSON.parse(line) as CaseResult) : []));

  const misses = results.flatMap(({ limit, problem, cpuMs }) => {
    if (problem) return `${limit}: ${problem}`;
    return cpuMs > maxCpuMs ? `${limit}: it took ${whole(cpuMs)} ms of CPU time.` : [];
  });
  if (code !== 0) misses.push(`The process ended with ${signal ?? code} after "${results.at(-1)?.limit}".`);
  const slowest = results.toSorted((a, b) => b.cpuMs - a.cpuMs)[0];
  const unchecked = statedLimits().filter((stated) => !results.some(({ limit }) => limit === stated));
  console.log(
    `  ${results.filter(({ problem }) => !problem).length} of ${results.length} limits held, with texts of ${whole(characters)} characters and lists of ${whole(items)}, in a heap of ${heapMegabytes} MB.`,
  );
  if (slowest) console.log(`  The slowest took ${whole(slowest.cpuMs)} ms of CPU time: ${slowest.limit}.`);
  if (unchecked.length > 0) console.log(`  Stated in docs/reference.md but not checked here: ${unchecked.join('; ')}.`);
  return misses;
}
