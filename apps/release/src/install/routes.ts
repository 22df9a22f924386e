import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { type Package, packages, readManifest, root } from '../packages.ts';
import type { Project } from './project.ts';

/** Adds our packages, and others from the registry, as docs/install.md tells a user to. */
export type Install = (ours: Package[], others: string[]) => Promise<unknown>;

export function fromTarballs({ run }: Project): Install {
  const flags = ['--no-audit', '--no-fund', '--prefer-offline'];
  return (ours, others) => run`npm install ${flags} ${ours.map(({ tarball }) => tarball)} ${others}`;
}

/** This installs the last commit, not the working tree. */
export async function fromGit({ run, folder }: Project): Promise<Install> {
  const { stdout: commit } = await execa({ cwd: root })`git rev-parse HEAD`;
  const urlOf = ({ id }: Package): string => `git+${pathToFileURL(root)}#${commit}&path:packages/${id}`;
  const allowBuilds = Object.fromEntries(packages.map((each) => [`${each.name}@${urlOf(each)}`, true]));
  // JSON is YAML.
  writeFileSync(join(folder, 'pnpm-workspace.yaml'), JSON.stringify({ allowBuilds }));
  // It builds with the pnpm on the PATH, where npx puts it, and else fetches the latest.
  const pnpm = ['--yes', String(readManifest(root).packageManager)];
  return async (ours, others) => {
    // pnpm takes the command's optional peers from git for subdependencies, and refuses to resolve those again.
    if (readManifest(folder).dependencies?.['@ace/cli']) await run`npx ${pnpm} remove @ace/cli`;
    await run`npx ${pnpm} add ${ours.map(urlOf)} ${others}`;
  };
}
