import { execFileSync } from 'node:child_process';
import { quantile } from '../random.ts';
import { type Figure, lessThanAx } from './figure.ts';

/** In a new process, which loads the built package and has no compile cache. */
function millisecondsFor(code: string): number {
  const script = `const start = performance.now(); ${code}; console.log(String(performance.now() - start));`;
  const options = { cwd: import.meta.dirname, env: { NODE_DISABLE_COMPILE_CACHE: '1' }, encoding: 'utf8' } as const;
  return Number(execFileSync(process.execPath, ['--input-type=module', '--eval', script], options));
}

export async function measureImport(short: boolean): Promise<Figure[]> {
  const programs = [
    "await import('@ax-llm/ax')",
    "await import('@ace/core')",
    "await (await import('@ace/core')).createAce({ name: 'a', learning: 'external' }).startRun({ input: 'Hello' })",
  ];
  const times = Array.from({ length: short ? 3 : 21 }, () => programs.map(millisecondsFor));
  const [ax = 0, ace = 0, started = 0] = programs.map((_, index) =>
    quantile(
      times.map((round) => round[index] as number),
      0.5,
    ),
  );
  return [
    lessThanAx('Importing core', 'ms', ace, ax, 2),
    lessThanAx("The same with createAce and a first run, beside Ax's import alone", 'ms', started, ax),
  ].map((figure) => ({ ...figure, isTiming: true }));
}
