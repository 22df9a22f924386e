import type { Ace } from '../ace.ts';
import { AceError } from '../errors.ts';
import type { Events } from '../events.ts';
import type { Lifecycle } from '../lifecycle.ts';
import type { LearnReport } from '../reports.ts';
import type { Settings } from '../settings.ts';
import { hasLearningModels } from '../settings.ts';
import type { Runs } from '../store/runs.ts';
import { assertKeys } from '../validate.ts';
import type { Learner } from './learner.ts';
import type { Pass } from './pass.ts';
import { Shift } from './shift.ts';
import type { Turns } from './turns.ts';
import type { Waves } from './waves.ts';

export interface WorkerOptions {
  ace: Ace;
  /** Ends the worker, once the runs that it has taken are finished or hang. So does `ace.close()`. */
  signal?: AbortSignal | undefined;
  /** Learns what `flush` would and ends, without asking the scheduler. */
  once?: boolean | undefined;
  /** Sees the report of each pass that did something or failed. */
  onReport?: ((report: LearnReport) => unknown) | undefined;
}

/** How often it asks the scheduler for a turn or, without one, the store for work. */
const pollMs = 1000;
const sweepMs = 30_000;

interface Parts {
  runs: Runs;
  turns: Turns;
  learner: Learner;
  waves: Waves;
  lifecycle: Lifecycle;
  events: Events;
  settings: Pick<Settings, 'model' | 'reflector' | 'curator'>;
}

export async function work(parts: Parts, options: WorkerOptions): Promise<void> {
  assertKeys(options, ['ace', 'signal', 'once', 'onReport'], 'The call of runWorker');
  const { signal, once, onReport } = options;
  const { runs, turns, learner, waves, lifecycle, events, settings } = parts;
  lifecycle.assertWritable();
  if (!hasLearningModels(settings)) {
    throw new AceError('invalid-input', 'A worker needs a model. Pass `model`, or both `reflector` and `curator`.');
  }
  const isStopped = (): boolean => signal?.aborted || lifecycle.isClosed;

  function tell({ report }: Pass): void {
    const { learned, skipped, failed, errors } = report;
    if (onReport && [learned, skipped, failed, errors].some(({ length }) => length > 0)) {
      events.callSafely('`onReport`', () => onReport(report));
    }
  }

  async function learnUntilStopped(): Promise<void> {
    const shift = new Shift(runs, turns, sweepMs, () => learner.learnDue(isStopped, tell));
    let dueAt = 0;
    while (!isStopped()) {
      dueAt = Date.now() >= dueAt ? await shift.work() : ((await shift.workIfAsked()) ?? dueAt);
      if (!isStopped()) await pause(Math.min(pollMs, dueAt - Date.now()), signal);
    }
  }

  // Our other timers do not hold the process, not even during a model call.
  const keepAlive = setInterval(() => {}, sweepMs);
  const { promise: aborted, resolve } = Promise.withResolvers<void>();
  const onAbort = (): void => resolve();
  signal?.addEventListener('abort', onAbort);
  try {
    const working = once ? learner.learnReady(isStopped).then(tell) : learnUntilStopped();
    await Promise.race([working, aborted]);
    await waves.finish(working);
  } finally {
    signal?.removeEventListener('abort', onAbort);
    clearInterval(keepAlive);
  }
}

function pause(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, Math.max(0, milliseconds));
    signal?.addEventListener('abort', end);
  });
}
