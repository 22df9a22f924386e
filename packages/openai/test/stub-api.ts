import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export type Body = Record<string, unknown>;
export type Answer = [status: number, body: unknown] | ((response: ServerResponse) => unknown);

export interface StubApi {
  baseURL: string;
  bodies: Body[];
  headers: IncomingHttpHeaders[];
}

/** A loopback server that lasts until the test ends. */
export async function stubApi(answer: (body: Body) => Answer): Promise<StubApi> {
  const bodies: Body[] = [];
  const headers: IncomingHttpHeaders[] = [];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const body: Body = request.headers['content-type'] === 'application/json' ? JSON.parse(raw) : { raw };
    bodies.push(body);
    headers.push(request.headers);
    const given = answer(body);
    if (typeof given === 'function') return void given(response);
    const [status, reply] = given;
    response.writeHead(status, { 'content-type': 'application/json', 'x-should-retry': 'false' });
    response.end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, bodies, headers };
}
