import type { Scope } from '../playbook/types.ts';
import { hasWords } from './speaker.ts';
import { appendStep, isToolError } from './steps.ts';
import type { Learning, Outcome, RunRecord, Step } from './types.ts';

/** A run lists only its latest sub-agents. */
export const maxChildren = 50;

/** A change to a run. It may be applied again after a lost race or a failed write, so it has to be idempotent. */
export type RunPatch = (run: RunRecord) => RunRecord;

export type RunStart = Pick<
  RunRecord,
  | 'input'
  | 'instructions'
  | 'tools'
  | 'history'
  | 'block'
  | 'ownLessons'
  | 'revision'
  | 'revisionsAbove'
  | 'serving'
  | 'holdout'
  | 'userId'
  | 'conversationId'
  | 'isUnscoped'
  | 'givenId'
  | 'parent'
  | 'replaces'
>;

const maxAliases = 200;

export function blankRun(scope: Scope, id: string): RunRecord {
  const now = new Date().toISOString();
  return {
    id,
    scope,
    version: 0,
    aliases: [],
    history: [],
    steps: [],
    feedback: [],
    learning: { status: 'none', signals: 0, reflectedSignals: 0, learnedSignals: 0, checks: [], attempts: 0 },
    createdAt: now,
    updatedAt: now,
  };
}

export const withLearning = (run: RunRecord, learning: Partial<Learning>): RunRecord => ({
  ...run,
  learning: { ...run.learning, ...learning },
});

export const nextVersion = (run: RunRecord): RunRecord => ({
  ...run,
  version: run.version + 1,
  updatedAt: new Date().toISOString(),
});

export const withSignal = (run: RunRecord): RunRecord => withLearning(run, { signals: run.learning.signals + 1 });

export const withAlias = (run: RunRecord, alias: string): RunRecord =>
  run.aliases.includes(alias) ? run : { ...run, aliases: [...run.aliases, alias].slice(-maxAliases) };

export function withStep(run: RunRecord, step: Step): RunRecord {
  const isNewError = isToolError(step) && !run.steps.some((known) => known.id === step.id && isToolError(known));
  const next = { ...run, steps: appendStep(run.steps, step), outcome: undefined };
  return isNewError ? withSignal(next) : next;
}

/** A step that the request brought along. Whichever run made it has had its signal. */
export const withCopiedStep = (run: RunRecord, step: Step): RunRecord =>
  run.steps.some(({ id }) => id === step.id) ? run : { ...run, steps: appendStep(run.steps, step) };

export function withEnd(run: RunRecord, outcome: Outcome, output: string | undefined, check?: 'judge'): RunRecord {
  const ended = { ...run, outcome, output: output ?? run.output };
  return check && (outcome === 'completed' || outcome === 'cut-off') ? withCheck(ended, check) : ended;
}

export const withCheck = (run: RunRecord, check: Learning['checks'][number]): RunRecord =>
  withLearning(run, { checks: [...new Set([...run.learning.checks, check])] });

export const withStatus = (
  run: RunRecord,
  status: Exclude<Learning['status'], 'pending'>,
  reason?: string,
): RunRecord => withLearning(run, { status, reason, readyAt: undefined, dueAt: undefined });

/** Why the way that the run ended leaves nothing to learn. Whoever stops an answer to correct it has seen enough. */
export function flawInOutcome({ outcome, feedback }: RunRecord): string | undefined {
  if (outcome === 'failed') return 'its outcome is "failed", which teaches nothing';
  return outcome === 'aborted' && !feedback.some(hasWords)
    ? 'it was stopped, which teaches nothing without a correction'
    : undefined;
}

/** Works out whether and when the run is to be learned from, after news of it. */
export function scheduled(run: RunRecord, { settleMs, idleMs }: { settleMs: number; idleMs: number }): RunRecord {
  const { signals, learnedSignals, checks, counted, isRetracted } = run.learning;
  if (run.input === undefined || (signals === learnedSignals && checks.length === 0)) return run;
  const flaw = flawInOutcome(run);
  const mayBeCorrected = run.outcome === 'aborted' && checks.includes('follow-up');
  if (flaw && !counted && !isRetracted && !mayBeCorrected) return withStatus(run, 'skipped', flaw);
  // A tool error in the middle of a loop must wait for the loop's end, which may never be reported.
  const isOpen = run.outcome === undefined || (run.outcome === 'waiting' && run.feedback.length === 0);
  const mayContinue = isOpen && !isRetracted;
  const readyAt = Date.now() + (mayContinue ? idleMs : 0);
  const dueAt = readyAt + (mayContinue ? 0 : settleMs);
  return withLearning(run, {
    status: 'pending',
    reason: undefined,
    attempts: 0,
    backoffUntil: undefined,
    failedAt: undefined,
    queuedAt: Date.now(),
    readyAt,
    dueAt,
  });
}
