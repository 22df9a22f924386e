import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { entryPoints } from '../packages.ts';
import type { Project } from './project.ts';

const flags = ['--strict', '--module', 'nodenext', '--target', 'es2023', '--types', 'node', '--pretty', 'false'];

/** Writes a .js file beside each, since Node 22.13 runs no TypeScript. */
export async function compile({ run }: Project, ...files: string[]): Promise<void> {
  // With `skipLibCheck`, an import that our declarations cannot resolve would turn into `any` unnoticed.
  const { stdout, exitCode } = await run({ reject: false })`tsc ${flags} ${files}`;
  const errors = stdout.split('\n').filter((line) => /error TS\d+/.test(line));
  assert(exitCode === 0 || errors.length > 0, `tsc did not run. ${stdout}`);
  const isOthers = (line: string): boolean => /^[^(]*node_modules\//.test(line) && !/^[^(]*\/@ace\//.test(line);
  assert.deepEqual(
    errors.filter((line) => !isOthers(line)),
    [],
  );
}

export async function checkImports(project: Project): Promise<void> {
  const lines = entryPoints.map(({ specifier }, index) => `export * as entry${index} from '${specifier}';\n`);
  writeFileSync(join(project.folder, 'entry-points.ts'), lines.join(''));
  await compile(project, 'entry-points.ts', 'types.ts');
  await project.run`node entry-points.js`;
}
