import { z } from 'zod';
import type { Engine } from '../engine/engine.ts';
import { AceError } from '../errors.ts';
import { exportFileOf } from '../formats/export-file.ts';
import type { Chain } from '../playbook/chain.ts';
import type { RunRecord } from '../runs/types.ts';
import { validate } from '../validate.ts';
import { countCopies } from './copied-examples.ts';
import { snapshotOf } from './copies.ts';
import { evaluateSchema, inParallel, notify, openTask, outageWatch, rowsSchema, scoreRows } from './evaluate.ts';
import { gainInterval, mean } from './intervals.ts';
import { Meter } from './meter.ts';
import { publish } from './publish.ts';
import { retryWithLesson } from './retry.ts';
import { runTrial, type Task } from './trial.ts';
import type { Evaluation, Example, TrainOptions, TrainReport } from './types.ts';

const count = z.int().min(1);
const trainSchema = evaluateSchema.extend({
  validation: rowsSchema.optional(),
  test: rowsSchema.optional(),
  epochs: count.default(1),
  rounds: z.int().min(0).default(0),
  validateEvery: count.default(Number.MAX_SAFE_INTEGER),
  maxModelCalls: count.default(Number.MAX_SAFE_INTEGER),
});

type Plan = Pick<z.output<typeof trainSchema>, 'epochs' | 'rounds' | 'validateEvery' | 'maxModelCalls'>;

class Training<Row extends Example, Output> {
  readonly #task: Task<Row, Output> & TrainOptions<Row, Output>;
  readonly #plan: Plan;
  readonly #start: Chain;
  readonly #engine: Engine;
  readonly #report: Pick<TrainReport, 'stopReason' | 'examplesSeen' | 'rejected' | 'errors'> = {
    stopReason: 'finished',
    examplesSeen: 0,
    rejected: [],
    errors: [],
  };
  readonly #curve: { examplesSeen: number; score: number; playbook: Chain }[] = [];
  #startRows: Evaluation<Row, Output>['rows'] = [];
  #callsPerRow = 1;
  readonly #watchForOutage = outageWatch();

  constructor(task: Task<Row, Output>, plan: Plan, start: Chain, engine: Engine) {
    this.#task = task;
    this.#plan = plan;
    this.#start = start;
    this.#engine = engine;
  }

  async run(): Promise<TrainReport<Row, Output>> {
    const { copies, examples, validation } = this.#task;
    await this.#stopOnTrouble(() => this.#validate().then(() => this.#learn()));
    if (this.#curve.length > 0) await this.#stopOnTrouble(() => this.#validate());

    const best = this.#curve.reduce((most, point) => (point.score > (most?.score ?? 0) ? point : most), this.#curve[0]);
    const winner = best?.playbook ?? (await this.#candidate());
    const isNew = winner.state.revision > this.#start.state.revision;
    const test = await this.#stopOnTrouble(() => this.#test(isNew ? winner : undefined));
    copies.signal.throwIfAborted();
    const shouldPublish = this.#task.publish !== false && (validation ? isNew : this.#report.examplesSeen > 0);
    return {
      ...this.#report,
      playbook: exportFileOf(copies.real.settings.name, winner),
      published: shouldPublish ? await publish(copies.real, this.#engine, this.#start, winner) : undefined,
      validation: best && {
        before: this.#curve[0]?.score ?? 0,
        after: best.score,
        curve: this.#curve.map(({ examplesSeen, score }) => ({ examplesSeen, score })),
      },
      test,
      copiedExamples: countCopies(this.#start, winner, examples),
      usage: copies.meter.usage,
    };
  }

  async #learn(): Promise<void> {
    const { examples, validation = [], test = [], copies } = this.#task;
    const { epochs, validateEvery } = this.#plan;
    const report = this.#report;
    const total = examples.length * epochs;
    while (report.examplesSeen < total) {
      const callsLeft = this.#keepCallsFor(validation.length + 2 * test.length);
      const index = report.examplesSeen % examples.length;
      const untilValidation = Math.min(examples.length - index, validateEvery - (report.examplesSeen % validateEvery));
      // Near the end of the budget, a smaller batch still gets as far as its Curator.
      const affordable = Math.max(1, Math.floor((callsLeft - 1) / (this.#callsPerRow + 1)));
      const size = Math.min(this.#engine.settings.batchSize, untilValidation, affordable);

      const runs = await inParallel(this.#engine, examples.slice(index, index + size), (example) => this.#try(example));
      const pass = await this.#engine.learner.learnNew(runs.filter((run) => run !== undefined));
      copies.signal.throwIfAborted();
      report.rejected.push(...pass.report.rejected);
      const stop = pass.isHalted ? pass.report.errors.at(-1) : undefined;
      report.errors.push(...pass.report.errors.filter((error) => error !== stop && !Meter.isRefusal(error)));
      if (stop) throw stop;

      report.examplesSeen += size;
      notify(this.#task, { phase: 'training', done: report.examplesSeen, total });
      if (size === untilValidation) await this.#validate();
    }
  }

  async #try(example: Row): Promise<RunRecord | undefined> {
    const { row, run } = await runTrial(this.#task, this.#engine, example);
    this.#watchForOutage(row.error);
    if (row.error) this.#report.errors.push(row.error);
    if (!run || this.#plan.rounds === 0 || row.score >= this.#engine.settings.passScore) return run;
    return retryWithLesson(this.#task, this.#engine, example, run, this.#plan.rounds);
  }

  async #candidate(): Promise<Chain> {
    return snapshotOf(await this.#engine.cache.fresh(this.#task.copies.scope));
  }

  async #validate(): Promise<void> {
    const { validation, test = [], copies } = this.#task;
    if (!validation) return;
    const playbook = await this.#candidate();
    if (playbook.state.revision === this.#curve.at(-1)?.playbook.state.revision) return;
    this.#keepCallsFor(2 * test.length);
    const { rows } = await scoreRows(this.#task, playbook, validation, 'validation');
    if (this.#curve.length === 0) {
      this.#startRows = rows;
      this.#callsPerRow = Math.ceil(copies.meter.calls / rows.length);
    }
    // A row that the start lost to an outage would be a free gain for any candidate, so it counts for neither.
    const comparable = rows.filter((_, index) => this.#startRows[index]?.error?.code !== 'model-failed');
    this.#curve.push({
      examplesSeen: this.#report.examplesSeen,
      score: mean(comparable.map(({ score }) => score)),
      playbook,
    });
  }

  async #test(winner: Chain | undefined): Promise<TrainReport<Row, Output>['test']> {
    const { test } = this.#task;
    if (!test) return undefined;
    this.#keepCallsFor(0);
    const before = await scoreRows(this.#task, this.#start, test, 'test');
    const after = winner ? await scoreRows(this.#task, winner, test, 'test') : before;
    const differences = before.rows.map((row, index) =>
      row.error?.code === 'model-failed' ? 0 : (after.rows[index]?.score ?? 0) - row.score,
    );
    return { before, after, gain: mean(differences), interval: gainInterval(differences) };
  }

  /** Sets calls aside for scoring this many rows later, and gives the number that may be spent now. */
  #keepCallsFor(rows: number): number {
    const { meter } = this.#task.copies;
    meter.limit = this.#plan.maxModelCalls - rows * this.#callsPerRow;
    return meter.limit - meter.calls;
  }

  /** A spent budget or an outage ends a phase, and what has been paid for is still judged and reported. */
  async #stopOnTrouble<Value>(phase: () => Promise<Value>): Promise<Value | undefined> {
    try {
      return await phase();
    } catch (error) {
      if (!AceError.is(error) || error.code === 'invalid-input') throw error;
      if (!Meter.isRefusal(error)) this.#report.errors.push(error);
      if (this.#report.stopReason === 'finished')
        this.#report.stopReason = Meter.isRefusal(error) ? 'budget' : 'errors';
      return undefined;
    }
  }
}

/** Learns from examples on a copy of the playbook, and publishes the version that does best on validation. */
export async function train<Row extends Example, Output = string>(
  options: TrainOptions<Row, Output>,
): Promise<TrainReport<Row, Output>> {
  const plan = validate(trainSchema, options, 'The call of train');
  const scoringCalls = 2 * ((plan.validation?.length ?? 0) + (plan.test?.length ?? 0));
  if (plan.maxModelCalls <= scoringCalls) {
    const message = `maxModelCalls leaves nothing to train with: validation and test alone take ${scoringCalls} calls.`;
    throw new AceError('invalid-input', message);
  }
  const { task, start } = await openTask(options);
  if (options.publish !== false) task.copies.real.assertWritable();
  return new Training(task, plan, start, await task.copies.engineOn(start)).run();
}
