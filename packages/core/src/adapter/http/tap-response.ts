export interface BodyObserver {
  /** Called just before the reader gets these bytes. A character that a chunk splits comes whole with the next. */
  text(text: string): void;
  end(how: 'closed' | 'broken' | 'cancelled'): void;
}

type Reader = Pick<ReadableStreamDefaultReader<Uint8Array>, 'read' | 'cancel'>;

/** An app's own `fetch` may give a Node stream, which both SDKs accept. */
function readerOf(body: ReadableStream<Uint8Array>): Reader {
  if (typeof body.getReader === 'function') return body.getReader();
  const chunks = (body as unknown as AsyncIterable<Uint8Array>)[Symbol.asyncIterator]();
  return { read: () => chunks.next() as ReturnType<Reader['read']>, cancel: async () => void chunks.return?.() };
}

/**
 * The same response with further headers, whose chunks pass one at a time as they are asked for. A clone would read
 * ahead, and a `TransformStream` would not see the source break. The observer must not throw.
 */
export function tapResponse(response: Response, added: Record<string, string>, observer: BodyObserver): Response {
  if (!response.body) {
    observer.end('closed');
    return response;
  }
  const decoder = new TextDecoder();
  let reader: Reader | undefined;
  let isCancelled = false;
  const source = (): Reader => {
    reader ??= readerOf(response.body as ReadableStream<Uint8Array>);
    return reader;
  };

  const body = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const { done, value } = await source()
          .read()
          .catch((error: unknown) => {
            observer.end('broken');
            throw error;
          });
        if (isCancelled) return;
        if (done) {
          observer.end('closed');
          controller.close();
          return;
        }
        observer.text(decoder.decode(value, { stream: true }));
        controller.enqueue(value);
      },
      cancel(reason) {
        isCancelled = true;
        observer.end('cancelled');
        return source().cancel(reason);
      },
    },
    { highWaterMark: 0 },
  );

  const { status, statusText, url, redirected, type } = response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(added)) headers.set(name, value);
  // The constructor takes none of these three.
  const kept = { url: { value: url }, redirected: { value: redirected }, type: { value: type } };
  return Object.defineProperties(new Response(body, { status, statusText, headers }), kept);
}
