import { digestOf } from '../digest.ts';
import { pathTo } from '../playbook/scope.ts';
import type { Scope } from '../playbook/types.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Documents } from '../store/documents.ts';
import type { Tally } from '../store/kinds.ts';
import type { StoreDocument } from '../store/store.ts';
import { countIn, readCounts } from './counters.ts';
import { liftOf } from './lift.ts';
import { emptyTally, meanOf } from './tally.ts';
import type { HoldoutStats } from './types.ts';
import { scoreUnit, unitOf } from './units.ts';

const armOf = (share: number, isHeldOut: boolean): string => `${share}:${isHeldOut ? 'held-out' : 'playbook'}`;

/** Neither the scope nor the playbook's name is hashed, so that all the agents of one conversation are in one arm. */
export function assignArm(share: number, run: Parameters<typeof unitOf>[0]): RunRecord['holdout'] {
  if (share === 0) return undefined;
  const unit = digestOf('holdout', ...unitOf(run));
  return { share, unit, isHeldOut: Number.parseInt(unit.slice(0, 8), 16) / 2 ** 32 < share };
}

/** Each scope on the path has the unit for itself, as a conversation may span several of the scopes below. */
export async function countInArm(
  documents: Documents,
  run: RunRecord,
  score: number | undefined,
): Promise<StoreDocument[]> {
  if (!run.holdout) return [];
  const { share, unit, isHeldOut } = run.holdout;
  const changed = pathTo(run.scope).map(async (scope) => {
    const scored = await scoreUnit(documents, { scope, id: `${unit}/${share}` }, run, score);
    return scored
      ? [scored.document, await countIn(documents, scope, 'arms', armOf(share, isHeldOut), { ...scored.change })]
      : [];
  });
  return (await Promise.all(changed)).flat();
}

export async function holdoutStats(documents: Documents, scope: Scope, share: number): Promise<HoldoutStats> {
  const read = async (isHeldOut: boolean): Promise<Tally> => {
    const arm = armOf(share, isHeldOut);
    return { ...emptyTally, ...(await readCounts(documents, scope, 'arms', arm)).get(arm) };
  };
  const [withPlaybook, heldOut] = await Promise.all([read(false), read(true)]);
  const summaryOf = (tally: Tally): HoldoutStats['heldOut'] => ({
    count: tally.count,
    meanScore: tally.count > 0 ? meanOf(tally) : undefined,
  });
  return {
    share,
    withPlaybook: summaryOf(withPlaybook),
    heldOut: summaryOf(heldOut),
    ...liftOf(withPlaybook, heldOut),
  };
}
