import { AceError, messageOf } from '../errors.ts';
import { parseFeedback } from '../runs/feedback.ts';
import { isToolError, toText } from '../runs/trim.ts';
import type { FeedbackRecord, RunRecord } from '../runs/types.ts';
import { withTimeout } from '../timers.ts';
import type { Engine } from './engine.ts';
import type { Score } from './options.ts';

/** A metric's comment is often a program's output, so it is trimmed where a person's would be refused. */
export function feedbackFromScore(result: Score, source: string): FeedbackRecord {
  const { score, comment } =
    typeof result === 'object' && result !== null ? result : { score: result, comment: undefined };
  const number = typeof score === 'boolean' ? Number(score) : score;
  if (typeof number !== 'number' || !(number >= 0 && number <= 1)) {
    throw new AceError('invalid-input', '`metric` must give a score from 0 to 1, a boolean, or { score, comment }.');
  }
  return parseFeedback({ score: number, comment: comment === undefined ? undefined : toText(comment), source });
}

export async function callMetric<Result>(
  metric: () => Result | PromiseLike<Result>,
  timeoutMs: number,
): Promise<Result> {
  try {
    return await withTimeout(async () => metric(), timeoutMs, { background: true });
  } catch (cause) {
    throw new AceError('callback-failed', `\`metric\` failed: ${messageOf(cause)}`, { cause });
  }
}

/** Makes the checks that the run is owed, and gives the feedback that they yield. */
export async function assess({ settings, roles }: Engine, run: RunRecord): Promise<FeedbackRecord[]> {
  const { checks } = run.learning;
  const found: FeedbackRecord[] = [];
  if (
    checks.includes('follow-up') &&
    run.followUp?.trim() &&
    (await roles.isCorrection({ run, followUp: run.followUp }))
  ) {
    found.push(parseFeedback({ score: 0, comment: run.followUp, source: 'follow-up' }));
  }
  if (checks.includes('metric')) {
    const score = await callMetric(() => settings.metric?.(structuredClone(run)), settings.modelTimeoutMs);
    if (score !== undefined) found.push(feedbackFromScore(score, 'metric'));
  }
  const hasSignal = found.length > 0 || run.feedback.length > 0 || run.steps.some(isToolError);
  if (checks.includes('judge') && !hasSignal) found.push(feedbackFromScore(await roles.judge({ run }), 'judge'));
  return found;
}
