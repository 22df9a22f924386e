// A store's index knows only terms. Words, scopes, users, results, scores and days all become terms here, so that any
// mix of filters is one lookup. A run that passes a filter has its terms; not every run that has them passes.
import { scopeKey } from '../../playbook/scope.ts';
import { possibleResults } from '../../runs/result.ts';
import type { RunRecord } from '../../runs/types.ts';
import { dayMs } from '../../timers.ts';
import { type Filter, type Range, roundedScoreOf } from './filter.ts';
import { textsOf } from './match.ts';
import { minPrefixLength, type Word, wordsOf } from './words.ts';

const maxTermLength = 16;

/** Numbers in steps. A value has a term for its step, for its group of 8 steps, of 64, and so on. */
interface Scale {
  name: string;
  step: number;
  levels: number;
}
const scores: Scale = { name: 'score', step: 1 / 500, levels: 3 };
const days: Scale = { name: 'day', step: dayMs, levels: 5 };

const stepOf = ({ step, levels }: Scale, value: number): number =>
  Math.min(Math.max(Math.floor(value / step), 0), 8 ** levels - 1);
const groupTerm = ({ name }: Scale, level: number, step: number): string => `${name}:${level}:${step >> (3 * level)}`;

function termsOfValue(scale: Scale, value: number | undefined): string[] {
  if (value === undefined) return [];
  return Array.from({ length: scale.levels }, (_, level) => groupTerm(scale, level, stepOf(scale, value)));
}

/** The fewest groups that make up the range. */
function termsOfRange(scale: Scale, [low, high]: Range): string[] {
  const terms: string[] = [];
  for (let step = stepOf(scale, low), last = stepOf(scale, high); step <= last; ) {
    const fits = (size: number): boolean => step % size === 0 && step + size - 1 <= last;
    let level = scale.levels - 1;
    while (!fits(8 ** level)) level -= 1;
    terms.push(groupTerm(scale, level, step));
    step += 8 ** level;
  }
  return terms;
}

/** Single characters are too common to narrow a search, so their pairs are terms too. */
function termsOfWords(words: Word[]): string[] {
  const pairs = words.flatMap(({ kind, text }, index) => {
    const next = words[index + 1];
    return kind === 'character' && next?.kind === 'character' ? text + next.text : [];
  });
  return [...words.map(({ text }) => text.slice(0, maxTermLength)), ...pairs];
}

export function termsOfRun(run: RunRecord): string[] {
  const { id, scope, userId, learning, createdAt } = run;
  const terms = new Set([
    `scope:${scopeKey(scope)}`,
    ...scope.map((_, index) => `within:${scopeKey(scope.slice(0, index + 1))}`),
    ...(userId === undefined ? [] : [`user:${userId}`]),
    `status:${learning.status}`,
    ...possibleResults(run).flatMap((result) => [`result:${result}`, ...(result === 'waiting' ? [`waits:${id}`] : [])]),
    ...termsOfValue(scores, roundedScoreOf(run)),
    ...termsOfValue(days, Date.parse(createdAt)),
  ]);
  for (const searched of textsOf(run)) {
    const words = wordsOf(searched.text);
    for (const { text, kind } of words) {
      if (kind !== 'letters') continue;
      const longest = Math.min(text.length, maxTermLength);
      for (let length = minPrefixLength; length < longest; length += 1) terms.add(text.slice(0, length));
    }
    for (const term of termsOfWords(words)) terms.add(term);
  }
  return [...terms];
}

/** A run needs one term of each list. */
export function termsOfFilter(filter: Filter, waitingRunIds?: string[]): string[][] {
  const { scope, includeBelow, userId, status, result, phrases = [] } = filter;
  const required = [
    includeBelow ? scope.length > 0 && `within:${scopeKey(scope)}` : `scope:${scopeKey(scope)}`,
    userId !== undefined && `user:${userId}`,
    status && `status:${status}`,
    result && `result:${result}`,
    ...new Set(phrases.flatMap(termsOfWords)),
  ];
  return [
    ...required.flatMap((term) => (term ? [[term]] : [])),
    ...(waitingRunIds ? [waitingRunIds.map((id) => `waits:${id}`)] : []),
    ...(filter.scores ? [termsOfRange(scores, filter.scores)] : []),
    ...(filter.times ? [termsOfRange(days, filter.times)] : []),
  ];
}
