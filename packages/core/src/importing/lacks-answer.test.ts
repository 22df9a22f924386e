import { expect, it } from 'vitest';
import { lacksAnswer } from './lacks-answer.ts';

it.each([
  ['Lyon', 'Paris', true],
  ['not_spam', 'spam', true],
  ['Not spam.', 'spam', true],
  ['You can send it back within 14 days.', 'Returns are taken for 30 days.', true],
  ['The capital is Paris.', 'Paris', false],
  ['There are seven.', '7', false],
  ['You have 30 days to send it back.', 'Returns are taken for 30 days.', false],
  ['Sadly, that cannot be done.', 'I am sorry, but we are unable to do that.', false],
])('%s, where %s was expected: %s', (output, expected, lacks) => {
  expect(lacksAnswer(output, expected)).toBe(lacks);
});
