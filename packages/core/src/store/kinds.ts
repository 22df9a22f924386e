import type { Policy } from '../options.ts';
import type { ProposalRecord, Teaching, Wording } from '../playbook/types.ts';
import type { FeedbackRecord } from '../runs/types.ts';
import type { FailureKinds } from './failure-kinds.ts';

/** Every kind of document that core stores, with its value. The names are stored, so they never change. */
export interface Kinds extends FailureKinds {
  proposal: StoredProposal;
  /** A proposal that is sent to the users who taught it. */
  'own-lesson': StoredProposal;
  /** By the key of a user or a word, and then the own lesson's place. */
  'lesson-key': LessonKey;
  'own-news': OwnNews;
  /** By bullet id. */
  wordings: Wording[];
  /** By the digest of the id or alias that it came under. */
  'early-feedback': EarlyFeedback;
  /** By run id. */
  trace: Trace;
  /** By the key of a subject, and then the run's id. */
  link: Lead;
  /** In the root, by its digest: the name of a playbook in which this one's tools have made runs. */
  callee: string;
  /** By time, in the root. */
  forgotten: Notice;
  /** In the root, by the start of a hash: for the rest of each hash, when what it stands for was forgotten. */
  tombstones: Record<string, number>;
  /** In the root: the time of the latest notice (`forgotten`) and tombstone (`tombstones`), the latest sweep (`retention`) and the first run of a tenant (`scoped`), of a user (`users`) and perhaps of a user (`strays`). */
  head: number;
  /** By date, and then shard. */
  day: Counts;
  /** By the share that is held out and the arm, and then shard. */
  arms: Counts;
  unit: Unit;
  watch: Watch;
  /** By number: the scores of one or more of the scopes just below, with those below them. */
  'watch-group': Scores;
  /** By the digest of a synced file's name. For each lesson, by a hash of its id: the last revision at which it was as in the file, and a hash of what the file calls it. */
  synced: Record<string, { revision: number; alias?: string }>;
  /** One, in the root. */
  policy: StoredPolicy;
}

export interface StoredPolicy {
  policy: Partial<Policy>;
  changedAt: number;
}

/** Release 0.1.0 stored `supporters` in place of `teachings`. `keys` are the ids of the documents that lead to it. */
export type StoredProposal = Omit<ProposalRecord, 'teachings'> & {
  teachings?: Teaching[];
  supporters?: string[];
  keys?: string[];
};

/** Under a user's key, it has that user's wording. */
export interface LessonKey {
  id: string;
  content?: string;
  createdAt?: string;
}

/** Whose own lessons have changed, in which versions of the scope's playbook. It is complete after `since`. */
export interface OwnNews {
  since: number;
  changes: { tag: string; version: number }[];
}

/** Feedback that waits for its run to be stored. */
export interface EarlyFeedback {
  runId: string;
  feedback: FeedbackRecord[];
  withdrawnFeedback?: FeedbackRecord[] | undefined;
}

/** What a run added to a playbook beyond what the history shows. Unlike the run, it does not expire. */
export interface Trace {
  proposalIds: string[];
  /** The ids of the leads to it. */
  linkIds: string[];
}

/** Leads `forget` from a user, a scope or another run to a run that was learned from. */
export interface Lead {
  runId: string;
  isReply: boolean;
  /** The run is another's, and stays. Only its lesson goes, which has words from one of the subject's. */
  isBorrower?: boolean;
}

/** A notice holds hashes only: of a subject, or of the lines that must not be stored in a block again. */
export interface Notice {
  at: number;
  subject?: string;
  /** Even an id holds a word of its bullet's section. */
  bullets?: number[];
  lines?: number[];
}

/** Sums by name. One shard may go below zero, as a score need not be replaced in the shard that took it. */
export type Counts = Record<string, number>;

/** The scores of runs that are not independent, such as a conversation's. They are tallied once, as their mean. */
export interface Unit {
  runs: number;
  sum: number;
  /** The revision that the first of them was shown. */
  revision: number | undefined;
  revisionsAbove?: number[] | undefined;
  /** The day that it counts in, where it is counted by day. */
  date?: string;
  createdAt: number;
  updatedAt: number;
}

/** Some runs' scores, by the revision that they were shown of the scope that keeps them. */
export interface Scores {
  tallies: RevisionTally[];
  /** The same scores by the revision of each scope above it, from the root down. */
  above?: RevisionTally[][];
  /** For `minSupport`: the latest users to report a failure, by a tag too short to tell who they are. */
  failures: { tag: string; revision: number }[];
  /** They count only until a rollback changes this. */
  epoch?: number;
}

/** What `autoRollback` knows of one scope, with the scores of that scope's own runs. */
export interface Watch extends Scores {
  /** The scores of earlier revisions were cleared by a rollback, and stay out. */
  since: number;
  /** In the root: whether a scored run has had a user. */
  hasUsers?: boolean;
  /** Short tags of the first scopes below, which each have a group to themselves until more come. */
  tenants?: string[];
  /** The last good revision of a drop that has been announced, but may be the doing of a scope above. */
  toldOf?: number | undefined;
  /** The latest automatic rollbacks. */
  rollbacks: { revision: number; at: number }[];
}

/**
 * Independent scores from 0 to 1. Runs of one conversation are not independent, so a conversation counts once, with
 * the mean of its scores.
 */
export interface Tally {
  count: number;
  sum: number;
  sumOfSquares: number;
}

/** The scores of runs that were shown any revision from `firstRevision` to `revision`. */
export interface RevisionTally extends Tally {
  firstRevision: number;
  revision: number;
}
