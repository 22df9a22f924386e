import * as z from 'zod/mini';
import { AceError } from '../../errors.ts';
import { isWithin, nameSchema, scopeOrRoot } from '../../playbook/scope.ts';
import type { Scope } from '../../playbook/types.ts';
import { hasSucceeded, scoreOf } from '../../runs/feedback.ts';
import { possibleResults, resultKinds } from '../../runs/result.ts';
import type { RunRecord } from '../../runs/types.ts';
import { dayMs } from '../../timers.ts';
import { validate } from '../../validate.ts';
import type { ListRunsOptions } from './types.ts';
import { type Phrase, phrasesOf } from './words.ts';

const score = z.optional(z.number().check(z.minimum(0), z.maximum(1)));
const time = z.optional(
  z.union([z.iso.date(), z.iso.datetime({ offset: true })], 'must be a day or a time, such as 2026-03-31T09:00:00Z'),
);
const schema = z.strictObject({
  includeBelow: z.optional(z.boolean()),
  query: z.optional(z.string().check(z.maxLength(500, 'must be at most 500 characters'))),
  minScore: score,
  maxScore: score,
  since: time,
  until: time,
  result: z.optional(z.enum(resultKinds)),
  status: z.optional(z.enum(['none', 'pending', 'learned', 'skipped', 'failed'])),
  userId: z.optional(nameSchema),
  limit: z._default(z.int().check(z.minimum(1)), 100),
  offset: z._default(z.int().check(z.minimum(0), z.maximum(10_000)), 0),
});

/** Both ends are included. */
export type Range = [low: number, high: number];

export interface Filter extends Pick<ListRunsOptions, 'includeBelow' | 'result' | 'status' | 'userId'> {
  scope: Scope;
  /** Empty if the query is only punctuation, which nothing matches. */
  phrases: Phrase[] | undefined;
  scores: Range | undefined;
  /** Epoch milliseconds. */
  times: Range | undefined;
}

function rangeOf(low: number | undefined, high: number | undefined, reversed: string): Range | undefined {
  if (low === undefined && high === undefined) return undefined;
  const range: Range = [low ?? Number.NEGATIVE_INFINITY, high ?? Number.POSITIVE_INFINITY];
  if (range[0] > range[1]) throw new AceError('invalid-input', `No run can match: ${reversed}.`);
  return range;
}

export function parseOptions({ scope, ...options }: ListRunsOptions): Filter & { limit: number; offset: number } {
  const { query, minScore, maxScore, since, until, ...rest } = validate(schema, options, 'The query');
  const last = until === undefined ? undefined : Date.parse(until) + (until.includes('T') ? 0 : dayMs - 1);
  return {
    ...rest,
    scope: scopeOrRoot(scope),
    phrases: query?.trim() ? phrasesOf(query) : undefined,
    scores: rangeOf(minScore, maxScore, 'the lowest score is above the highest'),
    times: rangeOf(since === undefined ? undefined : Date.parse(since), last, 'the period ends before it begins'),
  };
}

/** Rounded, since the mean of 0.1 and 0.2 is not quite 0.15. */
export function roundedScoreOf(run: RunRecord): number | undefined {
  const feedback = run.feedback.filter(({ isFromParent }) => !isFromParent);
  // Whoever looks for bad answers also wants those that were only corrected.
  const score = scoreOf(run) ?? (feedback.length > 0 && !hasSucceeded({ ...run, feedback }, 1) ? 0 : undefined);
  return score === undefined ? undefined : Math.round(score * 1e9) / 1e9;
}

const isIn = (range: Range | undefined, value: number | undefined): boolean =>
  !range || (value !== undefined && value >= range[0] && value <= range[1]);

/** The tests that cost next to nothing. The words and the actual result are still to be looked at. */
export function mayPass(
  run: RunRecord,
  { scope, includeBelow, status, userId, result, scores, times }: Filter,
): boolean {
  return (
    isWithin(run.scope, scope) &&
    (includeBelow || run.scope.length === scope.length) &&
    (!status || run.learning.status === status) &&
    (userId === undefined || run.userId === userId) &&
    (!result || possibleResults(run).includes(result)) &&
    isIn(scores, roundedScoreOf(run)) &&
    isIn(times, Date.parse(run.createdAt))
  );
}
