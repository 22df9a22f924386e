import type { Playbook } from './ace-playbook.ts';
import type { SyncOptions, SyncReport } from './editing/sync-types.ts';
import type { AceError } from './errors.ts';
import type { FailureGroup, FailureQuery } from './failures/types.ts';
import type { SyncFile } from './formats/sync-file.ts';
import type { ImportOptions, ImportReport } from './importing/types.ts';
import type { ListedRun, ListRunsOptions } from './learning/find-runs/types.ts';
import type { Proposal, Rejected, Revision, Scope } from './playbook/types.ts';
import type { BeginCallOptions, Call } from './recording/types.ts';
import type { ForgetReport, LearnReport } from './reports.ts';
import type { RecordedRun } from './runs/recorded.ts';
import type { Feedback, FeedbackOutcome, ListedFeedback, Run, RunDetails, StartRunOptions } from './runs/types.ts';
import type { Stats } from './stats/types.ts';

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
