import { detached } from './telemetry.ts';

/**
 * Runs `work` and stops waiting after `milliseconds`, whether or not it heeds its signal. The timer ends with the
 * work; `background` also keeps it from holding the process open in the meantime.
 */
export async function withTimeout<Value>(
  work: (signal: AbortSignal) => PromiseLike<Value>,
  milliseconds: number,
  options: { signal?: AbortSignal | undefined; background?: boolean } = {},
): Promise<Value> {
  options.signal?.throwIfAborted();
  const controller = new AbortController();
  const { promise: stopped, reject } = Promise.withResolvers<never>();
  const stop = (reason: unknown): void => {
    reject(reason);
    controller.abort(reason);
  };
  const forward = (): void => stop(options.signal?.reason);
  const expire = (): void => stop(new DOMException(`No answer within ${milliseconds} ms.`, 'TimeoutError'));
  const timer = options.background ? backgroundTimer(expire, milliseconds) : setTimeout(expire, milliseconds);
  options.signal?.addEventListener('abort', forward);
  try {
    return await Promise.race([stopped, work(controller.signal)]);
  } finally {
    clearTimeout(timer);
    options.signal?.removeEventListener('abort', forward);
  }
}

export const dayMs = 86_400_000;

/** The UTC day, such as `2026-03-31`. */
export const dateOf = (time: number | string): string => new Date(time).toISOString().slice(0, 10);

export type Timer = ReturnType<typeof setTimeout>;

/** A timer that does not keep the process alive, where the runtime has that notion. */
export function backgroundTimer(callback: () => void, milliseconds: number): Timer {
  const timer = setTimeout(() => detached(callback), Math.max(0, milliseconds));
  (timer as { unref?: () => void }).unref?.();
  return timer;
}

export const sleep = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, Math.max(0, milliseconds)));

export const isTimeout = (error: unknown): boolean => error instanceof Error && error.name === 'TimeoutError';
