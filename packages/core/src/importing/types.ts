import type { AceError } from '../errors.ts';
import type { FailureGroup } from '../failures/types.ts';
import type { Applied, Proposal, Rejected, Scope } from '../playbook/types.ts';

/**
 * `known`: imported before, with the same feedback. `forgotten`: kept out by `forget`. `unscored`: stored, with no
 * feedback and no tool error. `skipped`: stored and counted, but not learned from. `chosen`: to be learned from, which
 * is final only in a dry run, or where this process has no model. `failed`: kept, and tried again by the next import.
 */
export type ImportStatus = 'known' | 'forgotten' | 'unscored' | 'skipped' | 'chosen' | 'learned' | 'failed';

/**
 * Each run is told of once while `reading`, and each that was `chosen` once more while `learning`. A skipped run may be
 * `chosen` after all. That is told while `learning`, with the `reason` for which it had been skipped.
 */
export interface ImportProgress {
  stage: 'reading' | 'learning';
  done: number;
  /** Unknown while reading. */
  total: number | undefined;
  /** `index` is its place among the given runs, from 0. */
  run: { index: number; id: string; scope: Scope; status: ImportStatus; reason?: string | undefined };
}

export interface ImportOptions {
  /** Stores nothing and calls no model, and reports what an import would do. */
  dryRun?: boolean | undefined;
  /** Makes it reject with the signal's reason. The same import then goes on from there. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: ImportProgress) => void) | undefined;
}

export interface ImportReport {
  /** How many runs were read, and how many of them ended in each status. */
  runs: Record<'read' | ImportStatus, number>;
  /** The 100 largest that these runs are in, each with those of its runs that this import chose to learn from. */
  groups: (FailureGroup & { chosen: string[] })[];
  cost: {
    /** The model calls that were made, trials included. In a dry run it is an estimate. */
    calls: number;
    /** An estimate of their tokens. */
    tokens: number;
    /** About how many it would take to learn from each run, as `learn` does, if the others taught nothing new. */
    callsForEachRun: number;
  };
  applied: Applied[];
  rejected: Rejected[];
  /** The changes that wait. */
  proposed: Proposal[];
  errors: AceError[];
}
