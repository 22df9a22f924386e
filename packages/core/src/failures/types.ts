import type { Scope } from '../playbook/types.ts';

/** The runs of one scope that failed for one cause. */
export interface FailureGroup {
  id: string;
  scope: Scope;
  kind: 'tool-error' | 'correction' | 'low-score';
  /** One line, drawn from its first example. It may be a user's text. */
  title: string;
  /** Of runs. One run may be in several groups. */
  count: number;
  /** As `count`, but an error that a run met three times counts three times. */
  occurrences: number;
  /** The latest 366 UTC days on which it happened, oldest first. A run without a date counts on the day of its import. */
  days: { date: string; count: number }[];
  /** Up to three, newest first. There are none once its runs have expired. */
  examples: FailureExample[];
  lessons: FailureLesson[];
  /** The runs that began after the first of its live lessons went live. Absent if there are none. */
  cameBack?: { count: number; lastAt: string } | undefined;
}

export interface FailureExample {
  runId: string;
  createdAt: string;
  /** The start of the request. */
  input: string;
  /** The start of the error, of the correction, or of the answer that scored low. */
  text: string;
}

export interface FailureLesson {
  /** A bullet's if it is `live` or `retired`, and otherwise a proposal's. */
  id: string;
  /** An `own` lesson is sent only to the users who taught it. */
  status: 'live' | 'own' | 'waiting' | 'retired';
  content: string;
  liveAt?: string | undefined;
}

export interface FailureQuery {
  scope?: Scope | undefined;
  includeBelow?: boolean | undefined;
  /** Keeps those that have happened within this many days. */
  days?: number | undefined;
  /** The default is 50. */
  limit?: number | undefined;
  offset?: number | undefined;
}
