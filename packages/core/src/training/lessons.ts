import type { Engine } from '../engine/engine.ts';
import type { AceError } from '../errors.ts';
import type { Rejected } from '../playbook/types.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Task } from './attempt.ts';
import { addContexts } from './contexts.ts';
import { Meter } from './meter.ts';
import { retryWithLesson } from './retry.ts';
import { inParallel, outageWatch, type Scored } from './scoring.ts';
import { runTrial } from './trial.ts';
import type { Example } from './types.ts';

interface Retries {
  rounds: number;
  requireFix: boolean;
}

/** Tries batches of examples on one copy of the playbook, and learns from each batch. */
export class Lessons<Row extends Example, Output> {
  readonly rejected: Rejected[] = [];
  readonly errors: AceError[] = [];
  readonly #task: Task<Row, Output>;
  readonly #engine: Engine;
  readonly #retries: Retries;
  readonly #watchForOutage = outageWatch();

  constructor(task: Task<Row, Output>, engine: Engine, { rounds, requireFix }: Retries) {
    this.#task = task;
    this.#engine = engine;
    this.#retries = { rounds: Math.max(rounds, Number(requireFix)), requireFix };
  }

  /** Gives each example's first try, which was made before anything was learned from the batch. */
  async learnFrom(batch: readonly Row[]): Promise<Scored<Row, Output>[]> {
    const { scope, signal, replay } = this.#task.copies;
    const tries = await inParallel(this.#engine, batch, (example) => this.#try(example));
    const runs = tries.flatMap(({ run }) => run ?? []);
    const { report, isHalted } = await this.#engine.learner.learnNew(runs);
    signal.throwIfAborted();
    await addContexts(this.#engine, scope, runs);
    this.rejected.push(...tries.flatMap(({ rejected }) => rejected ?? []), ...report.rejected);
    const stop = isHalted ? report.errors.at(-1) : undefined;
    this.errors.push(...report.errors.filter((error) => error !== stop && !Meter.isRefusal(error)));
    if (stop) throw stop;
    // Failures at the end of a batch may be the start of an outage.
    if (!tries.at(-1)?.row.error) await replay.keepFailures();
    return tries.map(({ row, sentIds }) => ({ row, sentIds }));
  }

  async #try(example: Row): Promise<Scored<Row, Output> & { run?: RunRecord | undefined; rejected?: Rejected }> {
    const { row, sentIds, toRun } = await runTrial(this.#task, this.#engine, example);
    this.#watchForOutage(row.error);
    if (row.error) this.errors.push(row.error);
    const run = await toRun?.();
    if (!run || this.#retries.rounds === 0 || row.score >= this.#engine.settings.passScore)
      return { row, sentIds, run };
    return { row, sentIds, ...(await retryWithLesson(this.#task, this.#engine, { example, run }, this.#retries)) };
  }
}
