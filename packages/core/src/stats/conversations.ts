import { digestOf } from '../digest.ts';
import type { Scope } from '../playbook/types.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Documents } from '../store/documents.ts';
import type { Counts, Unit } from '../store/kinds.ts';
import type { StoreDocument } from '../store/store.ts';
import { dateOf } from '../timers.ts';
import { scoreUnit, tallyOfUnit, unitOf } from './units.ts';

function countsOf(unit: Unit, sign: 1 | -1): Counts {
  const { count, sum } = tallyOfUnit(unit);
  return { conversations: sign * count, conversationScoreSum: sign * sum };
}

/**
 * Puts the score into its conversation, and gives what that adds to the scope's days. A conversation moves to the day of
 * its latest scored run, so that it counts once in any period that ends today.
 */
export async function countInConversation(
  documents: Documents,
  scope: Scope,
  run: RunRecord,
  score: number | undefined,
): Promise<{ document: StoreDocument; days: [date: string, Counts][] } | undefined> {
  const scored = await scoreUnit(documents, { scope, id: digestOf('day', ...unitOf(run)) }, run, score);
  if (!scored) return undefined;
  const { document, before } = scored;
  const runDate = dateOf(run.createdAt);
  const { date: earlier = runDate } = before;
  const date = [earlier, runDate].sort()[1] as string;
  return {
    document: { ...document, value: { ...document.value, date } },
    days: [
      [earlier, countsOf(before, -1)],
      [date, countsOf(document.value, 1)],
    ],
  };
}
