import type { Outcome } from '@ace/core';
import type { Attempt } from './attempt.ts';
import { errorText, type ToolResult, toolSteps } from './tool-steps.ts';

/** The tracker travels to the middleware under this key of `providerOptions.ace`. The SDK's merging drops symbols. */
export const trackerKey = '~tracker';

export interface StepEvent {
  content: (ToolResult & { type: string; error?: never })[];
}

/** Joins what the middleware sees of one SDK call with what its callbacks are told. */
export interface CallTracker {
  readonly runId: string;
  onAttemptStart(host: { reportsFinish: boolean }): void;
  onAttemptEnd(attempt: Attempt, outcome: Outcome): void;
  onStepFinish(event: StepEvent): Promise<void>;
  onFinish(): Promise<void>;
  onError(): Promise<void>;
}

export function trackerOf(options: Record<string, unknown>): CallTracker | undefined {
  const tracker = options[trackerKey] as CallTracker | undefined;
  return typeof tracker?.onAttemptStart === 'function' ? tracker : undefined;
}

export function callTracker(runId: string): CallTracker {
  /** The latest attempt, while its outcome may still change. */
  let open: { attempt: Attempt; outcome: Outcome; content: StepEvent['content'] } | undefined;
  let reportsFinish = true;

  function release(): typeof open {
    const released = open;
    open = undefined;
    released?.attempt.signal?.removeEventListener('abort', onAbort);
    return released;
  }

  function onAbort(): void {
    void release()?.attempt.amend('aborted');
  }

  async function recordResults(last: typeof open): Promise<void> {
    if (last?.outcome !== 'waiting') return;
    const { attempt, content } = last;
    const results = content.filter(({ type }) => type === 'tool-result' || type === 'tool-error');
    if (results.length === 0) return;
    // A call that still has no result is the client's to run, or waits for approval.
    await attempt.amend(results.length < attempt.reply.calls.length ? 'waiting' : 'cut-off', () =>
      toolSteps(
        attempt.stamp.step,
        attempt.reply.calls,
        results.map((part) => (part.type === 'tool-error' ? { ...part, error: errorText(part.error) } : part)),
      ),
    );
  }

  return {
    runId,
    onAttemptStart(host) {
      release();
      reportsFinish = host.reportsFinish;
    },
    onAttemptEnd(attempt, outcome) {
      if (outcome === 'failed' || outcome === 'aborted') return;
      open = { attempt, outcome, content: [] };
      if (outcome === 'waiting') attempt.signal?.addEventListener('abort', onAbort);
    },
    async onStepFinish({ content }) {
      if (open) open.content = content;
      if (reportsFinish) return;
      // Any step may be the last, so each is cut off. If another follows, it resumes the run.
      const last = release();
      if (last?.outcome === 'waiting') open = last;
      await recordResults(last);
    },
    onFinish: () => recordResults(release()),
    async onError() {
      await release()?.attempt.amend('failed');
    },
  };
}
