import { AceError } from '../errors.ts';
import { exportFileOf } from '../formats/export-file.ts';
import type { Chain } from '../playbook/chain.ts';
import { mean } from '../stats/intervals.ts';
import type { Task } from './attempt.ts';
import { compare, isLost } from './comparison.ts';
import type { Copy, Original } from './copy.ts';
import { trainedBullets } from './evidence.ts';
import { ExampleTrials } from './example-trials.ts';
import { countCopies, overlapOf } from './leaks.ts';
import { Lessons } from './lessons.ts';
import { Meter } from './meter.ts';
import { type Plan, parsePlan } from './plan.ts';
import { publish } from './publish.ts';
import { scoreExample } from './score-example.ts';
import { inParallel, notify, openTask, type Scored, scoreRows } from './scoring.ts';
import { moveStart, openStart, type Start, snapshotOf } from './start.ts';
import type { Comparison, Example, TrainOptions, TrainReport } from './types.ts';

interface Point {
  examplesSeen: number;
  score: number;
  playbook: Chain;
}

const maxCheckRows = 100;
/** What a lesson's trial usually takes: its own example and three others. */
const trialAnswers = 4;

class Training<Row extends Example, Output> {
  readonly #task: Task<Row, Output> & TrainOptions<Row, Output>;
  readonly #plan: Plan;
  readonly #start: Chain;
  readonly #copy: Copy;
  readonly #lessons: Lessons<Row, Output>;
  readonly #total: number;
  readonly #curve: Point[] = [];
  readonly #tries: Scored<Row, Output>[] = [];
  /** In online mode: the start's answer to each example. */
  readonly #baseline: Scored<Row, Output>[] = [];
  #startRows: Scored<Row, Output>[] = [];
  #stopReason: TrainReport['stopReason'] = 'finished';
  #seen: number;

  constructor(task: Task<Row, Output>, plan: Plan, start: Start, copy: Copy, trials: ExampleTrials<Row, Output>) {
    this.#task = task;
    this.#plan = plan;
    this.#start = start.playbook;
    this.#seen = start.examplesSeen;
    this.#copy = copy;
    this.#lessons = new Lessons(task, copy, trials, plan);
    this.#total = task.examples.length * plan.epochs;
  }

  async run(): Promise<TrainReport<Row, Output>> {
    const { copies, examples, validation, test: testRows } = this.#task;
    const start = this.#start;
    await this.#stopOnTrouble(() => this.#validate().then(() => this.#learn()));
    if (this.#curve.length > 0) await this.#stopOnTrouble(() => this.#validate());

    const best = this.#curve.reduce((most, point) => (point.score > (most?.score ?? 0) ? point : most), this.#curve[0]);
    const winner = best?.playbook ?? (await this.#candidate());
    const isNew = winner.state.revision > start.state.revision;
    const test = await this.#stopOnTrouble(() => this.#test(isNew ? winner : undefined));
    const online = this.#baseline.length > 0 ? compare(this.#baseline, this.#tries) : undefined;
    const isCheckDue = isNew && this.#needsCheck && online?.verdict !== 'worse';
    const check = isCheckDue ? await this.#stopOnTrouble(() => this.#check(winner)) : undefined;
    copies.signal.throwIfAborted();

    // A winner on validation has shown a gain already. Any other must not fall at all.
    const hasFallen = !validation && ((test?.comparison ?? check?.winner)?.gain ?? 0) < 0;
    const isWorse =
      hasFallen || [test?.comparison, online, check?.firstTries].some((each) => each?.verdict === 'worse');
    // Once the winner is published it is a resumed run's start, and its verdict could never be had.
    const isTestUnfinished = (testRows !== undefined && !test) || (isCheckDue && !check);
    const mayPublish = this.#task.publish !== false && !isWorse && !isTestUnfinished;
    const isWanted = mayPublish && (validation ? isNew : this.#tries.length > 0);
    const bullets = await trainedBullets(this.#copy, { start, winner }, test && { ...test.comparison, ...test });
    const doubted = (await this.#copy.proposals.queued(start.scope))
      .map(({ record }) => record)
      .filter(({ doubt }) => doubt);
    return {
      stopReason: this.#stopReason,
      examplesSeen: this.#seen,
      playbook: exportFileOf(copies.original.settings.name, winner),
      bullets,
      published: isWanted ? await this.#publish(winner, best?.examplesSeen) : undefined,
      trainingScores: this.#tries.map(({ row }) => row.score),
      validation: best && {
        before: this.#curve[0]?.score ?? 0,
        after: best.score,
        curve: this.#curve.map(({ examplesSeen, score }) => ({ examplesSeen, score })),
      },
      test: test?.comparison,
      isTestUnfinished,
      online,
      check,
      overlap: {
        validation: overlapOf(examples, validation),
        test: overlapOf(examples, testRows),
        testInValidation: overlapOf(validation ?? [], testRows),
      },
      copiedExamples: countCopies(bullets, examples),
      usage: copies.meter.usage,
      replayedCalls: copies.meter.replayedCalls,
      rejected: [
        ...this.#lessons.rejected,
        ...doubted.map(({ operation, doubt }) => ({ operation, reason: doubt?.reason ?? '' })),
      ],
      errors: this.#lessons.errors,
    };
  }

  async #learn(): Promise<void> {
    const { examples, validation = [], test = [], copies } = this.#task;
    const { mode, validateEvery } = this.#plan;
    const { batchSize, concurrency, trial } = this.#copy.settings;
    // Whole batches for the Curator, and enough of them to keep `concurrency` calls in flight.
    const stepSize = batchSize * Math.ceil(concurrency / batchSize);
    const onStart = mode === 'online' ? await copies.copyOf(this.#start) : undefined;
    if (this.#seen < this.#total) await this.#lessons.takeIn(this.#task.demonstrations ?? []);
    while (this.#seen < this.#total) {
      const reserve = (coming: number): void =>
        copies.meter.reserve(validation.length + 2 * (test.length + this.#checkSize(this.#tries.length + coming)));
      reserve(0);
      const isCheckGrowing = this.#checkSize(this.#tries.length + 1) > this.#checkSize(this.#tries.length);
      const answers = this.#plan.attempts + (onStart ? 1 : 0) + (isCheckGrowing ? 2 : 0) + (trial ? trialAnswers : 0);
      const index = this.#seen % examples.length;
      const untilValidation = Math.min(examples.length - index, validateEvery - (this.#seen % validateEvery));
      // Near the end of the budget, a smaller batch still gets as far as its Curator.
      const affordable = Math.max(1, copies.meter.affordableExamples({ answers, batchSize }));
      const wanted = Math.min(stepSize, untilValidation, affordable);
      // A resumed run with a larger budget must cut its batches as the first did, to be asked the same questions.
      const { value: size } = await copies.replay.once(
        () => ({ batchAt: this.#seen }),
        async () => wanted,
      );

      reserve(size);
      const batch = examples.slice(index, index + size);
      const baseline = onStart && (await this.#baselineOf(onStart, batch));
      const tries = await this.#lessons.learnFrom(batch);
      this.#tries.push(...tries);
      if (onStart) this.#baseline.push(...(baseline ?? tries));
      this.#seen += size;
      notify(this.#task, { phase: 'training', done: this.#seen, total: this.#total, rowsLeft: this.#rowsLeft() });
      if (index + size === examples.length) await this.#lessons.narrow();
      if (size === untilValidation) await this.#validate();
    }
  }

  /** While nothing has been learned, the batch's own tries are the start's. */
  async #baselineOf(onStart: Copy, batch: readonly Row[]): Promise<Scored<Row, Output>[] | undefined> {
    const { state } = await this.#copy.cache.fresh(this.#task.copies.scope);
    if (state.revision === this.#start.state.revision) return undefined;
    return inParallel(onStart, batch, (example) => scoreExample(this.#task, onStart, example));
  }

  async #candidate(): Promise<Chain> {
    return snapshotOf(await this.#copy.cache.fresh(this.#task.copies.scope));
  }

  async #validate(): Promise<void> {
    const { validation, test = [], copies } = this.#task;
    if (!validation) return;
    const playbook = await this.#candidate();
    if (playbook.state.revision === this.#curve.at(-1)?.playbook.state.revision) return;
    // The rows that the budget was kept for come first: without them nothing could be published.
    copies.meter.reserve(this.#curve.length > 0 ? 0 : 2 * test.length);
    const rowsAfter = this.#rowsLeft(this.#seen + 1);
    const rows = await scoreRows(this.#task, playbook, validation, { phase: 'validation', rowsAfter });
    if (this.#curve.length === 0) this.#startRows = rows;
    // A row that the start lost to an outage would be a free gain for any candidate, so it counts for neither.
    const comparable = rows.filter((_, index) => !isLost(this.#startRows[index]?.row.error));
    this.#curve.push({ examplesSeen: this.#seen, score: mean(comparable.map(({ row }) => row.score)), playbook });
  }

  async #test(
    winner: Chain | undefined,
  ): Promise<{ comparison: Comparison<Row, Output>; sentIds: string[][] } | undefined> {
    const { test, copies } = this.#task;
    if (!test) return undefined;
    copies.meter.reserve(0);
    const before = await scoreRows(this.#task, this.#start, test, {
      phase: 'test',
      rowsAfter: winner ? test.length : 0,
    });
    const after = winner ? await scoreRows(this.#task, winner, test, { phase: 'test', rowsAfter: 0 }) : before;
    return { comparison: compare(before, after), sentIds: after.map(({ sentIds }) => sentIds) };
  }

  get #needsCheck(): boolean {
    const { validation, test, publish } = this.#task;
    return !validation && !test && publish !== false;
  }

  #checkSize(tried: number): number {
    return this.#needsCheck ? Math.min(tried, this.#task.examples.length, maxCheckRows) : 0;
  }

  /**
   * The winner has learned from these rows, which can hide the harm that it does to others. Their first tries show that
   * harm, since each was made with the lessons of the rows before it alone.
   */
  async #check(winner: Chain): Promise<TrainReport<Row, Output>['check']> {
    const all = this.#tries.slice(0, this.#task.examples.length);
    const size = this.#checkSize(all.length);
    const tries = all.filter((_, index) => (index * size) % all.length < size);
    const rows = tries.map(({ row }) => row.example);
    this.#task.copies.meter.reserve(0);
    const before = await scoreRows(this.#task, this.#start, rows, { phase: 'validation', rowsAfter: size });
    const after = await scoreRows(this.#task, winner, rows, { phase: 'validation', rowsAfter: 0 });
    return { winner: compare(before, after), firstTries: compare(before, tries) };
  }

  async #publish(winner: Chain, chosenAt = this.#seen): Promise<TrainReport['published']> {
    const { original, replay } = this.#task.copies;
    const published = await publish(original, this.#copy, this.#start, winner);
    await moveStart(replay, this.#stopReason === 'finished' ? this.#total : chosenAt);
    return published;
  }

  /** Counts the validations that are due from `from` examples on. */
  #rowsLeft(from = this.#seen): number {
    const { examples, validation = [], test = [] } = this.#task;
    const { mode, validateEvery } = this.#plan;
    const interval = Math.min(validateEvery, examples.length);
    const validations = from > this.#total ? 0 : Math.ceil(this.#total / interval) - Math.floor((from - 1) / interval);
    const training = (this.#total - this.#seen) * (mode === 'online' ? 2 : 1);
    return training + validations * validation.length + 2 * (test.length + this.#checkSize(this.#total));
  }

  /** A spent budget or an outage ends a phase, and what has been paid for is still judged and reported. */
  async #stopOnTrouble<Value>(phase: () => Promise<Value>): Promise<Value | undefined> {
    try {
      return await phase();
    } catch (error) {
      if (!AceError.is(error) || error.code === 'invalid-input') throw error;
      this.#task.copies.replay.dropFailures();
      if (!Meter.isRefusal(error)) this.#lessons.errors.push(error);
      if (this.#stopReason === 'finished') this.#stopReason = Meter.isRefusal(error) ? 'budget' : 'errors';
      return undefined;
    }
  }
}

export async function train<Row extends Example, Output = string>(
  original: Original,
  options: TrainOptions<Row, Output>,
): Promise<TrainReport<Row, Output>> {
  const plan = parsePlan(options);
  const task = openTask(original, options);
  const { copies } = task;
  if (options.publish !== false) original.lifecycle.assertWritable();
  await original.policy.read();
  // Publishing stores the examples that taught something.
  if (options.publish !== false && original.policy.textRefusal) throw original.policy.textRefusal;
  const start = await openStart(original, copies.scope, copies.replay);
  copies.startedAt = start.startedAt;
  const trials = new ExampleTrials(task);
  const copy = await copies.copyOf(start.playbook, start.firstNumber, (replay) => trials.answerer(replay));
  return new Training(task, plan, start, copy, trials).run();
}
