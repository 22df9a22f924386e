import { type CallTracker, callTracker, trackerKey } from './call-tracker.ts';
import { isRecord, type ProviderData } from './protocol.ts';

export interface AceCall {
  /** Works wherever the run's id does, and is known before the call starts. */
  readonly runId: string;
  /**
   * Takes `generateText` or `streamText`, or the settings of an agent that serves one call. The app's callbacks
   * still run. Pass the function where you can: AI SDK 5 and 6 cannot type inline callbacks in wrapped settings.
   */
  track<Target extends object>(target: Target): Target;
}

type Callback = (event: never) => unknown;

interface TrackedOptions {
  providerOptions?: ProviderData;
  onStepFinish?: Callback;
  onStepEnd?: Callback;
  onFinish?: Callback;
  onEnd?: Callback;
  onError?: Callback;
}

/**
 * A handle for one call of a model that is wrapped with `aceMiddleware`. It records what middleware cannot see: the
 * last tool result when `stopWhen` ends the loop, an abort inside a tool, and an error between steps.
 *
 * @example
 * const call = aceCall();
 * const result = call.track(streamText)({ model, tools, messages });
 * return result.toUIMessageStreamResponse({ headers: { 'x-run-id': call.runId } });
 */
export function aceCall(): AceCall {
  const tracker = callTracker(crypto.randomUUID());

  return {
    runId: tracker.runId,
    track<Target extends object>(target: Target): Target {
      if (typeof target !== 'function') return withTracker(target, tracker) as Target;
      return ((options: TrackedOptions): unknown => {
        const result: unknown = Reflect.apply(target, undefined, [withTracker(options, tracker)]);
        if (!(result instanceof Promise)) return result;
        // `generateText` has no `onError`.
        return result.catch(async (error: unknown) => {
          await tracker.onError();
          throw error;
        });
      }) as Target;
    },
  };
}

function withTracker(options: TrackedOptions, tracker: CallTracker): TrackedOptions {
  const own = options.providerOptions?.ace ?? {};
  // AI SDK 7 ignores the old name of a callback when the new one is set.
  const step = options.onStepEnd ? 'onStepEnd' : 'onStepFinish';
  const finish = options.onEnd ? 'onEnd' : 'onFinish';
  return {
    ...options,
    // Malformed options stay as they are, for the middleware to report.
    providerOptions: { ...options.providerOptions, ace: isRecord(own) ? { ...own, [trackerKey]: tracker } : own },
    [step]: before(tracker.onStepFinish, options[step]),
    [finish]: before(tracker.onFinish, options[finish]),
    onError: before(tracker.onError, options.onError ?? logError),
  };
}

function before<Event>(
  ours: (event: Event) => Promise<void>,
  theirs: Callback | undefined,
): (event: Event) => Promise<unknown> {
  return async (event) => {
    await ours(event);
    return theirs?.(event as never);
  };
}

/** What `streamText` does when it has no `onError`. */
function logError({ error }: { error: unknown }): void {
  console.error(error);
}
