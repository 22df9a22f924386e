import type { Scope } from '../../playbook/types.ts';
import type { Learning, RunDetails } from '../../runs/types.ts';

/** A run must pass every filter that is given. */
export interface ListRunsOptions {
  scope?: Scope | undefined;
  /** Adds the runs of the scopes below it. */
  includeBelow?: boolean | undefined;
  /**
   * Words that were all asked, answered or said in feedback, whatever their case and accents. A word of four letters
   * or more also finds those that begin with it. No character is an operator.
   */
  query?: string | undefined;
  /**
   * These two include their bound. A run's score is its feedback's mean, or 0 if it has only a comment or a correction.
   * Other runs are left out.
   */
  minScore?: number | undefined;
  maxScore?: number | undefined;
  /** When it happened. Each is an ISO time, or a whole day in UTC such as `2026-03-31`, and is included. */
  since?: string | undefined;
  until?: string | undefined;
  /** What came of learning from it. */
  result?: RunDetails['result']['kind'] | undefined;
  status?: Learning['status'] | undefined;
  userId?: string | undefined;
  /** 100 by default. */
  limit?: number | undefined;
  /** How many to skip, up to 10,000. */
  offset?: number | undefined;
}

/** An excerpt of a text in which `query` found something. `history` is an earlier turn. */
export interface RunMatch {
  source: 'input' | 'output' | 'feedback' | 'history';
  parts: { text: string; isMatch: boolean }[];
}

export interface ListedRun extends RunDetails {
  /** Only with a `query`. */
  matches?: RunMatch[] | undefined;
}
