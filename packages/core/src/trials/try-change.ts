import pLimit from 'p-limit';
import { estimateTokenCount } from 'tokenx';
import { nothingMerged, type PlaybookWriter } from '../editing/playbook-writer.ts';
import type { Events } from '../events.ts';
import type { Lifecycle } from '../lifecycle.ts';
import { pacer } from '../pacer.ts';
import type { Entry, Scope } from '../playbook/types.ts';
import { promptTokensOf } from '../roles/output-room.ts';
import { replayRequest } from '../roles/prompts/trial.ts';
import type { Settings } from '../settings.ts';
import { gainInterval, mean, verdictOf } from '../stats/intervals.ts';
import { describeAnswer } from './candidates.ts';
import { sentTo } from './change.ts';
import type { Examiner, Result } from './examiner.ts';
import { givenStepsOf } from './replay.ts';
import { Trial, type TrialParts } from './trial.ts';
import { type PlanParts, planTry, type TryPlan } from './try-plan.ts';
import type { TryChange, TryEstimate, TryOptions, TryReport } from './try-types.ts';
import { Allowance } from './types.ts';

interface Parts extends TrialParts, PlanParts {
  /** One whose calls the signal stops. */
  examinerUntil(signal: AbortSignal): Examiner;
  writer: PlaybookWriter;
  lifecycle: Lifecycle;
  events: Events;
  settings: PlanParts['settings'] & Pick<Settings, 'concurrency'>;
}

type Row = TryReport['rows'][number];

const maxKeptIds = 20;

const sideOf = (result: Result | undefined): Row['before'] =>
  result && { output: describeAnswer(result.answer) ?? '', passes: result.passes };

async function answerAll(
  parts: Parts,
  { chain, change, cases, isForced }: TryPlan,
  { signal: given, onProgress, examples }: TryOptions,
): Promise<Row[]> {
  const failing = new AbortController();
  const signal = AbortSignal.any(given ? [given, failing.signal] : [failing.signal]);
  const examiner = parts.examinerUntil(signal);
  const trial = new Trial({ ...parts, examiner }, chain, new Allowance(Number.POSITIVE_INFINITY));
  let done = 0;
  const tell = (): void => parts.events.callSafely('`onProgress`', () => onProgress?.({ done, total: cases.length }));

  async function answer(each: TryPlan['cases'][number]): Promise<Row> {
    signal.throwIfAborted();
    const before = await trial.without(each);
    const sent = before && (await trial.changedBlock(change, each, isForced));
    const after = sent ? await trial.examine(each, sent) : before;
    signal.throwIfAborted();
    done += 1;
    tell();
    const { id, input = '' } = each.run;
    return { ...(!examples && { runId: id }), input, before: sideOf(before), after: sideOf(after) };
  }

  tell();
  // The first failure stops the rest, and all are waited for, so that each call is counted before this settles.
  const rows = await pLimit(parts.settings.concurrency).map(cases, (each) =>
    answer(each).catch((error: unknown) => failing.abort(error)),
  );
  signal.throwIfAborted();
  return rows as Row[];
}

function reportOf(rows: Row[]): TryReport {
  const differences = rows.map(({ before, after }) =>
    before?.passes === undefined || after?.passes === undefined
      ? undefined
      : Number(after.passes) - Number(before.passes),
  );
  const where = (value: number | undefined): number[] =>
    differences.flatMap((each, index) => (each === value ? index : []));
  const scored = [...differences.keys()].filter((index) => differences[index] !== undefined);
  // Rows with one input are right or wrong together.
  const groups = [...Map.groupBy(scored, (index) => rows[index]?.input).values()].map((group) =>
    group.map((index) => differences[index] ?? 0),
  );
  const interval: [number, number] = groups.length > 0 ? gainInterval(groups) : [-1, 1];
  const gain = groups.length > 0 ? mean(groups.flat()) : 0;
  return {
    rows,
    fixed: where(1),
    broken: where(-1),
    unscored: where(undefined),
    gain,
    interval,
    verdict: verdictOf(interval),
  };
}

/** Notes what the lesson does here, which is the reverse of what its removal does. That makes no revision. */
async function keepMeasure(parts: Parts, scope: Scope, lesson: Entry, report: TryReport): Promise<void> {
  const { rows, fixed, broken, unscored, interval } = report;
  await parts.writer.write(scope, {
    source: 'written',
    refine: 'none',
    async edit(draft) {
      const known = parts.knownRuns(scope);
      // A run may have been forgotten while it was answered.
      const stillStored = async (indexes: number[]): Promise<string[]> => {
        const ids = indexes.flatMap((index) => rows[index]?.runId ?? []).slice(0, maxKeptIds);
        return (await Promise.all(ids.map((id) => known.read(id)))).flatMap((each) => each?.run.id ?? []);
      };
      const entry = draft.find(lesson.id);
      if (entry?.content !== lesson.content) return nothingMerged();
      const measure = {
        rewrittenIn: entry.rewrittenIn ?? 0,
        ...{ runs: rows.length - unscored.length, fixed: broken.length, broken: fixed.length },
        interval: [0 - interval[1], 0 - interval[0]] as [number, number],
        fixedIds: await stillStored(broken),
        brokenIds: await stillStored(fixed),
        createdAt: draft.context.now,
      };
      draft.put({ ...draft.writable(entry), measure });
      return nothingMerged();
    },
  });
}

/** Answers each run without the change and with it. No answer is stored. */
export async function tryChange(
  parts: Parts,
  scope: Scope,
  change: TryChange,
  options: TryOptions = {},
): Promise<TryReport> {
  const plan = await planTry(parts, scope, change, options);
  const report = reportOf(await answerAll(parts, plan, options));
  if (plan.removed && parts.lifecycle.isWritable && report.unscored.length < report.rows.length) {
    // The report has been paid for, and is not given up for want of a note.
    await keepMeasure(parts, scope, plan.removed, report).catch((error: unknown) => parts.events.report(error));
  }
  return report;
}

/** Takes each answer to be as long as the recorded one. */
export async function estimateTry(
  parts: Parts,
  scope: Scope,
  given: TryChange,
  options: TryOptions = {},
): Promise<TryEstimate> {
  const { chain, change, cases, isForced } = await planTry(parts, scope, given, options);
  const estimate = { runs: cases.length, calls: 0, tokens: 0 };
  const pause = pacer();
  for (const { run } of cases) {
    const before = await sentTo(parts.retrieval, chain, run);
    const after = await sentTo(parts.retrieval, chain, run, change, isForced);
    for (const block of new Set([before.text, after.text])) {
      const input = { run: { ...run, steps: givenStepsOf(run) }, recorded: run.steps, block };
      const request = replayRequest({ ...input, placement: 'system' });
      estimate.calls += 1;
      estimate.tokens += promptTokensOf({ role: 'trial', ...request }) + estimateTokenCount(run.output ?? '');
      await pause();
    }
  }
  return estimate;
}
