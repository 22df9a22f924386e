import { minVersion } from 'semver';
import { expect, it } from 'vitest';
import { packages } from '../packages.ts';
import { oldSets } from './old-sets.ts';

it.each(packages)(
  '$name is tested on the lowest version of each peer',
  ({ peerDependencies = {}, devDependencies }) => {
    const pinned = Object.entries(devDependencies).map(([name, version]) =>
      version.startsWith('npm:') ? version.slice('npm:'.length) : `${name}@${version}`,
    );
    const tested = [...pinned, ...Object.values(oldSets).flatMap(({ peers }) => peers)];
    const bounds = Object.entries(peerDependencies)
      // A database's driver has no range, or npm would refuse the store beside an old one that it never loads.
      .filter(([name, range]) => !name.startsWith('@ace/') && range !== '*')
      .flatMap(([name, range]) => range.split('||').map((alternative) => `${name}@${minVersion(alternative)}`));
    expect(bounds.filter((bound) => !tested.includes(bound))).toEqual([]);
  },
);
