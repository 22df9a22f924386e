import type { Score } from '@ace/core';
import { parseLoosely } from '@ace/core/adapter';
import { textOf } from '../shared/text-of.ts';
import { acceptedAnswers, structureIn } from './expected-cells.ts';

// No comment here gives the expected answer away, as the Reflector reads it under --hide-expected too.

const folded = (value: unknown): string => textOf(value).normalize().replaceAll('\u00a0', ' ').trim().toLowerCase();

/** Lists and objects are the same whatever their spacing and the order of their keys. */
function isSame(given: unknown, right: unknown): boolean {
  if (typeof given === 'number' || typeof right === 'number') {
    const numbers = [given, right].map((each) =>
      /^-?\d*\.?\d+$/.test(folded(each)) ? Number(folded(each)) : Number.NaN,
    );
    if (numbers[0] === numbers[1] && Math.abs(numbers[0] ?? 0) <= Number.MAX_SAFE_INTEGER) return true;
  }
  if (!given || !right || typeof given !== 'object' || typeof right !== 'object')
    return folded(given) === folded(right);
  const [fields, wanted] = [new Map(Object.entries(given)), Object.entries(right)];
  if (Array.isArray(given) !== Array.isArray(right) || fields.size !== wanted.length) return false;
  return wanted.every(([key, value]) => fields.has(key) && isSame(fields.get(key), value));
}

export function scoreExact(output: unknown, expected: unknown): boolean {
  const right = structureIn(expected);
  if (typeof right !== 'object') return isSame(output, right);
  return folded(output) === folded(expected) || isSame(parseLoosely(textOf(output)), right);
}

export const scoreAny = (output: unknown, expected: unknown): boolean =>
  acceptedAnswers(expected).some((each) => scoreExact(output, each));

/** A comma is dropped only where it groups thousands, so that 1,5 is never read as 15. */
export function numberIn(value: unknown): number | undefined {
  const text = textOf(value)
    .replace(/\p{Sc} ?/gu, '')
    .trim()
    .replace('−', '-')
    .replace(/%?\.?$/, '')
    .trim();
  if (!/^[-+]?((\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d+)?|\.\d+)(e[-+]?\d+)?$/i.test(text)) return undefined;
  return Number(text.replaceAll(',', ''));
}

export function scoreNumber(output: unknown, expected: unknown, tolerance: number): Score {
  const [given, right = Number.NaN] = [numberIn(output), numberIn(expected)];
  if (given === undefined) return { score: 0, comment: 'The answer must be one number and nothing else.' };
  // In binary, 1.01 - 1 is a little over 0.01.
  const slack = tolerance > 0 ? 2 * Number.EPSILON * Math.max(Math.abs(right), tolerance) : 0;
  return Math.abs(given - right) <= tolerance + slack;
}

function itemsIn(value: unknown): string[] {
  const list = structureIn(typeof value === 'string' ? parseLoosely(value) : value);
  if (Array.isArray(list)) return list.map(folded);
  return folded(value) === ''
    ? []
    : folded(value)
        .split(/,\s*|\n/)
        .map(folded);
}

export function scoreList(output: unknown, expected: unknown): Score {
  const [given, right] = [itemsIn(output), itemsIn(expected)];
  const length = Math.max(given.length, right.length);
  const wrong = Array.from({ length }, (_, index) => index).filter((index) => given[index] !== right[index]);
  if (wrong.length === 0) return 1;
  const count = given.length === right.length ? '' : ` Items given: ${given.length}. Items needed: ${right.length}.`;
  const positions = wrong.slice(0, 50).map((index) => index + 1);
  return { score: 1 - wrong.length / length, comment: `Wrong positions: ${positions.join(', ')}.${count}` };
}
