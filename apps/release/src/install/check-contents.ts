import assert from 'node:assert/strict';
import { existsSync, globSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Package, readManifest, root } from '../packages.ts';
import type { Project } from './project.ts';

export function checkContents(project: Project, { name }: Package): void {
  const cwd = realpathSync(join(project.folder, 'node_modules', name));
  const read = (path: string): string => readFileSync(join(cwd, path), 'utf8');

  assert.equal(read('LICENSE'), readFileSync(join(root, 'LICENSE'), 'utf8'), `${name} has another licence.`);
  assert.deepEqual(globSync(['test', '{src,dist}/**/*.test.*'], { cwd }), [], `${name} holds tests.`);
  const ranges = JSON.stringify({ ...readManifest(cwd), devDependencies: undefined });
  assert.doesNotMatch(ranges, /workspace:/, `${name} has a range that only a workspace resolves.`);

  // A file that is left over from a deleted source fails here too.
  for (const file of globSync('dist/**/*.{js,d.ts}', { cwd })) {
    const { sources } = JSON.parse(read(`${file}.map`)) as { sources: [string] };
    assert(existsSync(join(cwd, dirname(file), sources[0])), `The source of ${file} is not in ${name}.`);
  }
}
