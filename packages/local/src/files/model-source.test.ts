import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { expect, test, vi } from 'vitest';
import { stubHub, stubServer } from '../../test/stub-hub.ts';
import { tinyModel } from '../../test/tiny-model.ts';
import { ggufPath, parseModelSource } from './model-source.ts';

const content = `GGUF${'0123456789'.repeat(100)}`;
const files = { 'model.gguf': content };
const address = 'hf:owner/tiny/model.gguf';

test.each(['', 'tiny', 'a/b/c', 'hf:owner/tiny', 'hf:owner/tiny/../x.gguf', 'https://'])('refuses %j', (source) => {
  expect(() => parseModelSource(source)).toThrow(expect.objectContaining({ code: 'invalid-input' }));
});

test('refuses a remote GGUF in parts, and a path with no file', async () => {
  expect(() => parseModelSource('hf:owner/tiny/model-00001-of-00002.gguf')).toThrow('split into parts');
  await expect((await stubHub({})).fetch('models/absent.gguf')).rejects.toMatchObject({ code: 'not-found' });
});

test('downloads once for two callers at once, and not at all on a warm start', async () => {
  const hub = await stubHub(files);
  const [first, second] = await Promise.all([hub.fetch(address), hub.fetch(address)]);
  expect([second, await hub.fetch(address)]).toEqual([first, first]);
  expect(await readFile(first, 'utf8')).toBe(content);
  expect(hub.requests).toHaveLength(1);
});

test('retries a server error', async () => {
  const hub = await stubHub(files);
  hub.faults.set('model.gguf', (response) => response.writeHead(503).end());
  expect(await readFile(await hub.fetch(address), 'utf8')).toBe(content);
});

test.each([
  ['resumes', '"current"', content.slice(0, 100)],
  ['starts a changed file again', '"older"', 'x'.repeat(100)],
])('%s after a dropped connection', async (_, etag, start) => {
  const hub = await stubHub(files);
  hub.faults.set('model.gguf', (response) => {
    response.writeHead(200, { etag, 'content-length': content.length }).write(start);
  });
  const onProgress = (): void => void hub.requests[0]?.socket.destroy();
  expect(await readFile(await ggufPath(parseModelSource(address), { ...hub, onProgress }), 'utf8')).toBe(content);
  expect(hub.requests[1]?.headers.range).toBe('bytes=100-');
});

test('caches neither a web page nor a refusal, and keeps the query out of the error', async () => {
  const hub = await stubHub({ 'model.gguf': '<html>Sign in</html>' });
  await expect(hub.fetch(address)).rejects.toMatchObject({ code: 'unsupported-model' });
  await expect(hub.fetch(`${hub.url}/absent.gguf?signature=secret`)).rejects.toMatchObject({
    code: 'download-failed',
    message: expect.stringContaining('absent.gguf: HTTP 404'),
  });
  expect(await hub.cachedFiles()).toEqual([]);
});

test('sends the token to the hub, but not to where it redirects or to another server', async () => {
  const [hub, other] = [await stubHub({}), await stubServer(files)];
  vi.stubEnv('HF_TOKEN', 'test-token');
  hub.faults.set('model.gguf', (response) => response.writeHead(302, { location: `${other.url}/model.gguf` }).end());
  await hub.fetch(address);
  await hub.fetch(`${other.url}/model.gguf`);
  expect(hub.requests.map((request) => request.headers.authorization)).toEqual(['Bearer test-token']);
  expect(other.requests.map((request) => request.headers.authorization)).toEqual([undefined, undefined]);
});

test.each<[string, string, (url: string) => string]>([
  ['HF_ENDPOINT', 'a password', (url) => url.replace('//', '//ann:secret@')],
  ['HF_ENDPOINT', 'no scheme', (url) => url.replace('http://', '')],
  ['HF_TOKEN', 'a line break', () => 'secret\nmore'],
])('names %s when it has %s, and does not quote it', async (name, _, valueFor) => {
  const hub = await stubHub(tinyModel());
  vi.stubEnv(name, valueFor(hub.url));
  const error = await hub.fetch().catch((caught: unknown) => caught);
  expect(error).toMatchObject({ code: 'invalid-input', message: expect.stringContaining(name) });
  expect(inspect(error, { depth: null })).not.toContain('secret');
});

test.each(['download', 'convert'])('recovers from a process killed in the %s phase', async (phase) => {
  const hub = await stubHub(tinyModel());
  const script = `
    import { ggufPath, parseModelSource } from '${new URL('./model-source.ts', import.meta.url)}';
    await ggufPath(parseModelSource('owner/tiny'), {
      cacheDir: process.argv[1],
      signal: new AbortController().signal,
      onProgress: ({ phase }) => phase === '${phase}' && process.kill(process.pid, 'SIGKILL'),
    });`;
  const flags = ['--conditions=ace-source', '--input-type=module'];
  await once(spawn(process.execPath, [...flags, '-e', script, hub.cacheDir], { stdio: 'inherit' }), 'exit');
  expect(await hub.cachedFiles()).toContain('model.safetensors');

  // Ages the dead process's lock, instead of waiting for that.
  await utimes(join(hub.cacheDir, 'converted/owner/tiny.q8_0.gguf.lock'), 0, 0);
  const recovered = await readFile(await hub.fetch());
  expect(await hub.cachedFiles()).toEqual(['tiny.q8_0.gguf']);
  expect(recovered.equals(await readFile(await (await stubHub(tinyModel())).fetch()))).toBe(true);
});
