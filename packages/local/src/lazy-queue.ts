import { AceError } from '@ace/core';

export interface LazyQueue<Resource> {
  run<Result>(
    job: (resource: Resource, signal: AbortSignal) => Promise<Result>,
    signal?: AbortSignal | undefined,
  ): Promise<Result>;
  close(): Promise<void>;
}

/** Opens a resource on first use and lends it to one job at a time. A failed opening is tried again by the next job. */
export function lazyQueue<Resource extends { dispose(): Promise<void> }>(
  open: (signal: AbortSignal) => Promise<Resource>,
): LazyQueue<Resource> {
  const closing = new AbortController();
  let opening: Promise<Resource> | undefined;
  let resource: Resource | undefined;
  let tail: Promise<unknown> = Promise.resolve();

  async function load(): Promise<Resource> {
    try {
      resource = await open(closing.signal);
      return resource;
    } catch (error) {
      opening = undefined;
      throw error;
    }
  }

  return {
    async run(job, callerSignal) {
      const signal = AbortSignal.any(callerSignal ? [callerSignal, closing.signal] : [closing.signal]);
      signal.throwIfAborted();
      // Jobs that wait together share one opening, so a dead hub is waited for once.
      opening ??= Promise.resolve().then(load);
      const result = Promise.all([opening, tail]).then(([opened]) => {
        signal.throwIfAborted();
        return job(opened, signal);
      });
      tail = result.catch(() => {});
      return untilAborted(result, signal);
    },
    async close() {
      closing.abort(new AceError('closed', 'This local model has been closed.'));
      tail = tail.then(async () => {
        const opened = resource;
        resource = undefined;
        await opened?.dispose();
      });
      await tail;
    },
  };
}

function untilAborted<Result>(promise: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason);
    signal.addEventListener('abort', onAbort, { once: true });
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', onAbort));
  });
}
