import type { SyncOptions, SyncReport } from './editing/sync-types.ts';
import type { AceError } from './errors.ts';
import type { FailureGroup, FailureQuery } from './failures/types.ts';
import type { SyncFile } from './formats/sync-file.ts';
import type { ExportFile } from './formats/types.ts';
import type { ImportOptions, ImportReport } from './importing/types.ts';
import type { ListedRun, ListRunsOptions } from './learning/find-runs/types.ts';
import type {
  Applied,
  Bullet,
  Conflict,
  Decision,
  LessonDetails,
  Operation,
  Proposal,
  Rejected,
  Revision,
  Scope,
  Vote,
} from './playbook/types.ts';
import type { BeginCallOptions, Call } from './recording/types.ts';
import type {
  Feedback,
  FeedbackOutcome,
  ListedFeedback,
  Message,
  Run,
  RunDetails,
  StartRunOptions,
  Step,
  ToolDefinition,
} from './runs/types.ts';
import type { Stats } from './stats/types.ts';
import type { TryChange, TryOptions, TryReport } from './trials/try-types.ts';

export interface ApplyResult {
  /** The scope's revision afterwards. Votes alone do not raise it. */
  revision: number;
  applied: Applied[];
  rejected: Rejected[];
}

/** What came of one group of narrow bullets. */
export interface Consolidation {
  ids: string[];
  /** The rule that was written for them. */
  content?: string | undefined;
  outcome: 'merged' | 'waiting' | 'refused';
  reason?: string | undefined;
}

/** One scope's playbook. */
export interface Playbook {
  /** This scope's own active bullets, in order of arrival. */
  get(options?: { includeRetired?: boolean }): Promise<{ revision: number; bullets: Bullet[] }>;
  /**
   * Operations fail one by one; those that pass become one revision. `seen` is that of each lesson or conflict that
   * they rest on: if one has changed since, none is applied, and it rejects with `stale-revision`.
   */
  apply(operations: Operation[], decision?: Decision<string | string[]>): Promise<ApplyResult>;
  /** The whole block for this scope, inherited bullets first. With `userId`, that user's own lessons follow. */
  render(options?: { userId?: string | undefined }): Promise<string>;
  /**
   * The active bullets of this scope and those above it, the most relevant first. The default limit is 10. `context`
   * keeps those that list it among their contexts, in any case. An empty query gives the most effective first.
   * `userId` adds that user's own lessons, each under its proposal's id.
   */
  search(
    query: string,
    options?: {
      limit?: number | undefined;
      minEffectiveness?: number | undefined;
      context?: string | undefined;
      userId?: string | undefined;
    },
  ): Promise<Bullet[]>;
  /**
   * Combines duplicates, retires harmful bullets and prunes to the limits, now. `consolidate` first has the Curator
   * merge narrow lessons into rules, and keeps each that passes on all the runs that taught them.
   */
  refine(options?: {
    consolidate?: boolean | undefined;
  }): Promise<{ revision: number; changes: Revision['changes']; consolidations?: Consolidation[] }>;
  /** Answers runs without a change and with it, and does not make the change. A removal's counts are kept as the lesson's effect. */
  try(change: TryChange, options?: TryOptions): Promise<TryReport>;
  /** Oldest first. */
  history(options?: { after?: number; limit?: number }): Promise<Revision[]>;
  /** Appends a revision that brings back the text of an earlier one. Votes are kept. `seen` is the latest revision. */
  rollback(revision: number, decision?: Decision<number>): Promise<{ revision: number }>;
  /** Appends a revision that undoes one alone. It rejects with `stale-revision` if later changes stand on that one. */
  undo(revision: number, decision?: Pick<Decision, 'by'>): Promise<{ revision: number }>;
  /** Pairs that may contradict each other. Retire one, combine them, or `keep` both. */
  conflicts(options?: { includeBelow?: boolean | undefined }): Promise<Conflict[]>;
  /**
   * The learned changes that wait, oldest first. `includeBelow` adds those of the scopes below this one.
   * `isServed` keeps only users' own lessons, or only the rest. `userId` keeps that user's, in that user's words.
   */
  proposals(options?: {
    /** Keeps only this one, of exactly this scope. */
    id?: string | undefined;
    includeBelow?: boolean | undefined;
    includeRejected?: boolean | undefined;
    isServed?: boolean | undefined;
    userId?: string | undefined;
  }): Promise<Proposal[]>;
  /**
   * Applies one of this scope's proposals, once, with what `edit` gives in place of what was proposed. `details`
   * replaces all of a new lesson's details, so `{}` drops them. A rejected proposal needs its `seen`.
   */
  approve(
    id: string,
    edit?: Decision & {
      content?: string | undefined;
      section?: string | undefined;
      details?: Omit<LessonDetails, 'runId'> | undefined;
    },
  ): Promise<ApplyResult>;
  /** The same change is refused from then on, when it is taught again. */
  reject(id: string, decision?: Decision): Promise<void>;
  /** Offers a lesson as a run would teach it: it meets redaction, review and, unless it is `trusted`, `minSupport`. */
  propose(
    lesson: LessonDetails & {
      content: string;
      section?: string | undefined;
      userId?: string | undefined;
      trusted?: boolean | undefined;
    },
  ): Promise<ApplyResult & { proposed: Proposal[] }>;
  /**
   * Casts a vote from such a source. Each `userId` has one vote on a bullet, as do all callers without one together,
   * so take it from your session or key. `voter` is only a label.
   */
  vote(vote: {
    id: string;
    vote: 'helpful' | 'harmful';
    voter?: string | undefined;
    task?: string | undefined;
    note?: string | undefined;
    userId?: string | undefined;
  }): Promise<ApplyResult & { proposed: Proposal[] }>;
  /** The votes cast on a bullet in this scope, oldest first. */
  votes(id: string): Promise<Vote[]>;
  /** Moves a bullet up to a scope above this one, under a new id. */
  promote(id: string, scope: Scope): Promise<Bullet>;
  export(): Promise<ExportFile>;
  /** Takes an export file, parsed or as text. One that does not fit the limits is refused whole. */
  import(file: unknown): Promise<ApplyResult>;
}

/** A run that happened elsewhere. */
export interface RecordedRun {
  /** A run whose id the scope already has is not stored, paid for or counted again. */
  id?: string | undefined;
  input: string;
  output: unknown;
  history?: Message[] | undefined;
  instructions?: string | undefined;
  tools?: ToolDefinition[] | undefined;
  steps?: Step[] | undefined;
  /** May be left out where a step holds a tool error, or a `metric` or `judge` is set. */
  feedback?: Feedback | Feedback[] | undefined;
  scope?: Scope | undefined;
  userId?: string | undefined;
  conversationId?: string | undefined;
  /** The user's last message, which was not answered. */
  followUp?: string | undefined;
  /** When it happened, in ISO 8601. Once a user or a scope is forgotten, only a run that is dated later is taken. */
  createdAt?: string | undefined;
}

export interface LearnReport {
  /** Run ids, by what became of them. */
  learned: string[];
  skipped: string[];
  /** These are kept, and `errors` says why they failed. */
  failed: string[];
  /** Given to `learn` with an id that was already stored, and so left as they were. */
  known: string[];
  /** Given to `learn` but not stored, since `forget` has erased them, their user or their scope. */
  forgotten: string[];
  applied: Applied[];
  rejected: Rejected[];
  /** The changes that wait: new proposals, and those that were taught again. */
  proposed: Proposal[];
  errors: AceError[];
}

/** How many of each were erased. */
export interface ForgetReport {
  /** False if nothing was there to erase: the subject is mistaken, never had a run, or is forgotten already. */
  found: boolean;
  /** Runs that had expired are not counted, though what they taught is. */
  runs: number;
  bullets: number;
  /** Bullets that went back to an earlier text. */
  reverted: number;
  votes: number;
  proposals: number;
  /**
   * Each bullet that it concerned. `reworded` has other runs' words for the same lesson now. `kept` has a text of its
   * own, such as a person's, and only its history has changed.
   */
  changes: {
    scope: Scope;
    bulletId: string;
    change: 'erased' | 'reverted' | 'reworded' | 'restored' | 'retired' | 'kept';
    byPerson: boolean;
  }[];
}

export interface AceEvents {
  revision: Revision;
  rejected: Rejected & { scope: Scope; runIds: string[] };
  /** A change has begun to wait. */
  proposal: Proposal;
  /** `autoRollback` has seen a scope's scores fall since `revision`. It had nothing to undo if there is no `undoneIn`. */
  drop: NonNullable<Revision['drop']> & { scope: Scope; undoneIn: number | undefined };
  /** Without a listener, errors go to `console.warn`. */
  error: AceError;
}

export interface Ace {
  readonly name: string;
  /** For an app that records a run by hand. It never rejects, and waits for the store only as `deadlineMs` allows. */
  startRun<Context = undefined>(options: StartRunOptions<Context>): Promise<Run>;
  /**
   * Durable once it resolves. A scoped run needs its `scope` here. `known` is false while the scope has no such
   * run; the feedback is then kept until the run arrives.
   */
  feedback(runId: string, feedback: Feedback & { scope?: Scope | undefined }): Promise<{ known: boolean }>;
  /**
   * Takes back what one source has said of a run, and what that taught. It names the feedback as it was given: by
   * `scope`, `source` and `trusted`. Durable once it resolves. `withdrawn` is false if no such feedback stood.
   */
  withdrawFeedback(
    runId: string,
    options?: Pick<Feedback, 'source' | 'trusted'> & { scope?: Scope | undefined },
  ): Promise<{ withdrawn: boolean }>;
  /**
   * One scope's feedback with its outcomes: first what has no run, and then that of the newest runs. `includeBelow`
   * adds that of the scopes below. The default limit is 100.
   */
  listFeedback(options?: {
    scope?: Scope | undefined;
    includeBelow?: boolean | undefined;
    outcome?: FeedbackOutcome | undefined;
    limit?: number | undefined;
    offset?: number | undefined;
  }): Promise<ListedFeedback[]>;
  learn(runs: RecordedRun[]): Promise<LearnReport>;
  /**
   * Like `learn`, but resolves once the run is durable, and learns later. `known` says that its id was already stored,
   * and `forgotten` that `forget` keeps it out.
   */
  record(run: RecordedRun): Promise<{ runId: string; known: boolean; forgotten?: true }>;
  /** The default is 30 `days`, and the most 366. A score shows once learning has got to its run. */
  stats(options?: { scope?: Scope | undefined; days?: number | undefined }): Promise<Stats>;
  /**
   * Stores what is buffered and learns from every run that has a signal, now, but for those that another process
   * is at work on. It never rejects.
   */
  flush(): Promise<LearnReport>;
  /**
   * Erases runs and all that descends from them, for good. A scoped run needs its `scope`; beside `userId`, a scope
   * narrows the search to itself and those below. If it rejects, call it again.
   */
  forget(
    subject:
      | { runId: string; scope?: Scope | undefined }
      | { userId: string; scope?: Scope | undefined }
      | { scope: Scope },
  ): Promise<ForgetReport>;
  /** Stores what is buffered, learns if `learning` is `background`, and stops. It ends calls that hang. The store stays open. */
  close(): Promise<void>;
  /** Returns a function that removes the listener. */
  on<Event extends keyof AceEvents>(event: Event, listener: (payload: AceEvents[Event]) => unknown): () => void;
  /** For adapters: emits a failure that must not reach the app's call as an `error` event. */
  reportError(error: unknown): void;
  playbook(scope?: Scope): Playbook;
  /** Every scope's shared lessons, for review and for `sync`. It holds no votes, runs or users' own lessons. */
  exportAll(): Promise<SyncFile>;
  /** Adds, changes and retires lessons as the file says, in one revision for each scope. What has changed here, unseen by the file, is reported and kept. */
  sync(file: SyncFile, options?: SyncOptions): Promise<SyncReport>;
  /** For ACE's own functions, such as `train`. A wrapper has to pass it on, and nothing else may use it. */
  readonly '~internal': { beginCall<Context>(options: BeginCallOptions<Context>): Promise<Call> };
  readonly runs: {
    get(runId: string, options?: { scope?: Scope | undefined }): Promise<RunDetails | undefined>;
    /** Lists or searches one scope's runs, the last stored first. */
    list(options?: ListRunsOptions): Promise<ListedRun[]>;
    /**
     * Stores any number of whole conversations, groups their failures, and learns from a few of each group. The same
     * runs again change nothing, so an import that has stopped can be repeated.
     */
    import(runs: AsyncIterable<RecordedRun> | Iterable<RecordedRun>, options?: ImportOptions): Promise<ImportReport>;
    /** One scope's groups of failures, largest first. A live run is counted once learning has got to it. */
    failures(query?: FailureQuery): Promise<FailureGroup[]>;
    /** Puts a run whose learning has `failed` back in line. */
    retry(runId: string, options?: { scope?: Scope | undefined }): Promise<void>;
  };
}
