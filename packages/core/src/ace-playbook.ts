import type { ExportFile } from './formats/types.ts';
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
