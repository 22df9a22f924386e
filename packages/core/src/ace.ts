import type { AceError } from './errors.ts';
import type { ExportFile } from './formats/export-file.ts';
import type {
  Applied,
  Bullet,
  Conflict,
  Operation,
  Proposal,
  Rejected,
  Revision,
  Scope,
  Vote,
} from './playbook/types.ts';
import type { Feedback, Learning, Message, Run, RunRecord, StartRunOptions, Step } from './runs/types.ts';

export interface ApplyResult {
  /** The scope's revision afterwards. Votes alone do not raise it. */
  revision: number;
  applied: Applied[];
  rejected: Rejected[];
}

/** One scope's playbook. */
export interface Playbook {
  /** This scope's own active bullets, in order of arrival. */
  get(options?: { includeRetired?: boolean }): Promise<{ revision: number; bullets: Bullet[] }>;
  /** Operations fail one by one; those that pass become one revision. */
  apply(operations: Operation[]): Promise<ApplyResult>;
  /** The whole block for this scope, inherited bullets first. */
  render(): Promise<string>;
  /** The active bullets of this scope and those above it, the most relevant first. The default limit is 10. */
  search(query: string, options?: { limit?: number; minEffectiveness?: number }): Promise<Bullet[]>;
  /** Combines duplicates, retires harmful bullets and prunes to the limits, now. */
  refine(): Promise<{ revision: number; changes: Revision['changes'] }>;
  /** Oldest first. */
  history(options?: { after?: number; limit?: number }): Promise<Revision[]>;
  /** Appends a revision that brings back the text of an earlier one. Votes are kept. */
  rollback(revision: number): Promise<{ revision: number }>;
  /** Pairs that may contradict each other. Retire one, combine them, or `keep` both. */
  conflicts(): Promise<Conflict[]>;
  /** The learned changes that wait, oldest first. `includeBelow` adds those of the scopes below this one. */
  proposals(options?: { includeBelow?: boolean; includeRejected?: boolean }): Promise<Proposal[]>;
  /** Applies one of this scope's proposals, once, with `content` in place of its text if that is given. */
  approve(id: string, edit?: { content?: string | undefined }): Promise<ApplyResult>;
  /** The same change is refused from then on, when it is taught again. */
  reject(id: string): Promise<void>;
  /** Offers a lesson from a source that is trusted no more than a run: it meets redaction, review and `minSupport`. */
  propose(lesson: {
    content: string;
    section?: string | undefined;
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
  input: string;
  output: unknown;
  history?: Message[] | undefined;
  instructions?: string | undefined;
  steps?: Step[] | undefined;
  /** May be left out where a step holds a tool error, or a `metric` or `judge` is set. */
  feedback?: Feedback | Feedback[] | undefined;
  scope?: Scope | undefined;
  userId?: string | undefined;
}

export interface LearnReport {
  /** Run ids, by what became of them. */
  learned: string[];
  skipped: string[];
  /** These are kept, and `errors` says why they failed. */
  failed: string[];
  applied: Applied[];
  rejected: Rejected[];
  /** The changes that wait: new proposals, and those that were taught again. */
  proposed: Proposal[];
  errors: AceError[];
}

/** How many of each were erased. */
export interface ForgetReport {
  /** Runs that had expired are not counted, though what they taught is. */
  runs: number;
  bullets: number;
  /** Bullets that went back to an earlier text. */
  reverted: number;
  votes: number;
  proposals: number;
}

export interface AceEvents {
  revision: Revision;
  rejected: Rejected & { scope: Scope; runIds: string[] };
  /** A change has begun to wait. */
  proposal: Proposal;
  /** Without a listener, errors go to `console.warn`. */
  error: AceError;
}

export interface Ace {
  readonly name: string;
  /** All that an adapter needs. It never rejects, and waits for the store no longer than `deadlineMs`. */
  startRun<Context = undefined>(options: StartRunOptions<Context>): Promise<Run>;
  /**
   * Durable once it resolves. A scoped run needs its `scope` here. `known` is false while the scope has no such
   * run; the feedback is then kept until the run arrives.
   */
  feedback(runId: string, feedback: Feedback & { scope?: Scope | undefined }): Promise<{ known: boolean }>;
  learn(runs: RecordedRun[]): Promise<LearnReport>;
  /**
   * Stores what is buffered and learns from every run that has a signal, now, but for those that another process
   * took up in the last 30 seconds. It never rejects.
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
  /** Flushes and stops. The store stays open for whoever else uses it. */
  close(): Promise<void>;
  /** Returns a function that removes the listener. */
  on<Event extends keyof AceEvents>(event: Event, listener: (payload: AceEvents[Event]) => unknown): () => void;
  /** For adapters: emits a failure that must not reach the app's call as an `error` event. */
  reportError(error: unknown): void;
  playbook(scope?: Scope): Playbook;
  readonly runs: {
    get(runId: string, options?: { scope?: Scope | undefined }): Promise<RunRecord | undefined>;
    /** One scope's runs, newest first. The default limit is 100. */
    list(options?: { scope?: Scope | undefined; status?: Learning['status']; limit?: number }): Promise<RunRecord[]>;
    /** Puts a run whose learning has `failed` back in line. */
    retry(runId: string, options?: { scope?: Scope | undefined }): Promise<void>;
  };
}
