import type { Scope } from '../playbook/types.ts';
import type { RunRecord } from '../runs/types.ts';
import { type Documents, type Stored, withValue } from '../store/documents.ts';
import type { Tally, Unit } from '../store/kinds.ts';
import { emptyTally, subtractTallies, tallyOf } from './tally.ts';

/** Far more than clocks differ by, and far less than a unit is kept for. */
const clockSkewMs = 3_600_000;

/** What ties a run to others, if anything does. */
export function unitOf({ id, userId, conversationId }: Pick<RunRecord, 'id' | 'userId' | 'conversationId'>): string[] {
  if (conversationId !== undefined) return ['conversation', conversationId];
  return userId === undefined ? ['run', id] : ['user', userId];
}

export const tallyOfUnit = ({ runs, sum }: Unit): Tally => (runs === 0 ? emptyTally : tallyOf(sum / runs));

/**
 * Puts the run's score, or none, into its unit, in place of the one that it had, and gives the change to the unit's tally. It
 * gives nothing if the earlier score went into a unit that has since expired: that score then stands.
 */
export async function scoreUnit(
  documents: Documents,
  { scope, id }: { scope: Scope; id: string },
  { learning: { counted }, revision, revisionsAbove }: RunRecord,
  score: number | undefined,
): Promise<{ document: Stored<Unit>; before: Unit; change: Tally } | undefined> {
  const now = Date.now();
  const empty: Unit = { runs: 0, sum: 0, revision, revisionsAbove, createdAt: now, updatedAt: now };
  const stored = await documents.readOr({ scope, kind: 'unit', id }, empty);
  const { runs, sum, createdAt } = stored.value;
  if (counted && (runs === 0 || createdAt > counted.at + clockSkewMs)) return undefined;
  const unit = {
    ...stored.value,
    runs: runs + Number(score !== undefined) - Number(!!counted),
    sum: sum + (score ?? 0) - (counted?.score ?? 0),
    updatedAt: now,
  };
  const change = subtractTallies(tallyOfUnit(unit), tallyOfUnit(stored.value));
  return { document: withValue(stored, unit), before: stored.value, change };
}
