import type { Ace } from '../ace.ts';
import type { ApplyResult } from '../ace-playbook.ts';
import type { AceError } from '../errors.ts';
import type { ExportFile } from '../formats/types.ts';
import type { Score } from '../options.ts';
import type { Bullet, Rejected, Scope } from '../playbook/types.ts';
import type { LearnReport } from '../reports.ts';
import type { RecordedRun } from '../runs/recorded.ts';

export interface Example {
  input: string;
  expected?: unknown;
}

export type RoleUsage = Record<string, { calls: number; inputTokens: number; outputTokens: number }>;

export interface TaskProgress {
  phase: 'training' | 'validation' | 'test' | 'evaluation';
  /** Rows of this phase. */
  done: number;
  total: number;
  /** The most rows that are still to be run, in all phases. */
  rowsLeft: number;
  /** So far, with the calls that the journal answered. */
  usage: RoleUsage;
  /** How many calls the journal answered. */
  replayedCalls: number;
}

/**
 * Keeps each finished call as text. Given the same journal and options again, the work is replayed from it up to
 * where it stopped, and nothing is paid for twice. A `Map` is one.
 */
export interface Journal {
  get(key: string): string | null | undefined | PromiseLike<string | null | undefined>;
  set(key: string, value: string): unknown;
}

export interface TaskOptions<Row extends Example = Example, Output = string> {
  ace: Ace;
  /**
   * Runs your agent. Build its adapter on the `ace` given here, which injects the playbook on trial and records
   * into this trial alone. Without it, the built-in Generator answers.
   */
  generate?: ((example: Row, trial: { ace: Ace; signal: AbortSignal }) => Output | PromiseLike<Output>) | undefined;
  /** The task, for the built-in Generator. */
  instructions?: string | undefined;
  /** The only answers that the built-in Generator may give. */
  choices?: readonly string[] | undefined;
  /** `'judge'` has the judge, or else `model`, score each output, against `expected` where there is one. */
  metric: 'judge' | ((trial: { example: Row; output: Output }) => Score | PromiseLike<Score>);
  examples: readonly Row[];
  /** Counts every role, your agent included. Training stops early enough to pay for validation and test. */
  maxModelCalls?: number | undefined;
  /** The same for input and output tokens together. Calls that are in flight may pass it. */
  maxModelTokens?: number | undefined;
  journal?: Journal | undefined;
  scope?: Scope | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: TaskProgress) => unknown) | undefined;
}

export interface EvaluateOptions<Row extends Example = Example, Output = string> extends TaskOptions<Row, Output> {
  /** Also scores the rows without any playbook, and compares. */
  compare?: boolean | undefined;
}

export interface TrainOptions<Row extends Example = Example, Output = string> extends TaskOptions<Row, Output> {
  /** Chooses the playbook to keep. Without it, the last one is kept, and published only if its score does not fall. */
  validation?: readonly Row[] | undefined;
  /** Scored for the start and the winner alone. */
  test?: readonly Row[] | undefined;
  /** `online` makes one pass, and compares each answer, given before its row is learned from, with the start's. */
  mode?: 'offline' | 'online' | undefined;
  /** Default 1. */
  epochs?: number | undefined;
  /** How often a failed example is tried again with its lesson, and reflected on again if it still fails. Default 0. */
  rounds?: number | undefined;
  /** The most tries at an example, in search of a success to show beside its failure. Default 1. */
  attempts?: number | undefined;
  /** Recorded runs that succeeded. */
  demonstrations?:
    | readonly Pick<RecordedRun, 'input' | 'output' | 'history' | 'instructions' | 'tools' | 'steps'>[]
    | undefined;
  /** Keeps `expected` from the Reflector, which then learns from the metric's score and comment alone. */
  hideExpected?: boolean | undefined;
  /** Validates after this many examples, as well as after each epoch. */
  validateEvery?: number | undefined;
  /** `false` only returns the winner. */
  publish?: boolean | undefined;
}

export interface Evaluation<Row extends Example = Example, Output = string> {
  /** The mean. A row whose agent or judge failed scores 0 and has an `error`. */
  score: number;
  /** 95%. */
  interval: [number, number];
  rows: { example: Row; output?: Output | undefined; score: number; comment?: string | undefined; error?: AceError }[];
}

/** Two playbooks on the same rows. */
export interface Comparison<Row extends Example = Example, Output = string> {
  before: Evaluation<Row, Output>;
  after: Evaluation<Row, Output>;
  gain: number;
  /** The paired 95% interval of `gain`. */
  interval: [number, number];
  /** `better` or `worse` only when the whole interval is on that side of 0. */
  verdict: 'better' | 'worse' | 'cannot tell';
  /** Rows with the same input, but for case and spacing, count as one piece of evidence in the intervals. */
  distinctInputs: number;
  /** Indexes of the rows whose score rose. */
  fixed: number[];
  /** Indexes of the rows whose score fell. */
  broken: number[];
}

export interface EvaluateReport<Row extends Example = Example, Output = string> extends Evaluation<Row, Output> {
  /** With `compare`: no playbook against this one. */
  comparison?: Comparison<Row, Output> | undefined;
  usage: RoleUsage;
  replayedCalls: number;
}

/** A bullet that training added or rewrote, with its evidence. */
export interface TrainedBullet extends Pick<Bullet, 'id' | 'section' | 'content' | 'helpful' | 'harmful'> {
  /** The first five runs that taught it. */
  taughtBy: {
    input: string;
    output: string;
    score: number;
    expected?: string | undefined;
    comment?: string | undefined;
  }[];
  /** Of the test rows on which it was sent, how many were fixed and broken. */
  test?: { sent: number; fixed: number; broken: number } | undefined;
}

/** `proposed` are the changes that wait for review, and so are not live yet. */
export type Published = ApplyResult & Pick<LearnReport, 'proposed'>;

export interface TrainReport<Row extends Example = Example, Output = string> {
  /** `budget` is `maxModelCalls` or `maxModelTokens`; `errors` is a model that keeps failing, or a `metric` that threw. */
  stopReason: 'finished' | 'budget' | 'errors';
  /** Out of `examples.length * epochs`. */
  examplesSeen: number;
  /** The winner. */
  playbook: ExportFile;
  bullets: TrainedBullet[];
  /** Absent with `publish: false`, when the start won, when the winner did worse, or with `isTestUnfinished`. */
  published?: Published | undefined;
  /** Each example's score at its first try, in the order seen: the learning curve on the training rows. */
  trainingScores: number[];
  /** The curve starts with the playbook that training began on. */
  validation?: { before: number; after: number; curve: { examplesSeen: number; score: number }[] } | undefined;
  /** The start against the winner. */
  test?: Comparison<Row, Output> | undefined;
  /**
   * With neither validation nor test rows, up to 100 of the examples are scored before publishing: the start against
   * the winner, and against each example's first try.
   */
  check?: { winner: Comparison<Row, Output>; firstTries: Comparison<Row, Output> } | undefined;
  /** The budget or errors kept the test rows, or those of `check`, from being scored. */
  isTestUnfinished: boolean;
  /** In online mode: the start against the playbook as it stood at each example. */
  online?: Comparison<Row, Output> | undefined;
  /**
   * Indexes of the validation and test rows whose input is also a training input, but for case and spacing, and of
   * the test rows whose input is also a validation input.
   */
  overlap: { validation: number[]; test: number[]; testInValidation: number[] };
  /** How many of the winner's new bullets repeat a training input word for word. */
  copiedExamples: number;
  /** With the calls that the journal answered. */
  usage: RoleUsage;
  replayedCalls: number;
  rejected: Rejected[];
  errors: AceError[];
}
