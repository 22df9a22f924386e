import { expect, it } from 'vitest';
import { marksOf } from './versions.ts';

it('tells messages apart by no more of a secret than its placeholder shows', () => {
  const count = (inputOf: (index: number) => string): number =>
    new Set(Array.from({ length: 600 }, (_, index) => marksOf('test', { input: inputOf(index), output: '' }))).size;
  expect(count((index) => `password=hunter${index}`)).toBeLessThanOrEqual(16);
  expect(count((index) => `Ticket ${index} about my order`)).toBe(600);
});
