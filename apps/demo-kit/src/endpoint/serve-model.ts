import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { chatApp, type ServedModel } from './chat-app.ts';

export interface Endpoint {
  /** Ends in `/v1`. Any model id and any key are accepted. */
  baseURL: string;
  close(): Promise<void>;
}

/** Serves a local model as OpenAI's chat completions on a free loopback port, so an app can use an ordinary provider. */
export async function serveModel(model: ServedModel): Promise<Endpoint> {
  // By default the adapter replaces the global Request and Response, under the app's feet.
  const server = createServer(getRequestListener(chatApp(model).fetch, { overrideGlobalObjects: false }));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
