import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { servePage } from './serve-page.ts';

async function setUp(): Promise<{
  build(): Promise<void>;
  ask(path: string, init?: RequestInit): Promise<Response | undefined>;
}> {
  const folder = await mkdtemp(join(tmpdir(), 'ace-studio-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const serve = servePage(join(folder, 'page'));
  return {
    async build() {
      await mkdir(join(folder, 'page/assets'), { recursive: true });
      await writeFile(join(folder, 'page/index.html'), '<h1>Studio</h1>');
      await writeFile(join(folder, 'page/assets/a.js'), '1');
      await writeFile(join(folder, 'beside.txt'), 'not part of the page');
    },
    ask: (path, init) => serve(new Request(`http://localhost${path}`, init)),
  };
}

it('says how to build a missing page, and serves it once it is there', async () => {
  const { build, ask } = await setUp();
  const missing = await ask('/');
  expect([missing?.status, await missing?.text()]).toEqual([503, expect.stringContaining('npm run build')]);
  expect(await ask('/v1/access')).toBeUndefined();
  await build();
  expect(await (await ask('/'))?.text()).toBe('<h1>Studio</h1>');
});

it('forbids framing and other origins, and lets only hashed files be kept', async () => {
  const { build, ask } = await setUp();
  await build();
  const headersOf = async (path: string): Promise<unknown> =>
    Object.fromEntries((await ask(path, { method: 'HEAD' }))?.headers ?? []);
  expect(await headersOf('/')).toMatchObject({
    'content-security-policy': expect.stringMatching(/^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/),
    'x-frame-options': 'DENY',
    'cache-control': 'no-cache',
  });
  expect(await headersOf('/assets/a.js')).toMatchObject({
    'content-type': expect.stringContaining('javascript'),
    'cache-control': expect.stringContaining('immutable'),
  });
});

it('leaves every other request to the caller', async () => {
  const { build, ask } = await setUp();
  await build();
  for (const path of ['/v1/access', '/assets/', '/../beside.txt', '/..%2fbeside.txt', '/%00']) {
    expect(await ask(path), path).toBeUndefined();
  }
  expect(await ask('/', { method: 'POST', body: '{}' })).toBeUndefined();
});
