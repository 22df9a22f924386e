import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createProject } from '../install/project.ts';
import { fromTarballs } from '../install/routes.ts';
import { packagesNamed, root } from '../packages.ts';
import { type OldSet, oldDate } from './old-sets.ts';

/** Installs the set as a team did then, adds our packages with a plain `npm install`, and runs its suite. */
export async function checkOldSet({ peers, others, ours, suite, gaps = [] }: OldSet): Promise<void> {
  using project = await createProject(process.execPath, []);
  const { folder, run } = project;
  await run`npm install --no-audit --no-fund --prefer-offline --save-exact --before ${oldDate} ${peers} ${others}`;
  await fromTarballs(project)(packagesNamed('core', 'sql', 'progress', ...ours), []);

  for (const path of ['apps/adapter-suite/src', 'packages/sql/test', 'apps/release/suites']) {
    cpSync(join(root, path), join(folder, path), { recursive: true });
  }
  const testNamePattern = gaps.map((gap) => `^(?!.*${gap})`).join('');
  const test = { include: [suite], testNamePattern, testTimeout: 120_000, hookTimeout: 120_000 };
  writeFileSync(join(folder, 'vitest.config.js'), `export default ${JSON.stringify({ test })};`);
  await run`node ${join(root, 'node_modules/vitest/vitest.mjs')} run --reporter dot --silent`;
  assert.deepEqual(project.registryRequests, []);
}
