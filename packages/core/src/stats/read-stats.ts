import * as z from 'zod/mini';
import type { Policy } from '../options.ts';
import { scopeSchema } from '../playbook/scope.ts';
import type { Documents } from '../store/documents.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import type { Playbooks } from '../store/playbooks.ts';
import type { Runs } from '../store/runs.ts';
import { dateOf, dayMs } from '../timers.ts';
import { validate } from '../validate.ts';
import { readCounts } from './counters.ts';
import { holdoutStats } from './holdout.ts';
import { sizeByDate } from './sizes.ts';
import { tokensIn, usageIn } from './spending.ts';
import type { DayStats, Stats } from './types.ts';

export const maxDays = 366;

const querySchema = z.strictObject({
  scope: z._default(scopeSchema, []),
  days: z._default(z.int().check(z.minimum(1), z.maximum(maxDays)), 30),
});

interface Parts {
  cache: PlaybookCache;
  playbooks: Playbooks;
  runs: Runs;
  documents: Documents;
  readPolicy(): Promise<{ inForce: Policy }>;
}

export async function readStats(parts: Parts, query: unknown = {}): Promise<Stats> {
  const { cache, playbooks, runs, documents } = parts;
  const { scope, days } = validate(querySchema, query, 'The query');
  const now = Date.now();
  const today = dateOf(now);
  const dates = Array.from({ length: days }, (_, index) => dateOf(now - (days - 1 - index) * dayMs));
  const countRuns = (status: 'pending' | 'failed'): Promise<number> =>
    runs.count({ scope, includeBelow: true, status });

  const { state } = await cache.fresh(scope);
  const { revision } = state;
  const { inForce: policy } = await parts.readPolicy();
  const [sizeOn, counts, pending, failed, holdout] = await Promise.all([
    sizeByDate(playbooks, state, dates[0] as string),
    readCounts(documents, scope, 'day', dates[0] as string, today),
    countRuns('pending'),
    countRuns('failed'),
    policy.holdout > 0 && holdoutStats(documents, scope, policy.holdout),
  ]);
  const dayOf = (date: string): DayStats => {
    const { scoredRuns = 0, scoreSum = 0, ...day } = counts.get(date) ?? {};
    const { 'block.calls': calls = 0, 'block.input': inputTokens = 0, 'block.cached': cachedTokens = 0 } = day;
    const block = { calls, inputTokens, cachedTokens };
    const meanScore = scoredRuns > 0 ? scoreSum / scoredRuns : undefined;
    return { date, scoredRuns, meanScore, usage: usageIn(day), block, playbook: sizeOn(date) };
  };
  return {
    ...(holdout && { holdout }),
    days: dates.map(dayOf),
    budget: {
      used: tokensIn(counts.get(today)),
      limit: scope.length === 0 ? (policy.dailyTokenBudget ?? undefined) : undefined,
    },
    runs: { pending, failed },
    playbook: {
      revision,
      ...sizeOn(today),
      maxBullets: policy.maxBullets ?? undefined,
      maxPlaybookTokens: policy.maxPlaybookTokens ?? undefined,
    },
  };
}
