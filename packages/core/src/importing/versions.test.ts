import { expect, it } from 'vitest';
import { marksOf } from './versions.ts';

it('marks a conversation by its words, and gives away nothing of what is redacted', () => {
  const marks = (input: string): string => marksOf({ input, output: 'Thank you.' });
  expect(marks('Write to ann@mail.test')).toBe(marks('Write to bob@mail.test'));
  expect(marks('Order 17')).not.toBe(marks('Order 18'));
});
