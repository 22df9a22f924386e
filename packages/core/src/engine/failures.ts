import { AceError } from '../errors.ts';
import { statusOf } from '../roles/roles.ts';
import { withLearning, withStatus } from '../runs/record.ts';
import type { RunRecord } from '../runs/types.ts';

const maxAttempts = 5;
const firstBackoffMs = 30_000;

/** Whether other runs would meet the same failure, so that trying them now would only add to the load. */
export function isOutage(error: AceError): boolean {
  if (error.code === 'store-failed' || error.code === 'incompatible-store' || error.code === 'budget-spent')
    return true;
  if (error.code !== 'model-failed' || AceError.is(error.cause, 'context-exceeded')) return false;
  return ![400, 413, 422].includes(statusOf(error.cause) ?? 0);
}

export function afterFailure(run: RunRecord, error: AceError): RunRecord {
  const { attempts: before, backoffUntil = 0 } = run.learning;
  const readyAt = Date.now();
  // `flush` does not wait out a backoff, and calling it often during an outage must not use up the attempts.
  if (isOutage(error) && readyAt < backoffUntil) return withLearning(run, { readyAt, dueAt: backoffUntil });
  const attempts = before + 1;
  if (attempts >= maxAttempts) return withLearning(withStatus(run, 'failed', error.message), { attempts });
  const dueAt = readyAt + firstBackoffMs * 4 ** before;
  return withLearning(run, { attempts, reason: error.message, readyAt, dueAt, backoffUntil: dueAt });
}
