import type { Ace } from './ace.ts';
import type { Embedder, Model, ModelCall } from './model.ts';
import type { PromptOptions } from './roles/prompts/types.ts';
import type { Message, Placement, RunRecord } from './runs/types.ts';
import type { Scheduler } from './scheduler.ts';
import type { Selection } from './search/ranking.ts';
import type { Store } from './store/store.ts';

/** From 0 to 1; `true` is 1 and `false` is 0. */
export type Score = number | boolean | { score: number; comment?: string | undefined };

/** A stored run, as an agent is asked to answer it again. */
export interface TrialExample {
  input: string;
  history: Message[];
  expected?: string | undefined;
}

export interface TrialOptions {
  /**
   * Runs your agent, best in a sandbox. Build its adapter on the `ace` given here, which injects the playbook on trial
   * and stores nothing.
   */
  generate(example: TrialExample, trial: { ace: Ace; signal: AbortSignal }): unknown;
  /** Scores its output. `undefined`, or no `metric`, leaves that to the run's feedback. */
  metric?(trial: { example: TrialExample; output: unknown }): Score | undefined | PromiseLike<Score | undefined>;
}

/** The options that are stored with the playbook. `null` is none, or for `minSupport` that nobody has given it. */
export interface Policy {
  maxPlaybookTokens: number | null;
  maxBullets: number | null;
  retention: number | null;
  review: 'screened' | 'all' | 'none';
  minSupport: number | null;
  redact: 'built-in' | 'function' | 'off';
  holdout: number;
  autoRollback: boolean;
  dailyTokenBudget: number | null;
  sections: string[] | null;
  refine: 'proactive' | 'lazy';
  similarityThreshold: number;
  passScore: number;
  successSampleRate: number;
  trial: boolean;
}

/**
 * Those that `Policy` lists are stored with the playbook. One that is given updates it, and one that is left out
 * inherits from it. Where the default cannot be written, `null` goes back to it.
 */
export interface AceOptions {
  /** Names the playbook within its store. */
  name: string;
  /** The model for every role that has none of its own. */
  model?: Model | undefined;
  reflector?: Model | undefined;
  curator?: Model | undefined;
  /** Answers in your agent's place where there is no `generate`: in trials, `train` and `evaluate`. */
  generator?: Model | undefined;
  /** Scores each finished run that has no other signal. `model` is never used for that. */
  judge?: Model | undefined;
  /** Finds duplicates and relevant bullets by meaning, as well as by words. */
  embedder?: Embedder | undefined;
  /** Without one, all is lost when the process ends, and a warning says so. */
  store?: Store | undefined;
  /** An export file to start from, in place of a store. */
  playbook?: unknown;
  /** `background` (default) learns in this process, `external` only on `flush` or `learn`, and `off` is read-only. */
  learning?: 'background' | 'external' | 'off' | undefined;
  /** Hands learning out among processes. Without one, each process that learns looks for work by itself. */
  scheduler?: Scheduler | undefined;
  prompts?: PromptOptions | undefined;

  /** Sends only the bullets that are relevant to the input, and the locked ones. */
  select?: Selection | undefined;
  /** After the app's system text (default), or after the latest user message. */
  placement?: Placement | undefined;
  /** Fixes the sections. By default they grow as needed. */
  sections?: string[] | null | undefined;
  /** After each delta (`proactive`, default) or only when over a limit. */
  refine?: 'proactive' | 'lazy' | undefined;
  /** For each scope. Default 10,000. */
  maxPlaybookTokens?: number | undefined;
  /** For each scope. By default only the tokens are limited. */
  maxBullets?: number | null | undefined;
  /** The cosine from which two bullets may be duplicates. Default 0.85. */
  similarityThreshold?: number | undefined;

  /**
   * Replaces secrets and personal data in each text of a run, before it is stored or reflected on. A function takes
   * the place of the built-in patterns, which it is handed to call as well. `false` stores text as it is.
   */
  redact?: false | ((text: string, builtIn: (text: string) => string) => string) | null | undefined;
  /** Which learned changes wait for a person: those that a screen catches (`screened`, default), `all` or `none`. */
  review?: 'screened' | 'all' | 'none' | undefined;
  /** A user's lesson is shared once this many users have taught it. Default 2. */
  minSupport?: number | null | undefined;

  /** Scores each run as it ends, off the request path. It sees the real text, not the redacted. `undefined` is no signal. */
  metric?: ((run: RunRecord) => Score | undefined | PromiseLike<Score | undefined>) | undefined;
  /** Has the judge, or else `model`, read each user's next message for a correction. */
  followUps?: boolean | undefined;
  /** A lower score is a failure. Default 0.5. */
  passScore?: number | undefined;
  /** The share of plain successes that are reflected on. Default 0.25. */
  successSampleRate?: number | undefined;
  /** Each new lesson is tried before it is used: by default on a replay of stored runs, or else by your own agent. */
  trial?: boolean | TrialOptions | undefined;
  /** The most Reflector calls for one run. Default 1. */
  reflectionRounds?: number | undefined;
  /** Runs for each Curator call. Default 8, or 1 with the compact prompts. */
  batchSize?: number | undefined;
  /** Model calls in flight. Default 4. */
  concurrency?: number | undefined;

  /** The share of conversations, up to 0.5, that get only locked lessons and teach nothing, so `stats` can give the lift. */
  holdout?: number | undefined;
  /** Undoes what a scope has learned since its last good revision, once its scores show a drop. */
  autoRollback?: boolean | undefined;
  /** The tokens that learning may use in a UTC day, in all processes and scopes together. Past it, runs wait. */
  dailyTokenBudget?: number | null | undefined;

  /** How long learning waits for more feedback on a run. Default 2,000. */
  settleMs?: number | undefined;
  /** After this long without news, an unfinished run is taken as it is. Default 10 minutes. */
  idleMs?: number | undefined;
  /** How long runs are kept, in milliseconds. Default 30 days. */
  retention?: number | undefined;
  /** How long a request waits for the store or the embedder. Default 500. A first read gets ten times that, up to 5 s. */
  deadlineMs?: number | undefined;
  /** How long a process serves its copy of the playbook before it looks for others' changes. Default 1,000. */
  refreshMs?: number | undefined;
  /** The longest that learning waits for a model, the embedder or `metric`. Default 5 minutes. */
  modelTimeoutMs?: number | undefined;
  /** On serverless hosts: the platform's way to finish work after the response. */
  waitUntil?: ((work: Promise<unknown>) => void) | undefined;
  /** Sees each of ACE's own model calls, prompts included. */
  onModelCall?: ((call: ModelCall) => unknown) | undefined;
}
