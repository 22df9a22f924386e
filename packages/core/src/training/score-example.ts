import { AceError } from '../errors.ts';
import type { Score } from '../options.ts';
import { callMetric, feedbackFromScore } from '../recording/metric.ts';
import { toRunRecord } from '../recording/recorded-run.ts';
import { describeFailure, isOutage } from '../roles/faults.ts';
import { maxCommentLength } from '../runs/feedback.ts';
import { finishText, toText } from '../runs/text.ts';
import type { RunRecord } from '../runs/types.ts';
import { type Attempt, attempt, type Candidate, type Task, type Variation } from './attempt.ts';
import type { Copy } from './copy.ts';
import { Meter } from './meter.ts';
import type { Evaluation, Example } from './types.ts';

export interface ScoredExample<Row extends Example, Output> {
  row: Evaluation<Row, Output>['rows'][number];
  sentIds: string[];
  /** Absent when the agent or the judge failed, since an outage teaches nothing. */
  toRun?: () => Promise<RunRecord>;
}

/** A journal that cannot be written must stop the work, not pass for a model that failed. */
function journalFailureIn(error: unknown): AceError | undefined {
  return [error, Object(error).cause].find((each) => AceError.is(each, 'store-failed'));
}

async function scoreOf<Row extends Example, Output>(
  { metric, copies }: Task<Row, Output>,
  copy: Copy,
  example: Row,
  { output, steps, instructions, tools }: Attempt<Output>,
): Promise<Score> {
  if (metric === 'judge') {
    const run = { input: example.input, output: toText(output), steps, instructions, tools, history: [] };
    const expected = example.expected === undefined ? undefined : toText(example.expected);
    return copy.roles.judge({ run: { ...run, outcome: 'completed' }, expected });
  }
  // A metric may be slow or paid for, and its comment may differ from call to call.
  const score = (): Promise<Score> => callMetric(() => metric({ example, output }), copy.settings.modelTimeoutMs);
  return (await copies.replay.once(() => ({ metric: example, output }), score)).value;
}

async function runOf<Row extends Example, Output>(
  task: Task<Row, Output>,
  { copy, chain }: Candidate,
  { example, score, comment }: ScoredExample<Row, Output>['row'],
  { output, steps, instructions, tools, sentIds, citedIds = [] }: Attempt<Output>,
): Promise<RunRecord> {
  const sent = sentIds && copy.retrieval.blockWith(chain, sentIds);
  // The Generator says what it used, which spares the Reflector from guessing.
  const cited = sent?.bulletIds.filter((id) => citedIds.includes(id)) ?? [];
  const block = sent && cited.length > 0 ? { ...sent, id: crypto.randomUUID(), bulletIds: cited } : sent;
  const expected =
    example.expected === undefined || task.hideExpected
      ? undefined
      : finishText(example.expected, copy.redact, maxCommentLength);
  const feedback = { score, comment, expected, source: 'metric' };
  const { scope, startedAt } = task.copies;
  const run = toRunRecord(copy, { input: example.input, output, steps, instructions, tools, feedback, scope }, block);
  return { ...run, createdAt: startedAt };
}

/** Runs and scores one example. */
export async function scoreExample<Row extends Example, Output>(
  task: Task<Row, Output>,
  copy: Copy,
  example: Row,
  variation: Variation = {},
): Promise<ScoredExample<Row, Output>> {
  const { scope, signal, meter } = task.copies;
  signal.throwIfAborted();
  const candidate = { copy, chain: await copy.cache.fresh(scope), ...variation };
  meter.startRow();
  let answer: Attempt<Output>;
  try {
    answer = await attempt(task, candidate, example);
  } catch (cause) {
    signal.throwIfAborted();
    if (Meter.isRefusal(cause) || journalFailureIn(cause)) throw journalFailureIn(cause) ?? cause;
    const error = AceError.is(cause)
      ? cause
      : new AceError('model-failed', `\`generate\` failed. ${describeFailure(cause)}`, { role: 'generator', cause });
    return { row: { example, score: 0, error }, sentIds: [] };
  }

  let given: Score;
  try {
    given = await scoreOf(task, copy, example, answer);
  } catch (error) {
    // A resumed run would replay the judge's unusable replies, and never get past this row.
    if (!AceError.is(error) || error.role !== 'judge' || isOutage(error)) throw error;
    return { row: { example, output: answer.output, score: 0, error }, sentIds: answer.sentIds ?? [] };
  }
  const { score = 0, comment } = feedbackFromScore(given, 'metric', copy.redact);
  meter.endRow();
  const row = { example, output: answer.output, score, comment };
  return { row, sentIds: answer.sentIds ?? [], toRun: () => runOf(task, candidate, row, answer) };
}
