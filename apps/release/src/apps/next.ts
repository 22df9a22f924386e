import assert from 'node:assert/strict';
import { cpSync, globSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium } from 'browser-kit';
import type { Browser, Page } from 'playwright-core';
import { createProject, type Project } from '../install/project.ts';
import { fromTarballs } from '../install/routes.ts';
import { packagesNamed, readManifest, root } from '../packages.ts';
import { eventually, serve } from './serve.ts';
import { lesson, question, rightAnswer, type ShopModel, shopModel, wrongAnswer } from './shop-model.ts';

const demo = join(root, 'apps/demo-next');

async function signIn(browser: Browser, origin: string, label?: string): Promise<Page> {
  const page = await (await browser.newContext({ baseURL: origin })).newPage();
  page.setDefaultTimeout(180_000);
  await page.goto('/');
  if (label) await page.getByRole('button', { name: label }).click();
  if (label) await page.getByLabel('Message').waitFor();
  return page;
}

async function ask(page: Page): Promise<string | null> {
  await page.getByRole('button', { name: 'New chat' }).click();
  await page.getByLabel('Message').fill(question);
  await page.getByRole('button', { name: 'Send' }).click();
  await page.getByLabel('Bad answer').waitFor();
  return page.locator('.assistant > p').last().textContent();
}

/** Gives the run's id. */
async function correct(page: Page): Promise<string> {
  const sent = page.waitForRequest('**/api/feedback');
  await page.getByLabel('Bad answer').click();
  await page.getByLabel('What is right?').fill(lesson);
  await page.getByRole('button', { name: 'Correct it' }).click();
  await page.getByText('Thank you.').waitFor();
  return (await sent).postDataJSON().runId;
}

async function checkShop(browser: Browser, origin: string): Promise<void> {
  const [first, second] = [await signIn(browser, origin, 'Customer 1'), await signIn(browser, origin, 'Customer 2')];
  assert.equal(await ask(first), wrongAnswer);
  await first.getByText('Looked up').waitFor();
  const runId = await correct(first);
  await eventually(async () => assert.equal(await ask(first), rightAnswer));
  assert.equal(await ask(second), wrongAnswer);

  for (const [page, status] of [
    [second, 404],
    [await signIn(browser, origin), 403],
  ] as const) {
    assert.equal((await page.request.post('/api/feedback', { data: { runId, score: 1 } })).status(), status);
    for (const path of ['/ace', '/ace/', '/ace/icon.svg', '/ace/v1/runs', '/ace/v1/playbook']) {
      assert.equal((await page.request.get(path)).status(), 403, path);
    }
  }

  const staff = await signIn(browser, origin, 'Staff');
  await staff.getByRole('link', { name: 'Studio' }).click();
  await staff.getByRole('link', { name: 'Runs' }).click();
  await staff.getByText(question).first().waitFor();
}

/** Each edit gives the Reflector another prompt, which shows whose it is. */
async function checkHotReload(project: Project, browser: Browser, origin: string, model: ShopModel): Promise<void> {
  const file = join(project.folder, 'lib/ace.ts');
  const source = readFileSync(file, 'utf8');
  const page = await signIn(browser, origin, 'Customer 2');
  for (let edit = 1; edit <= 10; edit += 1) {
    // A run makes each instance start its timers, and the last one's feedback is due for all of them.
    const options = `prompts: { reflector: 'Edit ${edit}.' }, settleMs: ${edit < 10 ? 0 : 35_000}`;
    writeFileSync(
      file,
      source.replace('...forTinyModel', options).replace('{ userId }', `{ userId, conversationId: 'edit-${edit}' }`),
    );
    await eventually(async () => {
      await ask(page);
      const { runs } = await (await fetch(`${origin}/ace/v1/runs`, { headers: { cookie: 'user=staff' } })).json();
      assert.equal(runs[0].conversationId, `edit-${edit}`);
    });
  }
  model.requests.length = 0;
  await correct(page);
  await eventually(async () => assert.equal(await ask(page), rightAnswer));
  const learners = model.requests.flatMap(({ system }) => /Edit \d+\./.exec(system) ?? []);
  assert.deepEqual([...new Set(learners)], ['Edit 10.']);
}

export async function checkNext(): Promise<void> {
  using project = await createProject(process.execPath, []);
  const { folder, run } = project;
  for (const path of ['app', 'lib', 'next.config.ts', 'tsconfig.json'])
    cpSync(join(demo, path), join(folder, path), { recursive: true });
  const { dependencies = {}, devDependencies } = readManifest(demo);
  const others = Object.entries({ ...dependencies, ...readManifest(root).devDependencies, ...devDependencies })
    .filter(([name]) => (name in dependencies && !name.startsWith('@ace/')) || /^(?:@types\/|typescript)/.test(name))
    .map((pin) => pin.join('@'));
  await fromTarballs(project)(packagesNamed('core', 'ai-sdk', 'server', 'sql'), others);

  await using model = await shopModel();
  await using browser = await launchChromium();
  const env = { MODEL_ID: 'shop', MODEL_URL: model.baseURL, NEXT_TELEMETRY_DISABLED: '1', HOSTNAME: '127.0.0.1' };
  {
    await using dev = await serve(project, ['next', 'dev', '--hostname', '127.0.0.1'], env);
    await checkHotReload(project, browser, dev.origin, model);
    cpSync(join(demo, 'lib'), join(folder, 'lib'), { recursive: true });
  }

  await run({ env })`next build`;
  const output = join(folder, '.next/standalone');
  assert.deepEqual(globSync('**/*.db*', { cwd: output }), [], 'The build holds a database.');
  await run`rm ${globSync('ace.db*', { cwd: folder })}`;
  {
    await using started = await serve(project, ['next', 'start', '--hostname', '127.0.0.1'], env);
    await checkShop(browser, started.origin);
  }

  cpSync(join(folder, '.next/static'), join(output, '.next/static'), { recursive: true });
  renameSync(join(folder, 'node_modules'), join(folder, 'out-of-reach'));
  await using standalone = await serve(project, ['node', join(output, 'server.js')], env);
  await checkShop(browser, standalone.origin);
  assert.deepEqual(project.registryRequests, []);
}
