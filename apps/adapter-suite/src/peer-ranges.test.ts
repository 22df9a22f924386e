import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { minVersion } from 'semver';
import { expect, it } from 'vitest';

interface Manifest {
  peerDependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

/** The lower bounds, one for each alternative of a range, that no dev dependency pins by name or under an alias. */
function untestedBounds({ peerDependencies = {}, devDependencies = {} }: Manifest): string[] {
  const pinned = Object.entries(devDependencies).map(([name, version]) =>
    version.startsWith('npm:') ? version.slice('npm:'.length) : `${name}@${version}`,
  );
  return Object.entries(peerDependencies)
    .filter(([name]) => !devDependencies[name]?.startsWith('workspace:'))
    .flatMap(([name, range]) => range.split('||').map((alternative) => `${name}@${minVersion(alternative)}`))
    .filter((bound) => !pinned.includes(bound));
}

const root = join(import.meta.dirname, '../../..');

it.each(globSync('packages/*/package.json', { cwd: root }))('%s pins the lowest version of each peer', (path) => {
  expect(untestedBounds(JSON.parse(readFileSync(join(root, path), 'utf8')))).toEqual([]);
});

it.each([
  ['^6.0.0 || ^7.1.5', { ai: '7.1.5', 'ai-v6': 'npm:ai@6.0.0' }, []],
  ['^6.0.0 || ^7.1.5', { ai: '7.1.5', 'ai-v6': 'npm:ai@6.0.347' }, ['ai@6.0.0']],
  ['^7.1.5', { ai: '^7.1.5' }, ['ai@7.1.5']],
  ['>=7', { other: '7.0.0' }, ['ai@7.0.0']],
  ['*', { ai: '7.1.5' }, ['ai@0.0.0']],
])('with the range %s and the pins %j, %j is untested', (range, devDependencies, untested) => {
  expect(untestedBounds({ peerDependencies: { ai: range }, devDependencies })).toEqual(untested);
});
