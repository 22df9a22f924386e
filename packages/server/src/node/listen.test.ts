import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { keys, setUp } from '../../test/api.ts';
import { createHandler } from '../index.ts';
import { listen } from './listen.ts';

async function start(): Promise<string> {
  const handler = createHandler({ ace: setUp().ace, keys: [keys.admin], maxBodyBytes: 100 });
  const { url, close } = await listen(handler, { port: 0, allowedHosts: ['Ace.example'] });
  onTestFinished(close);
  return url;
}

async function statusOf(url: string, given: Record<string, string>, chunks = ['{"input":"Hi"}']): Promise<unknown> {
  const headers = { authorization: `Bearer ${keys.admin.key}`, 'content-type': 'application/json', ...given };
  const outgoing = request(`${url}/v1/runs`, { method: 'POST', headers, agent: false });
  for (const chunk of chunks) outgoing.write(chunk);
  const [response] = (await once(outgoing.end(), 'response')) as [IncomingMessage];
  return response.resume().statusCode;
}

it('listens on loopback, and answers only to its own names', async () => {
  const url = await start();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  for (const host of ['localhost:1', '127.0.0.1', '[::1]:80', 'ace.example'])
    expect(await statusOf(url, { host })).toBe(200);
  for (const host of ['other.example', 'localhost.other.example', '127.0.0.1.other.example']) {
    expect(await statusOf(url, { host, origin: `http://${host}` })).toBe(403);
  }
});

it('limits a body, whether its length is declared or it is chunked', async () => {
  const url = await start();
  const chunks = (length: number): string[] => ['{"input":"', 'a'.repeat(length - 12), '"}'];
  expect(await statusOf(url, {}, chunks(100))).toBe(200);
  expect(await statusOf(url, {}, chunks(101))).toBe(413);
  expect(await statusOf(url, { 'content-length': '100' }, chunks(100))).toBe(200);
  expect(await statusOf(url, { 'content-length': '101' }, chunks(101))).toBe(413);
});

it('finishes the request in hand when it closes', async () => {
  const [arrived, released] = [Promise.withResolvers<void>(), Promise.withResolvers<Response>()];
  const { url, close } = await listen(
    () => {
      arrived.resolve();
      return released.promise;
    },
    { port: 0 },
  );
  const pending = fetch(url);
  await arrived.promise;
  const closed = close();
  released.resolve(new Response('Done'));
  expect(await (await pending).text()).toBe('Done');
  await closed;
  await expect(fetch(url)).rejects.toThrow();
});
