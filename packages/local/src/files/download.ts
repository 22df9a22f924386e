import { open, truncate } from 'node:fs/promises';
import { AceError } from '@ace/core';
import pRetry from 'p-retry';
import type { Fetching } from './cache.ts';
import { credentialsFor } from './hub.ts';

class StatusError extends Error {
  readonly status: number;

  constructor(status: number) {
    super(`HTTP ${status}`);
    this.status = status;
  }
}

/** A small file's text, or undefined if there is no such file. */
export async function downloadText(url: URL, { signal }: Fetching): Promise<string | undefined> {
  return withRetries(url, signal, async () => {
    try {
      return await (await request(url, {}, signal)).text();
    } catch (error) {
      if (error instanceof StatusError && error.status === 404) return undefined;
      throw error;
    }
  });
}

/** After a dropped connection, this carries on from where it was if the server still has the same file. */
export async function downloadFile(url: URL, path: string, name: string, fetching: Fetching): Promise<void> {
  const { signal, onProgress } = fetching;
  const file = await open(path, 'a');
  let doneBytes = 0;
  let totalBytes: number | undefined;
  let etag: string | null = null;
  try {
    await withRetries(url, signal, async () => {
      const range = etag && doneBytes > 0 ? { range: `bytes=${doneBytes}-`, 'if-range': etag } : {};
      // Sizes and ranges count encoded bytes, and `fetch` hands over decoded ones.
      const response = await request(url, { 'accept-encoding': 'identity', ...range }, signal);
      if (response.status !== 206) {
        if (doneBytes > 0) await truncate(path);
        doneBytes = 0;
        const isEncoded = response.headers.has('content-encoding');
        etag = isEncoded ? null : response.headers.get('etag');
        totalBytes = (!isEncoded && Number(response.headers.get('content-length'))) || undefined;
      }
      for await (const chunk of response.body ?? []) {
        await file.appendFile(chunk);
        doneBytes += chunk.length;
        onProgress({ phase: 'download', name, doneBytes, totalBytes });
      }
      if (totalBytes !== undefined && doneBytes !== totalBytes) throw new Error('the file has the wrong size');
    });
    if (totalBytes === undefined) onProgress({ phase: 'download', name, doneBytes, totalBytes: doneBytes });
    await file.sync();
  } finally {
    await file.close();
  }
}

async function request(url: URL, headers: Record<string, string>, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, { headers: { ...credentialsFor(url), ...headers }, signal });
  if (response.ok) return response;
  await response.body?.cancel();
  throw new StatusError(response.status);
}

async function withRetries<Result>(url: URL, signal: AbortSignal, attempt: () => Promise<Result>): Promise<Result> {
  try {
    return await pRetry(attempt, { retries: 4, minTimeout: 250, signal, shouldRetry: ({ error }) => mayPass(error) });
  } catch (cause) {
    signal.throwIfAborted();
    if (AceError.is(cause)) throw cause;
    // The query is left out, as it may hold a signature.
    throw new AceError('download-failed', `Could not download ${url.origin}${url.pathname}: ${explain(cause)}`, {
      cause,
    });
  }
}

function mayPass(error: Error): boolean {
  if (error instanceof StatusError) return error.status >= 500 || error.status === 408 || error.status === 429;
  return !('syscall' in error) && !AceError.is(error);
}

function explain(error: unknown): string {
  if (!(error instanceof Error) || 'syscall' in error) return `${String(error)}.`;
  if (!(error instanceof StatusError)) {
    const detail = error.cause instanceof Error && error.cause.message ? error.cause.message : error.message;
    return `${detail}. Check the connection, or set HF_ENDPOINT to a mirror.`;
  }
  const isRefusal = [401, 403, 404].includes(error.status);
  return `${error.message}.${isRefusal ? ' Check the name; a private or gated model needs HF_TOKEN.' : ''}`;
}
