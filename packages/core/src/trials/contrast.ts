import { profileOf } from '../playbook/compare.ts';
import { coverage } from '../review/likeness.ts';
import type { PromptInputs } from '../roles/prompts/types.ts';
import { hasSucceeded } from '../runs/feedback.ts';
import { heardOf, speakerOf } from '../runs/speaker.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Settings } from '../settings.ts';
import type { Tenancy } from '../store/tenancy.ts';
import type { KnownRuns } from './known-runs.ts';
import { hasSameInput, type KnownRun, outdates, standardOf } from './standard.ts';

export interface ContrastParts {
  tenancy: Tenancy;
  settings: Pick<Settings, 'passScore' | 'minSupport'>;
}

export type Contrast = Pick<PromptInputs['reflector'], 'success' | 'failedLessons'> & { shownRunIds: string[] };

/** The share of their telling words that two near tasks have in common. */
const minLikeness = 0.4;
const maxFailedLessons = 3;

const isOwnerUnclear = (run: RunRecord): boolean =>
  !!(run.mayHaveUser || run.mayBelongTo || run.parent || run.followUpFrom);

/** A lesson may quote whatever its Reflector saw. So it sees only runs that are the same user's, or nobody's. */
export async function mayBeShownWith(
  { tenancy, settings }: ContrastParts,
  run: RunRecord,
): Promise<(other: RunRecord) => boolean> {
  const { isTrusted, userIds } = speakerOf(run);
  const isPrivate =
    userIds.length > 0
      ? isTrusted || userIds.length > 1 || settings.minSupport === 1
      : (settings.minSupport ?? 1) > 1 || (await tenancy.hasUsers());
  if (isPrivate || isOwnerUnclear(run)) return () => false;
  const hasTenants = await tenancy.hasScopedRuns();
  return (other) =>
    speakerOf(other).userIds.join() === userIds.join() && !isOwnerUnclear(other) && !(other.isUnscoped && hasTenants);
}

/** What other runs can tell about a failure: a success on the same task or a near one, and the lessons that failed. */
export async function contrastFor(parts: ContrastParts, known: KnownRuns, run: RunRecord): Promise<Contrast> {
  const { passScore } = parts.settings;
  const [mayBeShown, standard] = [await mayBeShownWith(parts, run), standardOf(run, passScore)];
  const isSuccess = (other: RunRecord): boolean => hasSucceeded({ ...other, feedback: heardOf(other) }, passScore);
  const failedIn = ({ trials = [] }: RunRecord): string[] =>
    trials.flatMap(({ verdict, content }) => (verdict === 'failed' ? content : []));
  const profile = profileOf((run.input ?? '').slice(0, 1000));
  const isNear = ({ input = '' }: RunRecord): boolean => {
    const other = profileOf(input.slice(0, 1000));
    return Math.min(coverage(profile, other), coverage(other, profile)) >= minLikeness;
  };
  const keep = ({ run: other }: KnownRun): boolean =>
    other.id !== run.id && (isSuccess(other) || failedIn(other).length > 0) && mayBeShown(other);
  const near = (mayBeShown(run) ? await known.near(run.input ?? '', keep) : []).filter(
    ({ run: other }) => hasSameInput(run, other) || isNear(other),
  );

  // A correction may be news, which an older success knew nothing of.
  const isCurrent = (other: KnownRun): boolean =>
    standard?.kind !== 'correction' || !speakerOf(run).isTrusted || !outdates({ run, standard }, other);
  const successes = near.filter((other) => isSuccess(other.run) && isCurrent(other)).map((other) => other.run);
  const best = successes.find((other) => hasSameInput(run, other)) ?? successes[0];
  const failures = near.map((other) => other.run).filter((other) => failedIn(other).length > 0);
  const shown: RunRecord[] = [];
  for (const other of new Set([...(best ? [best] : []), ...failures.slice(0, maxFailedLessons)])) {
    if (await known.read(other.id)) shown.push(other);
  }
  return {
    success: best && shown.includes(best) ? { run: best, isSameTask: hasSameInput(run, best) } : undefined,
    failedLessons: [...new Set([run, ...shown].flatMap(failedIn))].slice(0, maxFailedLessons),
    shownRunIds: shown.map(({ id }) => id),
  };
}
