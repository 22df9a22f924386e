import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export type Body = Record<string, unknown>;
export type Answer = [status: number, body: unknown];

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
    const body = (await json(request)) as Body;
    bodies.push(body);
    headers.push(request.headers);
    const [status, reply] = answer(body);
    response.writeHead(status, { 'content-type': 'application/json', 'x-should-retry': 'false' });
    response.end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, bodies, headers };
}
