import { isNegation, withDigits } from '../playbook/cue-words.ts';
import { particularsOf, termsOf } from '../safety/terms.ts';

const maxLabelTerms = 4;

/** Whether the output lacks the expected label, or a name or number of a longer answer. Other words may be a paraphrase. */
export function lacksAnswer(output: string, expected: string): boolean {
  const [given, wanted] = [termsOf(withDigits(output)), termsOf(withDigits(expected))];
  const isLabel = wanted.length <= maxLabelTerms;
  // "Not spam" holds "spam".
  if (isLabel && given.length <= maxLabelTerms && given.some(isNegation) !== wanted.some(isNegation)) return true;
  return (isLabel ? wanted : particularsOf(withDigits(expected))).some((term) => !given.includes(term));
}
