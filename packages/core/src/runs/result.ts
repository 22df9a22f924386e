export const resultKinds = [
  'none',
  'pending',
  'learned',
  'waiting',
  'refused',
  'no-lesson',
  'skipped',
  'failed',
] as const;

/** A lesson that a run taught, or the proposal as which that waits. */
export interface TaughtLesson {
  id: string;
  kind: 'lesson' | 'proposal';
  /** Where it stands now. `own` is a proposal that is sent to the run's user meanwhile. */
  state: 'live' | 'retired' | 'erased' | 'own' | 'waiting' | 'rejected';
  /** Absent once it is erased, or retired in a scope above the run's. */
  content?: string | undefined;
}

/** What has come of a run. */
export interface RunResult {
  /**
   * `none`: it has had no signal. `learned`: its lesson went into the playbook, or is its user's own. `waiting`: for
   * review or support. `refused`: a lesson was drawn, but not kept. `no-lesson`: it was studied, and none was drawn.
   */
  kind: (typeof resultKinds)[number];
  reason: string;
  lessons: TaughtLesson[];
}

/** The part of a `RunRecord` that bears on its result. */
interface Studied {
  learning: {
    status: 'none' | 'pending' | 'learned' | 'skipped' | 'failed';
    taught?: { bulletIds: string[]; proposalIds: string[]; refusals: string[] } | undefined;
  };
  reflection?: { keyInsight: string } | undefined;
}

/** Every kind of result that the stored run may read as, since a decision on its proposal does not write to it. */
export function possibleResults({ learning: { status, taught }, reflection }: Studied): RunResult['kind'][] {
  if (status !== 'learned') return [status];
  if (taught?.bulletIds.length) return ['learned'];
  // Release 0.1.0 did not note what a run taught.
  if (taught ? taught.proposalIds.length > 0 : reflection?.keyInsight) return ['learned', 'waiting', 'refused'];
  return [taught?.refusals.length || reflection?.keyInsight ? 'refused' : 'no-lesson'];
}
