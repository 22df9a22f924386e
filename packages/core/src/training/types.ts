import type { Ace, ApplyResult } from '../ace.ts';
import type { Score } from '../engine/options.ts';
import type { AceError } from '../errors.ts';
import type { ExportFile } from '../formats/export-file.ts';
import type { Rejected, Scope } from '../playbook/types.ts';

export interface Example {
  input: string;
  expected?: unknown;
}

export interface Progress {
  phase: 'training' | 'validation' | 'test' | 'evaluation';
  done: number;
  total: number;
}

export interface EvaluateOptions<Row extends Example = Example, Output = string> {
  ace: Ace;
  /**
   * Runs your agent. Build its adapter on the `ace` given here, which injects the playbook on trial and records
   * into this trial alone. Without it, the built-in Generator answers.
   */
  generate?: ((example: Row, trial: { ace: Ace; signal: AbortSignal }) => Output | PromiseLike<Output>) | undefined;
  /** The task, for the built-in Generator. */
  instructions?: string | undefined;
  metric: (trial: { example: Row; output: Output }) => Score | PromiseLike<Score>;
  examples: readonly Row[];
  scope?: Scope | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => unknown) | undefined;
}

export interface TrainOptions<Row extends Example = Example, Output = string> extends EvaluateOptions<Row, Output> {
  /** Chooses the playbook to keep. Without it, the last one is kept unchecked. */
  validation?: readonly Row[] | undefined;
  /** Scored for the start and the winner alone. */
  test?: readonly Row[] | undefined;
  /** Default 1. */
  epochs?: number | undefined;
  /** How often a failed example is tried again with its lesson, and reflected on again if it still fails. Default 0. */
  rounds?: number | undefined;
  /** Validates after this many examples, as well as after each epoch. */
  validateEvery?: number | undefined;
  /** Counts every role, your agent included. Training stops early enough to pay for validation and test. */
  maxModelCalls?: number | undefined;
  /** `false` only returns the winner. */
  publish?: boolean | undefined;
}

export type RoleUsage = Record<string, { calls: number; inputTokens: number; outputTokens: number }>;

export interface Evaluation<Row extends Example = Example, Output = string> {
  /** The mean. A row whose agent failed scores 0 and has an `error`. */
  score: number;
  /** 95%. */
  interval: [number, number];
  rows: { example: Row; output?: Output | undefined; score: number; comment?: string | undefined; error?: AceError }[];
}

export interface TrainReport<Row extends Example = Example, Output = string> {
  /** `budget` is `maxModelCalls`; `errors` is a model that keeps failing. */
  stopReason: 'finished' | 'budget' | 'errors';
  /** Out of `examples.length * epochs`. */
  examplesSeen: number;
  /** The winner. */
  playbook: ExportFile;
  /** Absent with `publish: false`, or when the start won. */
  published?: ApplyResult | undefined;
  /** The curve starts with the playbook that training began on. */
  validation?: { before: number; after: number; curve: { examplesSeen: number; score: number }[] } | undefined;
  /** `interval` is the paired 95% interval of `gain`. */
  test?:
    | { before: Evaluation<Row, Output>; after: Evaluation<Row, Output>; gain: number; interval: [number, number] }
    | undefined;
  /** How many of the winner's new bullets repeat a training input word for word. */
  copiedExamples: number;
  usage: RoleUsage;
  rejected: Rejected[];
  errors: AceError[];
}
