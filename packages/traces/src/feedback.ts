import type { Feedback } from '@ace/core';
import { lacksAnswer, parseFeedback } from '@ace/core/adapter';
import type { Conversation, Score } from './conversation.ts';
import { asText, invalid, isBlank, keyOf, quoted } from './fields.ts';
import type { Survey } from './survey.ts';
import type { Scale, TraceOptions } from './types.ts';

const maxComment = 8000;

const labelOf = (value: unknown): string => asText(value).trim().toLowerCase();

/** A database writes a boolean as a number, and a spreadsheet a number as text. */
function numberOf(value: unknown): number | undefined {
  const label = labelOf(value);
  if (label === 'true' || label === 'false') return Number(label === 'true');
  return /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/.test(label) ? Number(label) : undefined;
}

export function assertScale(name: string, scale: Scale): void {
  const steps = Array.isArray(scale) ? scale.map((step) => numberOf(step) ?? labelOf(step)) : [];
  if (steps.length < 2 || new Set(steps).size < steps.length || steps.includes(''))
    throw invalid(`The scale of ${quoted(name)} needs a worst and a best value, which differ.`);
}

/** From 0 for the worst to 1 for the best. */
function placeOn(scale: Scale, { name, value }: Score): number {
  const [worst, best, number] = [scale[0], scale[1], value].map(numberOf);
  const share =
    scale.length === 2 && worst !== undefined && best !== undefined
      ? ((number ?? Number.NaN) - worst) / (best - worst)
      : scale.map(labelOf).indexOf(labelOf(value)) / (scale.length - 1);
  if (share >= 0 && share <= 1) return Math.abs(share);
  throw invalid(`its score ${quoted(name)} is ${asText(value).slice(0, 40)}, which is outside ${scale.join('..')}`);
}

function feedbackOfScore(score: Score, { scores = {} }: TraceOptions, survey: Survey): Feedback | [] {
  const { name, value, comment, expected, isJudged } = score;
  const [, scale] = Object.entries(scores).find(([each]) => keyOf(each) === keyOf(name)) ?? [];
  // An evaluator that failed leaves its error as the comment, which is no correction.
  if (!survey.score(name, value, !!scale) || (isJudged && isBlank(value))) return [];
  return {
    // Core takes the comment of a source that starts with `judge` for no person's remark.
    source: `${isJudged ? 'judge:' : ''}${name}`,
    score: scale && !isBlank(value) ? placeOn(scale, score) : undefined,
    comment: comment?.slice(0, maxComment).toWellFormed(),
    expected,
  };
}

const saysAnything = ({ score, comment, expected }: Feedback): boolean =>
  score !== undefined ||
  expected !== undefined ||
  (typeof comment === 'string' ? comment.trim() !== '' : comment !== undefined);

/**
 * A comment by itself is a correction, so "Perfect!" has to stay with the stars that it came with. So does an expected
 * answer, which the score may accept in other words. One that the output plainly lacks stays apart, or any passing
 * score would hide that.
 */
function withRemarksJoined(items: Feedback[], output: string): Feedback[] {
  const [lowest] = items
    .filter(({ score }) => score !== undefined)
    .toSorted((a, b) => Number(a.score) - Number(b.score));
  const loose = items.filter(({ source, score }) => source === undefined && score === undefined);
  if (!lowest || loose.length === 0) return items;
  const parts = [lowest, ...loose];
  const comment = parts.flatMap((part) => part.comment ?? []).join('\n') || undefined;
  const expected = parts.find((part) => part.expected !== undefined)?.expected;
  const isApart = expected !== undefined && lacksAnswer(output, asText(expected));
  const joined = { ...lowest, comment, expected: isApart ? undefined : expected };
  const rest = items.flatMap((item) => (item === lowest ? joined : loose.includes(item) ? [] : item));
  return isApart ? [...rest, { expected }] : rest;
}

/** One item for each source, with every score from 0 to 1. */
export function feedbackOf(
  { scores, feedback = [] }: Conversation,
  output: string,
  options: TraceOptions,
  survey: Survey,
): Feedback[] {
  const own = feedback.map((item) => {
    if (item.score === undefined) return item;
    survey.score('feedback.score', item.score, true);
    return { ...item, score: numberOf(item.score) ?? item.score };
  });
  const items = [...own, ...scores.flatMap((score) => feedbackOfScore(score, options, survey))];
  const counts = new Map<string, number>();
  return withRemarksJoined(items.filter(saysAnything), output).map((item) => {
    // The fields of one source merge, so a second rater needs a name of their own.
    const source = item.source ?? 'user';
    const count = (counts.get(source) ?? 0) + 1;
    counts.set(source, count);
    const whole = {
      ...item,
      source: count > 1 ? `${source} ${count}` : source,
      ...(options.trusted && { trusted: true }),
    };
    parseFeedback(whole);
    return whole;
  });
}
