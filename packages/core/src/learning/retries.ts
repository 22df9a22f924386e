import type { AceError } from '../errors.ts';
import { faultOf, isOutage } from '../roles/faults.ts';
import { retryAfterMsOf } from '../roles/retry-after.ts';
import { withLearning, withStatus } from '../runs/record.ts';
import type { RunRecord } from '../runs/types.ts';
import { DailyBudgetSpent } from '../stats/spending.ts';

const maxAttempts = 5;
const firstBackoffMs = 30_000;
const maxOutageBackoffMs = 300_000;
/** So that runs which failed together do not all come back together. */
const jitter = 0.25;

/** When the provider has said that it may be called again, or 0. */
export function retryTimeOf(error: AceError): number {
  const wait = isOutage(error) ? retryAfterMsOf(error.cause) : undefined;
  return wait === undefined ? 0 : Date.now() + wait;
}

/** Only a run's own fault uses up an attempt. `answeredAt` is when the model that failed last answered any call. */
export function afterFailure(run: RunRecord, error: AceError, answeredAt: number): RunRecord {
  const reason = error.message;
  if (error instanceof DailyBudgetSpent) {
    return withLearning(run, { reason, isOverBudget: true, readyAt: error.resetsAt, dueAt: error.resetsAt });
  }
  const now = Date.now();
  const { attempts: before, backoffUntil = 0, failedAt, queuedAt = now } = run.learning;
  const fault = faultOf(error);
  const readyAt = Math.max(now, retryTimeOf(error));
  const waiting = withLearning(run, { reason, isOverBudget: undefined, readyAt });
  // `flush` does not wait out a backoff, and calling it often must not count as trying again later.
  if (fault !== 'run' && now < backoffUntil) return withLearning(waiting, { dueAt: Math.max(readyAt, backoffUntil) });

  const isOwn = fault === 'run' || (fault === 'unclear' && failedAt !== undefined && answeredAt >= failedAt);
  const attempts = before + Number(isOwn);
  if (attempts >= maxAttempts) return withLearning(withStatus(waiting, 'failed', reason), { attempts });
  const backoffMs = isOwn
    ? firstBackoffMs * 4 ** before
    : Math.min(maxOutageBackoffMs, Math.max(firstBackoffMs, (now - queuedAt) / 4));
  const dueAt = Math.max(readyAt, now + backoffMs * (1 - jitter * Math.random()));
  return withLearning(waiting, { attempts, dueAt, backoffUntil: dueAt, failedAt: now });
}
