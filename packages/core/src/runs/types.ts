import type { Usage } from '../model.ts';
import type { Scope } from '../playbook/types.ts';
import type { Imported, Membership } from './marks.ts';
import type { RunResult, TaughtLesson } from './result.ts';
import type { Serving } from './serving.ts';

/** A reply of the model, or a tool call with its result or error. Recording an `id` again replaces that step. */
export type Step =
  | {
      type: 'model';
      id?: string | undefined;
      text?: string | undefined;
      toolCalls?: { id?: string | undefined; name: string; input?: unknown }[] | undefined;
      usage?: Usage | undefined;
    }
  | ({ type: 'tool'; id?: string | undefined } & ToolUse);

/** A tool call with what came of it. */
export interface ToolUse {
  name: string;
  input?: unknown;
  output?: unknown;
  /** In a step it is a signal: the run is learned from without feedback. */
  error?: string | undefined;
  /** A person refused the call, which is no error of the agent's. `output` holds their reason. */
  isDeclined?: boolean | undefined;
}

export interface ToolDefinition {
  name: string;
  description?: string | undefined;
  /** The JSON Schema of its input. */
  parameters?: unknown;
}

/** `waiting` is a run that stopped on a tool call and may be resumed. A `failed` run teaches nothing, and an `aborted` one only by a correction. */
export type Outcome = 'completed' | 'cut-off' | 'waiting' | 'aborted' | 'failed' | 'abandoned';

export type Placement = 'system' | 'user';

export interface Message {
  role: 'user' | 'assistant';
  text: string;
  /** The tools that an assistant's message called. */
  toolCalls?: ToolUse[] | undefined;
}

/** Names a run from outside its playbook. */
export interface RunAddress {
  /** The playbook's. */
  name: string;
  scope: Scope;
  runId: string;
}

/** A value, or a function of the host framework's context. */
export type FromContext<Value, Context> = Value | ((context: Context) => Value | PromiseLike<Value>);

/** The options that every adapter takes and hands on to `startRun`. */
export interface RunIdentity<Context = undefined> {
  /** A function that throws or gives no scope is an error, never the root: that call runs without ACE. */
  scope?: FromContext<Scope, Context> | undefined;
  userId?: FromContext<string | undefined, Context>;
  conversationId?: FromContext<string | undefined, Context>;
}

export interface StartRunOptions<Context = undefined> extends RunIdentity<Context> {
  /** The user's latest message. */
  input: string;
  /** The conversation before it, without the playbook. */
  history?: Message[] | undefined;
  /** The app's own system text, which tells the Reflector what the agent is for. */
  instructions?: string | undefined;
  tools?: ToolDefinition[] | undefined;
  /** An id or alias that this scope knows resumes that run, with its block. Any other becomes the new run's id. */
  id?: string | undefined;
  /** In place of `id`, one that this process has made up, such as a UUID. It saves the query for an earlier run. */
  newId?: string | undefined;
  /** What the functions among `scope`, `userId` and `conversationId` are called with. */
  context?: Context;
}

/** A run in progress. Nothing is stored before `record` or `end`, and no method throws or rejects. */
export interface Run {
  readonly id: string;
  /** The block to add to the request, or `''` when there is nothing to add. */
  readonly playbookText: string;
  readonly placement: Placement;
  /** Stores the step in the background. */
  record(step: Step): void;
  /** Gives the run another name, of up to 256 characters, that works wherever its id does. */
  alias(name: string): void;
  /**
   * The first call counts; to change the outcome, resume the run. The default outcome is `completed`. It waits for
   * the store, though never past the deadline, so an adapter does not await it on the request path.
   */
  end(result?: { output?: unknown; outcome?: Outcome | undefined }): Promise<void>;
  /** Lets go without an outcome, as when a first attempt fails and the host will retry under a new id. */
  discard(): void;
}

export interface Feedback {
  /** From 0 to 1, higher is better. Under `passScore` is a failure. */
  score?: number | undefined;
  /** Without a score, a comment counts as a correction. */
  comment?: string | undefined;
  /** The answer that would have been right. */
  expected?: unknown;
  /** Who or what gave it; `user` by default. The fields that one source gives merge, and the latest of each counts. */
  source?: string | undefined;
  /** It is your staff's word, and not an end user's. Its lesson goes live for the whole scope. */
  trusted?: boolean | undefined;
}

export interface FeedbackRecord extends Feedback {
  expected?: string | undefined;
  source: string;
  /** It was given on the answer of a run further up, and so is no score of this one's. */
  isFromParent?: boolean | undefined;
  /** Whose word it is, if the run names no user: an API key's, an outside agent's, or the user's of the parent run. */
  userId?: string | undefined;
  /** When it last changed. */
  createdAt: string;
  withdrawnAt?: string | undefined;
  /** Which of its run's `signals` brought it, and which last changed it. */
  firstSignal?: number | undefined;
  lastSignal?: number | undefined;
}

/**
 * `pending`: not learned from yet. `waiting`: its lesson waits for support or for review. `refused`: it taught nothing,
 * or could not be learned from. `unmatched`: its scope has no such run, so far.
 */
export type FeedbackOutcome = 'pending' | 'learned' | 'waiting' | 'refused' | 'withdrawn' | 'unmatched';

/** Feedback, with what has become of it. */
export interface TrackedFeedback extends Omit<FeedbackRecord, 'firstSignal' | 'lastSignal'> {
  outcome: FeedbackOutcome;
  reason: string;
  lessons: TaughtLesson[];
}

export interface ListedFeedback extends TrackedFeedback {
  /** Of unmatched feedback, the name that it was given under. */
  runId: string;
  scope: Scope;
}

export interface Reflection {
  reasoning?: string | undefined;
  errorIdentification?: string | undefined;
  rootCauseAnalysis?: string | undefined;
  correctApproach?: string | undefined;
  /** The lesson, or `''` when the run holds none. */
  keyInsight: string;
  bulletTags: { id: string; tag: 'helpful' | 'harmful' }[];
  /** The bullets that the Reflector was shown. */
  shownIds?: string[] | undefined;
  /** The other runs that it was shown something of: a success, or a lesson that failed. */
  shownRunIds?: string[] | undefined;
}

/** One lesson that was drawn from a run and tried, with that run's answers without it and with it. */
export interface TrialRecord {
  content: string;
  verdict: 'passed' | 'failed' | 'untried';
  reason: string;
  before?: string | undefined;
  after?: string | undefined;
}

/** The playbook text that a run was shown. */
export interface Block {
  /** Equal ids mean equal blocks, so a store may keep one copy for all the runs that share it. */
  id: string;
  text: string;
  placement: Placement;
  bulletIds: string[];
}

export interface Learning {
  /** `none`: no signal yet. `skipped` and `failed` come with a `reason`. */
  status: 'none' | 'pending' | 'learned' | 'skipped' | 'failed';
  reason?: string | undefined;
  /** Goes up with each new signal. The next two say how far reflecting and learning have got. */
  signals: number;
  reflectedSignals: number;
  learnedSignals: number;
  /** Checks that are still owed and may yield feedback. */
  checks: ('metric' | 'judge' | 'follow-up')[];
  /** Feedback that it was learned from has been withdrawn or reversed, and what that taught is still to be taken back. */
  isRetracted?: boolean | undefined;
  /** What its lesson came to, when it was last curated. */
  taught?: { bulletIds: string[]; proposalIds: string[]; refusals: string[] } | undefined;
  attempts: number;
  backoffUntil?: number | undefined;
  failedAt?: number | undefined;
  /** What last held it up was the daily budget. */
  isOverBudget?: boolean | undefined;
  /** When the latest news put it in line. */
  queuedAt?: number | undefined;
  /** The score with which the run stands in the statistics, and when it first did. */
  counted?: { score: number; at: number } | undefined;
  /** The groups of failures in which it is counted. */
  groups?: Membership[] | undefined;
  /** When `flush` may take a pending run, in epoch milliseconds. Only pending runs have it. */
  readyAt?: number | undefined;
  /** When background learning takes it: later, by settling or backoff. Only pending runs have it. */
  dueAt?: number | undefined;
}

/** A stored run. It is plain JSON: the inputs and outputs of its steps are text, trimmed where long. */
export interface RunRecord {
  id: string;
  scope: Scope;
  /** Goes up by one with each write, from 1. */
  version: number;
  aliases: string[];
  /** The app's own name for it, which is among its aliases. */
  givenId?: string | undefined;
  /** Release 0.1.0 stored early feedback as a run. This is the id of the run that then took it. */
  movedTo?: string | undefined;
  /** It is in the root because its caller named no scope, which may have been by mistake. */
  isUnscoped?: boolean | undefined;
  /** Of such a run: the keys of the scopes and users whose tools were running, and so may have made it. */
  mayBelongTo?: string[] | undefined;
  /** It names no user, but began while a user's tool was running, which may have made it. */
  mayHaveUser?: boolean | undefined;
  userId?: string | undefined;
  conversationId?: string | undefined;
  imported?: Imported | undefined;
  /** Absent while only feedback has arrived. */
  input?: string | undefined;
  instructions?: string | undefined;
  tools?: ToolDefinition[] | undefined;
  history: Message[];
  /** The run whose tool made this one, and the runs that this one's tools made. */
  parent?: RunAddress | undefined;
  children?: RunAddress[] | undefined;
  /** The playbooks in which a run that named no scope began while this one's tools were running. */
  mayHaveCalled?: string[] | undefined;
  /** The id of the run whose answer this one was made to replace, as by a "regenerate" button or an edit. */
  replaces?: string | undefined;
  block?: Block | undefined;
  /** The lines of its user's own lessons, which it was sent after the block. */
  ownLessons?: Pick<Block, 'text' | 'bulletIds'> | undefined;
  /** The revision of its scope that it was shown. Absent if it was held out or recorded, or the store did not answer. */
  revision?: number | undefined;
  /** With `revision`, in a scope: those of the scopes above it, from the root down. */
  revisionsAbove?: number[] | undefined;
  /** Why it was sent those lessons and no others. Release 0.1.0 did not record it. */
  serving?: Serving | undefined;
  /** With `holdout`: its arm, and a hash of the conversation that was assigned to it. */
  holdout?: { share: number; unit: string; isHeldOut: boolean } | undefined;
  steps: Step[];
  output?: string | undefined;
  /** Absent while the run is in progress. */
  outcome?: Outcome | undefined;
  /** The user's next message, with `followUps` or in a recorded run. */
  followUp?: string | undefined;
  /** Whose message that is, and in that run the id of this one, so that `forget` finds it. */
  followUpFrom?: { runId: string; userId?: string | undefined } | undefined;
  repliesTo?: string | undefined;
  feedback: FeedbackRecord[];
  /** The latest that each giver has withdrawn. It is kept only to be read. */
  withdrawnFeedback?: FeedbackRecord[] | undefined;
  reflection?: Reflection | undefined;
  /** From when it was last curated, in order. */
  trials?: TrialRecord[] | undefined;
  learning: Learning;
  createdAt: string;
  updatedAt: string;
}

/** A run as `runs.get` and `runs.list` give it. */
export interface RunDetails extends RunRecord {
  result: RunResult;
  feedback: TrackedFeedback[];
  withdrawnFeedback?: TrackedFeedback[] | undefined;
}

export type Redact = (text: string, from?: { isTrusted?: boolean | undefined }) => string;
