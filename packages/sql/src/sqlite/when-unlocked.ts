import pRetry from 'p-retry';

/**
 * SQLite's own busy timeout sleeps on this thread. That would freeze the app, and could never end if the lock's
 * holder is another store in this process. The timers keep the process alive only while a call is waiting.
 */
export function whenUnlocked<Result>(
  work: () => Promise<Result>,
  isBusy: (error: unknown) => boolean,
  timeoutMs: number,
): Promise<Result> {
  return pRetry(work, {
    retries: Number.POSITIVE_INFINITY,
    minTimeout: 1,
    maxTimeout: 25,
    randomize: true,
    maxRetryTime: Math.max(0, timeoutMs),
    shouldRetry: ({ error }) => isBusy(error),
  });
}
