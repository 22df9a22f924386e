import assert from 'node:assert/strict';
import { globSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { createProject } from '../install/project.ts';
import { fromTarballs } from '../install/routes.ts';
import { packagesNamed, pinned } from '../packages.ts';
import { eventually, serve } from './serve.ts';
import { lesson, question, rightAnswer, shopModel, wrongAnswer } from './shop-model.ts';

async function post(url: string, body: object): Promise<{ text: string; traceId: string }> {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  assert(response.ok, `${response.status} from ${url}`);
  return response.json();
}

async function checkLearning(origin: string, resource: string): Promise<void> {
  const ask = (): ReturnType<typeof post> =>
    post(`${origin}/api/agents/support/generate`, {
      messages: question,
      memory: { resource, thread: crypto.randomUUID() },
    });
  const { text, traceId } = await ask();
  assert.equal(text, wrongAnswer);
  await eventually(async () => {
    await post(`${origin}/feedback`, { traceId, feedback: { feedbackType: 'thumbs', value: -1, comment: lesson } });
    assert.equal((await ask()).text, rightAnswer);
  });
}

export async function checkMastra(): Promise<void> {
  using project = await createProject(process.execPath, ['mastra-app']);
  const { folder, run } = project;
  const others = pinned('@mastra/core', '@mastra/memory', '@mastra/observability', '@libsql/client');
  await fromTarballs(project)(packagesNamed('core', 'mastra', 'sql'), [
    ...others,
    '@mastra/libsql@1.31.1',
    'mastra@1.31.0',
    'zod@4',
  ]);

  await using model = await shopModel();
  const env = {
    DATABASE_URL: `file:${join(folder, 'shop.db')}`,
    MODEL_URL: model.baseURL,
    MASTRA_TELEMETRY_DISABLED: '1',
  };
  {
    await using dev = await serve(project, ['mastra', 'dev'], env);
    await checkLearning(dev.origin, 'customer-1');
  }

  await run({ env })`mastra build`;
  assert.doesNotMatch(readFileSync(join(folder, '.mastra/output/package.json'), 'utf8'), /@ace\//);
  renameSync(join(folder, 'node_modules'), join(folder, 'out-of-reach'));
  await using built = await serve(project, ['node', '.mastra/output/index.mjs'], env);
  await checkLearning(built.origin, 'customer-2');
  assert.deepEqual(globSync(['*.db', '{src,.mastra}/**/*.db'], { cwd: folder }), ['shop.db']);
  assert.deepEqual(project.registryRequests, []);
}
