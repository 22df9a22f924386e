import { linesType } from '../api/route.ts';

/** How a streamed route speaks before its last line. */
export interface Lines {
  /** Aborts once the client has gone. */
  signal: AbortSignal;
  send(line: unknown): void;
}

/** Proxies drop a response that has been silent for a minute, or less. */
const heartbeatMs = 15_000;

/**
 * Answers with a JSON value on each line, and ends with what `work` gives. The response begins with the first line,
 * so a failure before that rejects, and keeps its status. Hosts tell of a client that has gone either by the request's
 * signal or by cancelling the body.
 */
export function streamLines(
  work: (lines: Lines) => Promise<unknown>,
  options: { signal: AbortSignal | undefined; parse(line: unknown): unknown; lineOf(error: unknown): unknown },
): Promise<Response> {
  const { promise, resolve, reject } = Promise.withResolvers<Response>();
  const [gone, encoder] = [new AbortController(), new TextEncoder()];
  let stream: ReadableStreamDefaultController<Uint8Array>;
  let heartbeat: ReturnType<typeof setTimeout> | undefined;
  let isCancelled = false;
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      stream = controller;
    },
    cancel() {
      isCancelled = true;
      gone.abort();
    },
  });
  const response = new Response(body, { headers: { 'content-type': linesType, 'x-accel-buffering': 'no' } });
  if (options.signal?.aborted) gone.abort();
  options.signal?.addEventListener('abort', () => gone.abort());

  function send(line: unknown): void {
    if (gone.signal.aborted) return;
    stream.enqueue(encoder.encode(`${JSON.stringify(options.parse(line))}\n`));
    clearTimeout(heartbeat);
    heartbeat = setTimeout(() => send(line), heartbeatMs);
    resolve(response);
  }

  work({ signal: gone.signal, send })
    .then(send)
    .catch((error: unknown) => {
      if (gone.signal.aborted) return;
      if (heartbeat === undefined) reject(error);
      else send(options.lineOf(error));
    })
    .finally(() => {
      clearTimeout(heartbeat);
      if (!isCancelled) stream.close();
      resolve(response);
    });
  return promise;
}
