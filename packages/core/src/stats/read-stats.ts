import * as z from 'zod/mini';
import type { DayStats, Stats } from '../ace.ts';
import type { Engine } from '../engine/engine.ts';
import { scopeSchema } from '../playbook/scope.ts';
import { dateOf, dayMs } from '../timers.ts';
import { validate } from '../validate.ts';
import { readCounts } from './counters.ts';
import { holdoutStats } from './holdout.ts';
import { sizeByDate } from './sizes.ts';
import { tokensIn, usageIn } from './spending.ts';

export const maxDays = 366;

const querySchema = z.strictObject({
  scope: z._default(scopeSchema, []),
  days: z._default(z.int().check(z.minimum(1), z.maximum(maxDays)), 30),
});

export async function readStats(engine: Engine, query: unknown = {}): Promise<Stats> {
  const { store, settings, cache } = engine;
  const { scope, days } = validate(querySchema, query, 'The query');
  const now = Date.now();
  const today = dateOf(now);
  const dates = Array.from({ length: days }, (_, index) => dateOf(now - (days - 1 - index) * dayMs));
  const countRuns = (status: 'pending' | 'failed'): Promise<number> =>
    store.countRuns(settings.name, { scope, includeBelow: true, status });

  const { state } = await cache.fresh(scope);
  const { revision } = state;
  const [sizeOn, counts, pending, failed, holdout] = await Promise.all([
    sizeByDate(engine, state, dates[0] as string),
    readCounts(engine, scope, 'day', dates[0] as string, today),
    countRuns('pending'),
    countRuns('failed'),
    settings.holdout > 0 && holdoutStats(engine, scope),
  ]);
  const dayOf = (date: string): DayStats => {
    const { scoredRuns = 0, scoreSum = 0 } = counts.get(date) ?? {};
    const meanScore = scoredRuns > 0 ? scoreSum / scoredRuns : undefined;
    return { date, scoredRuns, meanScore, usage: usageIn(counts.get(date)), playbook: sizeOn(date) };
  };
  return {
    ...(holdout && { holdout }),
    days: dates.map(dayOf),
    budget: { used: tokensIn(counts.get(today)), limit: scope.length === 0 ? settings.dailyTokenBudget : undefined },
    runs: { pending, failed },
    playbook: {
      revision,
      ...sizeOn(today),
      maxBullets: settings.maxBullets === Number.MAX_SAFE_INTEGER ? undefined : settings.maxBullets,
      maxPlaybookTokens: settings.maxPlaybookTokens,
    },
  };
}
