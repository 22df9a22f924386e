import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Manifest {
  name: string;
  version: string;
  packageManager?: string;
  exports: Record<string, { types: string }>;
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  peerDependenciesMeta?: Record<string, { optional: boolean }>;
  devDependencies: Record<string, string>;
}

export interface Package extends Manifest {
  /** Its folder under packages/, which is also its name within the scope. */
  id: string;
  folder: string;
  tarball: string;
}

export const root: string = join(import.meta.dirname, '../../..');
export const tarballFolder: string = join(root, 'tarballs');

export const readManifest = (folder: string): Manifest =>
  JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

export const packages: Package[] = globSync('*/package.json', { cwd: join(root, 'packages') })
  .map(dirname)
  // Each adapter has it inside.
  .filter((id) => id !== 'adapter-kit')
  .sort()
  .map((id) => {
    const folder = join(root, 'packages', id);
    const manifest = readManifest(folder);
    return { ...manifest, id, folder, tarball: join(tarballFolder, `ace-${id}-${manifest.version}.tgz`) };
  });

/** `specifier` is what a user imports, such as `@ace/sql/sqlite`. */
export const entryPoints: { owner: Package; specifier: string; types: string }[] = packages.flatMap((owner) =>
  Object.entries(owner.exports).map(([path, { types }]) => ({
    owner,
    specifier: owner.name + path.slice(1),
    types: join(owner.folder, types),
  })),
);

export const packagesNamed = (...ids: string[]): Package[] =>
  ids.flatMap((id) => packages.filter((each) => each.id === id));

const pins = Object.assign({}, ...[readManifest(root), ...packages].map(({ devDependencies }) => devDependencies));

/** At the versions that the checkout is tested with. */
export const pinned = (...names: string[]): string[] => names.map((name) => `${name}@${pins[name]}`);
