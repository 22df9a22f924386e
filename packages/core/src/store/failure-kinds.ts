import type { Membership } from '../runs/marks.ts';

/** None of these holds text. What a person reads of a group comes from its runs, and so goes with them. */
export interface FailureKinds {
  /** One in each scope: what tells its groups apart. */
  'failure-index': (Signature & { groupId: string })[];
  failure: StoredGroup;
  /** By the digest of an imported run's id. Unlike the run, it does not expire. */
  receipt: Receipt;
  /** By the digest of a conversation's tool error: that of the id of the imported run in which it counts. */
  'first-failure': string;
}

/** A `remark` is a comment on an imported success. Those are grouped only so that few are learned from. */
export type CauseKind = 'tool-error' | 'correction' | 'low-score' | 'remark';

export interface Signature {
  /** A hash of what has to be equal. */
  exact: string;
  /** What has to be alike, by tags too short to tell which words they are. */
  words: number[];
  /** Those of them that name what it is about. */
  subject: number[];
}

export interface StoredGroup {
  kind: CauseKind;
  count: number;
  occurrences: number;
  /** By date: all its runs, and those of them that had no date of their own. */
  days: Record<string, number>;
  undated: Record<string, number>;
  /** Newest first. */
  latest: { runId: string; createdAt: string; isUndated?: boolean | undefined }[];
  /** The runs whose lessons are about it. */
  teacherIds: string[];
  chosen: Choice[];
}

/** A run that an import chose to learn from. */
export interface Choice {
  runId: string;
  /** `staff`, `app`, or a short tag of its user. */
  speaker: string;
  words: number[];
  at: number;
}

export interface Receipt {
  /** Hashes of the feedback that has come with it. */
  feedback: string[];
  /** Of the longest version of its conversation. */
  marks?: string | undefined;
  /** How it stands in the statistics and in the groups, for when new feedback comes after it has expired. */
  counted?: { score: number; at: number } | undefined;
  groups?: Membership[] | undefined;
  createdAt: string;
}
