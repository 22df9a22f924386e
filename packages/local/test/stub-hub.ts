import { once } from 'node:events';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { type Fetching, fetchingFor } from '../src/files/cache.ts';
import { ggufPath, parseModelSource } from '../src/files/model-source.ts';
import type { Files } from './tiny-model.ts';

export interface StubServer {
  url: string;
  requests: IncomingMessage[];
  /** Each answers one request for the named file, ahead of the file itself. */
  faults: Map<string, (response: ServerResponse) => void>;
}

export interface StubHub extends StubServer, Fetching {
  fetch(source?: string): Promise<string>;
  cachedFiles(): Promise<string[]>;
}

export async function stubServer(files: Files): Promise<StubServer> {
  const requests: IncomingMessage[] = [];
  const faults: StubServer['faults'] = new Map();
  const server = createServer((request, response) => {
    requests.push(request);
    const name = (request.url ?? '').replace(/^\/(owner\/tiny\/resolve\/main\/)?|\?.*/g, '');
    const fault = faults.get(name);
    faults.delete(name);
    if (fault) return fault(response);
    const file = files[name];
    if (file === undefined) return response.writeHead(404).end();
    const start = request.headers['if-range'] === '"current"' ? Number(request.headers.range?.slice(6, -1)) : 0;
    const body = Buffer.from(file).subarray(start);
    return response.writeHead(start ? 206 : 200, { etag: '"current"', 'content-length': body.length }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, faults };
}

/** Serves `files` as the repository `owner/tiny`, with an empty cache, until the test ends. */
export async function stubHub(files: Files): Promise<StubHub> {
  const server = await stubServer(files);
  const cacheDir = await mkdtemp(join(tmpdir(), 'ace-local-'));
  vi.stubEnv('HF_ENDPOINT', server.url);
  vi.stubEnv('HF_TOKEN', '');
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await rm(cacheDir, { recursive: true, force: true });
  });
  const fetching = fetchingFor({ cacheDir, onProgress: () => {} }, new AbortController().signal);
  return {
    ...server,
    ...fetching,
    fetch: (source = 'owner/tiny') => ggufPath(parseModelSource(source), fetching),
    async cachedFiles() {
      const entries = await readdir(cacheDir, { recursive: true, withFileTypes: true });
      return entries.filter((entry) => entry.isFile()).map((entry) => entry.name);
    },
  };
}
