import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { extract } from './extract.ts';

export interface Report {
  examples: number;
  /** What tsc said, with the pages' names and lines, or `''` when all is well. */
  errors: string;
}

const packageRoot = join(import.meta.dirname, '..');
const tsc = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));

/** Type-checks each example as a module of its own, in `examples/<name>`, where it finds this package's dependencies. */
export function checkPages(pages: Record<string, string>, name: string): Report {
  const folder = join(packageRoot, 'examples', name);
  rmSync(folder, { recursive: true, force: true });
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };

  const examples = Object.entries(pages).flatMap(([page, text]) => extract(text).map((found) => ({ page, ...found })));
  // The padding gives each line the number that it has on its page.
  for (const { page, line, code } of examples) write(`${page}.${line}.ts`, `${'\n'.repeat(line)}${code}\n`);
  write('tsconfig.json', JSON.stringify({ extends: '../../tsconfig.examples.json', include: ['.'] }));

  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc, '--pretty', 'false'], {
    cwd: folder,
    encoding: 'utf8',
  });
  const output = `${stdout}${stderr}`.replaceAll(/\.md\.\d+\.ts\((\d+),(\d+)\)/g, '.md:$1:$2').trim();
  return { examples: examples.length, errors: status === 0 ? '' : output || 'tsc stopped without a message.' };
}
