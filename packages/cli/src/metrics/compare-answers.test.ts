import { expect, test } from 'vitest';
import { numberIn, scoreExact, scoreList, scoreNumber } from './compare-answers.ts';

test('exact ignores case and outer spaces, and nothing else', () => {
  expect([scoreExact(' Billing\n', 'billing'), scoreExact('5', 5), scoreExact('billing.', 'billing')]).toEqual([
    true,
    true,
    false,
  ]);
});

test('a no-break space, as in text from a web page, is a space', () => {
  expect(scoreExact('lost card', 'lost\u00a0card')).toBe(true);
});

test.for<[string, number | undefined]>([
  ['$1,234.50', 1234.5],
  ['-€ 3', -3],
  ['12.5%', 12.5],
  ['5.0.', 5],
  ['1,00,000', 100_000],
  ['1,5', undefined],
  ['0,125', undefined],
  ['5 or 6', undefined],
  ['', undefined],
])('reads %j as %s', ([text, number]) => {
  expect(numberIn(text)).toBe(number);
});

test('numeric includes the edge of the tolerance', () => {
  expect([scoreNumber('1.01', 1, 0.01), scoreNumber('1.011', 1, 0.01), scoreNumber('1.01', 1, 0)]).toEqual([
    true,
    false,
    false,
  ]);
});

test('a list is compared by position, and extra items cost', () => {
  expect(scoreList('["A", "b"]', 'a,b')).toBe(1);
  expect(scoreList('a, c, b, d', ['a', 'b', 'c', 'd'])).toEqual({ score: 0.5, comment: 'Wrong positions: 2, 3.' });
  expect(scoreList('a,b', 'a')).toMatchObject({ score: 0.5 });
});
