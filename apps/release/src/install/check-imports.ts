import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { entryPoints } from '../packages.ts';
import type { Project } from './project.ts';

const flags = ['--strict', '--module', 'nodenext', '--target', 'es2023', '--types', 'node', '--pretty', 'false'];

/** Writes a .js file beside it, since Node 22.13 runs no TypeScript. */
export async function compile({ run }: Project, file: string): Promise<void> {
  await run`tsc ${flags} --skipLibCheck ${file}`;
}

const isInOthersPackage = (error: string): boolean =>
  /^[^(]*node_modules\//.test(error) && !/^[^(]*\/@ace\//.test(error);

export async function checkImports({ run, folder }: Project): Promise<void> {
  const lines = entryPoints.map(({ specifier }, index) => `export * as entry${index} from '${specifier}';\n`);
  writeFileSync(join(folder, 'entry-points.ts'), lines.join(''));

  // With `skipLibCheck`, an import that our declarations cannot resolve would turn into `any` unnoticed.
  const { stdout } = await run({ reject: false })`tsc ${flags} entry-points.ts types.ts`;
  const errors = stdout.split('\n').filter((line) => /error TS\d+/.test(line) && !isInOthersPackage(line));
  assert.deepEqual(errors, []);
  await run`node entry-points.js`;
}
