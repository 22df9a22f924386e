import { expect, test } from 'vitest';
import { splitRows } from './split-rows.ts';

const rows = Array.from({ length: 100 }, (_, index) => ({ input: `row ${index}` }));

test('follows the shares and the seed, whatever the order of the file', () => {
  const parts = splitRows(rows, [70, 10, 20], 1);
  expect(parts.map((part) => part.length)).toEqual([70, 10, 20]);
  expect(new Set(parts.flat())).toEqual(new Set(rows));
  expect(splitRows(rows.toReversed(), [70, 10, 20], 1)).toEqual(parts);
  expect(splitRows(rows, [70, 10, 20], 2)).not.toEqual(parts);
});

test('keeps rows with the same input in one part', () => {
  const twins = rows.map(({ input }) => ({ input: ` ${input.toUpperCase()}` }));
  for (const part of splitRows([...rows, ...twins], [60, 20, 20], 1)) {
    expect(new Set(part.map(({ input }) => input.trim().toLowerCase())).size).toBe(part.length / 2);
  }
});

test('refuses to leave a part empty', () => {
  expect(() => splitRows(rows.slice(0, 2), [60, 20, 20], 1)).toThrow('needs more than 2 distinct inputs');
});
