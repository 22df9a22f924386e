import assert from 'node:assert/strict';
import { existsSync, globSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Package, readManifest, root } from '../packages.ts';
import type { Project } from './project.ts';

interface SourceMap {
  sources: string[];
  sourcesContent?: (string | null)[];
}

export function checkContents(project: Project, { name }: Package): void {
  const cwd = realpathSync(join(project.folder, 'node_modules', name));
  const read = (path: string): string => readFileSync(join(cwd, path), 'utf8');

  assert.equal(read('LICENSE'), readFileSync(join(root, 'LICENSE'), 'utf8'), `${name} has another licence.`);
  assert.deepEqual(globSync(['test', '{src,dist}/**/*.test.*'], { cwd }), [], `${name} holds tests.`);
  const ranges = JSON.stringify({ ...readManifest(cwd), devDependencies: undefined });
  assert.doesNotMatch(ranges, /workspace:/, `${name} has a range that only a workspace resolves.`);

  // A file that is left over from a deleted source fails here too.
  for (const file of globSync('dist/**/*.{js,d.ts}', { cwd })) {
    // The bundler writes no map for its own helpers, or for an entry that only passes names on.
    const hasNoSource = file.includes('rolldown-runtime-') || /^(?:(?:import|export) \{.*\n?)+$/.test(read(file));
    if (hasNoSource && !existsSync(join(cwd, `${file}.map`))) continue;
    const { sources, sourcesContent } = JSON.parse(read(`${file}.map`)) as SourceMap;
    for (const [index, source] of sources.entries()) {
      // A bundled library is not installed, so the map itself has to hold its text. The command bundles traces.
      const isBundled = /\/(?:node_modules|adapter-kit)\//.test(source) || file === join('dist/traces/index.js');
      const isThere = isBundled ? sourcesContent?.[index] : existsSync(join(cwd, dirname(file), source));
      assert(isThere, `${source}, a source of ${file}, is not in ${name}.`);
    }
  }
}
