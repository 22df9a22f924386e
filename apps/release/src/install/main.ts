import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { packages, packagesNamed, pinned } from '../packages.ts';
import { checkContents } from './check-contents.ts';
import { checkImports, compile } from './check-imports.ts';
import { checkStudio } from './check-studio.ts';
import { createProject } from './project.ts';
import { fromGit, fromTarballs } from './routes.ts';

const { values } = parseArgs({
  options: { git: { type: 'boolean' }, node: { type: 'string', default: process.execPath } },
});
const lesson = 'Refunds over $500 need a manager.';

const requiredPeers = packages.flatMap(({ peerDependencies = {}, peerDependenciesMeta = {} }) =>
  Object.keys(peerDependencies).filter((name) => !name.startsWith('@ace/') && !peerDependenciesMeta[name]),
);

if (!values.git) await import('../pack.ts');
using project = await createProject(resolve(values.node), ['consumer']);
const { run } = project;
const install = values.git ? await fromGit(project) : fromTarballs(project);
console.log(`\nInstalling from ${values.git ? 'git' : 'the tarballs'}, on Node ${(await run`node -v`).stdout}`);

async function step(title: string, check: () => Promise<void>): Promise<void> {
  const start = performance.now();
  await check().catch(({ message }: Error) => assert.fail(`Not ok: ${title}\n${message}`));
  assert.deepEqual(project.registryRequests, [], 'The registry was asked for an @ace package.');
  console.log(`ok  ${title} (${Math.round((performance.now() - start) / 1000)} s)`);
}

async function assertAsksFor(name: string, ...args: string[]): Promise<void> {
  const { exitCode, stderr } = await run({ reject: false })`ace ${args}`;
  assert.match(stderr, new RegExp(`^error: .* needs the package ${name}, which is not installed`, 'm'));
  assert.equal(exitCode, 1);
}

await step('core and one adapter learn a lesson that passes its trial', async () => {
  await install(packagesNamed('core', 'ai-sdk'), pinned('ai', 'typescript', '@types/node'));
  await compile(project, 'in-memory.ts');
  await run`node in-memory.js ${lesson}`;
});

await step('the command names the packages that it lacks', async () => {
  await install(packagesNamed('core', 'cli'), []);
  await assertAsksFor('@ace/sql', 'add', lesson);
  await assertAsksFor('@ace/server', 'studio');
});

await step('with only sql beside it, the command reads traces and exports every scope', async () => {
  await install(packagesNamed('core', 'cli', 'sql'), []);
  assert(!existsSync(join(project.folder, 'node_modules/@ace/traces')));
  const plan = await run`ace learn traces.jsonl --dry-run`;
  assert.match(plan.stdout, /Ask for the order number first/);

  const store = ['--store', 'tenants.db', '--name', 'support'];
  await run`ace add ${lesson} --scope acme ${store}`;
  const { stdout } = await run`ace export --all ${store}`;
  assert(stdout.includes('scope: [acme]') && stdout.includes(lesson), stdout);
});

await step('every package installs, and holds what it should', async () => {
  await install(packages, pinned(...new Set(requiredPeers)));
  for (const each of packages) checkContents(project, each);
});

await step('every entry point imports, and its types check', () => checkImports(project));

await step('traces are read from code', async () => {
  await compile(project, 'read-traces.ts');
  await run`node read-traces.js`;
});

await step('a lesson is learned into SQLite, and the command shows it', async () => {
  await compile(project, 'in-sqlite.ts');
  await run`node in-sqlite.js ${lesson}`;
  const { stdout } = await run`ace show --name support`;
  assert(stdout.includes(lesson), stdout);
});

await step('Studio shows it in Chromium', () => checkStudio(project, lesson));
