import { expect, it } from 'vitest';
import { servePage } from './serve-page.ts';

const files = { 'index.html': btoa('<script src="./assets/a.js"></script>'), 'assets/a.js': btoa('1') };
const ask = (path: string, init?: RequestInit, basePath = ''): Promise<Response | undefined> =>
  servePage(new Request(`http://localhost${path}`, init), basePath, async () => files);

it('says how to build a missing page', async () => {
  const unbuilt = (path: string): Promise<Response | undefined> =>
    servePage(new Request(`http://localhost${path}`), '', () => Promise.reject(new Error('No such module.')));
  const missing = await unbuilt('/');
  expect([missing?.status, await missing?.text()]).toEqual([503, expect.stringContaining('npm run build')]);
  expect(await unbuilt('/v1/access')).toBeUndefined();
});

it.each(['/admin/ace', '/admin/ace/'])('at %s, links to its own files', async (path) => {
  const [, link = ''] = /src="(.*)"/.exec((await (await ask(path, {}, '/admin/ace'))?.text()) ?? '') ?? [];
  const script = await ask(new URL(link, `http://localhost${path}`).pathname, {}, '/admin/ace');
  expect(await script?.text()).toBe('1');
});

it('forbids framing and other origins, and lets only hashed files be kept', async () => {
  const headersOf = async (path: string): Promise<unknown> =>
    Object.fromEntries((await ask(path, { method: 'HEAD' }))?.headers ?? []);
  expect(await headersOf('/')).toMatchObject({
    'content-security-policy': expect.stringMatching(/^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/),
    'x-frame-options': 'DENY',
    'cache-control': 'private, no-cache',
  });
  expect(await headersOf('/assets/a.js')).toMatchObject({
    'content-type': expect.stringContaining('javascript'),
    'cache-control': expect.stringContaining('immutable'),
  });
});

it('leaves every other request to the caller', async () => {
  for (const path of ['/v1/access', '/assets/', '/constructor', '/..%2fbeside.txt', '/%00']) {
    expect(await ask(path), path).toBeUndefined();
  }
  expect([await ask('/', { method: 'POST', body: '{}' }), await ask('/aces', {}, '/ace')]).toEqual([
    undefined,
    undefined,
  ]);
});
