import { AceError } from '../errors.ts';
import type { Rejected } from '../playbook/types.ts';
import { toRunRecord } from '../recording/recorded-run.ts';
import { isOutage } from '../roles/faults.ts';
import { withLearning, withStatus } from '../runs/record.ts';
import type { RecordedRun } from '../runs/recorded.ts';
import { demonstrationSource } from '../runs/speaker.ts';
import { toolUsesOf } from '../runs/steps.ts';
import type { Reflection, RunRecord } from '../runs/types.ts';
import type { Task } from './attempt.ts';
import type { Copy } from './copy.ts';
import type { ExampleTrials } from './example-trials.ts';
import { plain } from './leaks.ts';
import { Meter } from './meter.ts';
import type { Plan } from './plan.ts';
import { addContexts } from './reach/contexts.ts';
import { narrow } from './reach/narrow.ts';
import { widen } from './reach/widen.ts';
import { scoreExample } from './score-example.ts';
import { inParallel, outageWatch, type Scored } from './scoring.ts';
import type { Example } from './types.ts';

/** It is stored, and the Reflector is not asked about it. */
const settled = (run: RunRecord, status: 'learned' | 'skipped', reason?: string): RunRecord =>
  withLearning(withStatus(run, status, reason), { learnedSignals: run.learning.signals });

const asContrast = (run: RunRecord): RunRecord => settled(run, 'skipped', 'it is shown beside a failure');

/** Tries batches of examples on one copy of the playbook, and learns from each batch. */
export class Lessons<Row extends Example, Output> {
  readonly rejected: Rejected[] = [];
  readonly errors: AceError[] = [];
  readonly #task: Task<Row, Output>;
  readonly #copy: Copy;
  readonly #trials: ExampleTrials<Row, Output>;
  readonly #plan: Pick<Plan, 'rounds' | 'attempts'>;
  readonly #watchForOutage = outageWatch();
  readonly #demonstrated = new Set<string>();
  readonly #failedIds: string[] = [];

  constructor(
    task: Task<Row, Output>,
    copy: Copy,
    trials: ExampleTrials<Row, Output>,
    plan: Pick<Plan, 'rounds' | 'attempts'>,
  ) {
    this.#task = task;
    this.#copy = copy;
    this.#trials = trials;
    this.#plan = plan;
  }

  /** One of an example's own task waits for that example to fail. Any other is learned from at once. */
  async takeIn(demonstrations: readonly Omit<RecordedRun, 'feedback'>[]): Promise<void> {
    const { examples, copies } = this.#task;
    const inputs = new Set(examples.map(plain));
    const runs = demonstrations.map(({ input, output, history, instructions, tools, steps }) => {
      const feedback = { score: 1, source: demonstrationSource };
      const recorded = { input, output, history, instructions, tools, steps, feedback, scope: copies.scope };
      const run = { ...toRunRecord(this.#copy, recorded), createdAt: copies.startedAt };
      this.#demonstrated.add(plain({ input }));
      return inputs.has(plain({ input })) ? asContrast(run) : run;
    });
    if (runs.length > 0) await this.#learn(runs);
  }

  /** Gives each example's first try, which was made before anything was learned from the batch. */
  async learnFrom(batch: readonly Row[]): Promise<Scored<Row, Output>[]> {
    const tries = await inParallel(this.#copy, batch, (example) => this.#try(example));
    await this.#learn(await this.#widenBy(tries.flatMap(({ runs }) => runs)));
    // Failures at the end of a batch may be the start of an outage.
    if (!tries.at(-1)?.row.error) await this.#task.copies.replay.keepFailures();
    return tries.map(({ row, sentIds }) => ({ row, sentIds }));
  }

  /** Keeps bullets from the inputs that they harm, among the examples that have failed since it was last called. */
  async narrow(): Promise<void> {
    for (const id of this.#failedIds.splice(0)) {
      const run = await this.#copy.runs.read(this.#task.copies.scope, id);
      if (run) await narrow(this.#copy, run);
    }
  }

  /** Gives the runs that are left to learn from. */
  async #widenBy(runs: RunRecord[]): Promise<RunRecord[]> {
    const known = this.#copy.knownRuns(this.#task.copies.scope, runs);
    const left: RunRecord[] = [];
    for (const run of runs) {
      const widening = run.learning.status === 'pending' ? await widen(this.#copy, known, run) : undefined;
      if (widening?.isSettled === false) this.#trials.noteSpent(run, widening.answers);
      if (widening?.isSettled && widening.rejected) this.rejected.push(widening.rejected);
      // At once, so that no outage leaves a context without the run by which `forget` finds it.
      if (widening?.isSettled) await this.#copy.learner.learnNew([settled(run, 'learned')]);
      else left.push(run);
    }
    return left;
  }

  async #learn(runs: RunRecord[]): Promise<void> {
    const { scope, signal } = this.#task.copies;
    const { report, isHalted } = await this.#copy.learner.learnNew(runs);
    signal.throwIfAborted();
    await addContexts(this.#copy, scope, runs);
    this.rejected.push(...report.rejected);
    const stop =
      report.errors.findLast((error) => error.runIds && isOutage(error)) ??
      (isHalted ? report.errors.at(-1) : undefined);
    this.errors.push(...report.errors.filter((error) => error !== stop && !Meter.isRefusal(error)));
    if (stop) throw stop;
  }

  async #try(example: Row): Promise<Scored<Row, Output> & { runs: RunRecord[] }> {
    const { row, sentIds, toRun } = await scoreExample(this.#task, this.#copy, example);
    this.#watchForOutage(row.error);
    if (row.error) this.errors.push(row.error);
    const run = await toRun?.();
    if (!run) return { row, sentIds, runs: [] };
    this.#trials.note(run, this.#copy, row);
    const hasPassed = row.score >= this.#copy.settings.passScore;
    if (!hasPassed) this.#failedIds.push(run.id);
    if (hasPassed || this.#demonstrated.has(plain(example))) return { row, sentIds, runs: [run] };
    const success = await this.#lookForSuccess(example, run);
    if (success) return { row, sentIds, runs: [success, run] };
    const { rounds } = this.#plan;
    const kept = rounds > 0 ? await retryWithLesson(this.#task, this.#copy, { example, run }, rounds) : run;
    return { row, sentIds, runs: [kept] };
  }

  /** A model has no dial for chance here, so each try is told what the earlier ones did. */
  async #lookForSuccess(example: Row, first: RunRecord): Promise<RunRecord | undefined> {
    const failed = [wayOf(first)];
    for (let attempt = 1; attempt < this.#plan.attempts; attempt += 1) {
      const lesson = `Try ${attempt + 1} at this task. These ways have failed, so take another: ${[...new Set(failed)].join('; ')}`;
      const { row, toRun } = await scoreExample(this.#task, this.#copy, example, { lesson });
      const run = await toRun?.();
      if (!run) return undefined;
      if (row.score >= this.#copy.settings.passScore) {
        this.#trials.note(run, this.#copy, row);
        return asContrast({ ...run, block: undefined });
      }
      failed.push(wayOf(run));
    }
    return undefined;
  }
}

function wayOf({ steps, output = '' }: RunRecord): string {
  const names = toolUsesOf(steps).map(({ name }) => name);
  return names.length > 0
    ? `calling ${names.slice(0, 8).join(', then ')}`
    : `answering ${JSON.stringify(output.slice(0, 200))}`;
}

/** Tries a failed example again with its lesson until that works. Gives the first run with the last lesson. */
async function retryWithLesson<Row extends Example, Output>(
  task: Task<Row, Output>,
  copy: Copy,
  { example, run }: { example: Row; run: RunRecord },
  rounds: number,
): Promise<RunRecord> {
  if (!copy.reflector.canReflectOn(run)) return run;
  let reflection: Reflection | undefined;
  try {
    reflection = await copy.reflector.reflectOn(run);
    for (let round = 1; round <= rounds && reflection.keyInsight; round += 1) {
      const lesson = reflection.keyInsight;
      const retry = await scoreExample(task, copy, example, { lesson });
      if (!retry.toRun || retry.row.score >= copy.settings.passScore) break;
      const next = await copy.reflector.reflectOn(await retry.toRun(), { earlier: { lesson, status: 'failed' } });
      if (next.keyInsight === lesson) break;
      // The votes are about the first try, which is the run that is kept.
      reflection = { ...next, bulletTags: reflection.bulletTags };
    }
  } catch (error) {
    if (!AceError.is(error) || error.role !== 'reflector' || isOutage(error)) throw error;
    copy.ace.reportError(error);
  }
  return reflection ? withLearning({ ...run, reflection }, { reflectedSignals: run.learning.signals }) : run;
}
