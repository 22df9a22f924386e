import type { Scope } from '../../playbook/types.ts';
import { added, readCounts } from '../../stats/counters.ts';
import { holdoutStats } from '../../stats/holdout.ts';
import { wilsonInterval } from '../../stats/intervals.ts';
import { tokensIn } from '../../stats/spending.ts';
import type { Documents } from '../../store/documents.ts';
import { dateOf, dayMs } from '../../timers.ts';
import type { Tenant } from './types.ts';

/** With fewer, an interval can span more than half the scale. */
const minConversations = 10;

export async function resultsOf(
  documents: Documents,
  scope: Scope,
  { days, holdout }: { days: number; holdout: number },
): Promise<Omit<Tenant, 'lessons'>> {
  const now = Date.now();
  const byDate = await readCounts(documents, scope, 'day', dateOf(now - (days - 1) * dayMs), dateOf(now));
  const counts = [...byDate.values()].reduce(added, {});
  const { scoredRuns = 0, scoreSum = 0, conversations = 0, conversationScoreSum = 0 } = counts;
  // Release 0.1.0 counted runs alone.
  const [sum, count] = conversations > 0 ? [conversationScoreSum, conversations] : [scoreSum, scoredRuns];
  // Scores that are added and taken away leave rounding errors.
  const meanScore = count > 0 ? Math.min(1, Math.max(0, sum / count)) : undefined;
  return {
    scope,
    scoredRuns,
    conversations,
    meanScore,
    interval: conversations >= minConversations ? wilsonInterval(meanScore as number, conversations) : undefined,
    holdout: holdout > 0 ? await holdoutStats(documents, scope, holdout) : undefined,
    learningTokens: tokensIn(counts),
    blockTokens: counts['block.input'] ?? 0,
  };
}
