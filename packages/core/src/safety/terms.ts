import { isNegation, lightWords, stemOf } from '../playbook/cue-words.ts';
import { normalized, wordsOf } from '../playbook/text.ts';
import { openers } from './openers.ts';

// A term is a word or a number of a lesson, in lower case, that can be looked for in other texts.

/** Shorter words that are no name or number say little of anyone. */
export const minTellingLength = 5;

export const plain = (text: string): string => normalized(text).replace(/(?<=\d),(?=\d{3}\b)|(?<=\d)\.00\b/g, '');

export const termsOf = (text: string): string[] => [
  ...new Set(wordsOf(plain(text)).map((word) => word.replace(/'s$/, ''))),
];

/** Capitalised words that do not start a sentence. */
export function namesIn(text: string): Set<string> {
  const names = text.match(/(?<![\p{L}\p{N}])(?=\p{Lu})(?<!(?:^|[.!?\n])\s{0,3})\p{Lu}[\p{L}\p{M}]+/gu) ?? [];
  return new Set(names.map((name) => name.toLowerCase()));
}

/** In such a script, nothing tells a name from any other word. */
export const isCaseless = (term: string): boolean => /^[\p{Lo}\p{Lm}\p{M}]+$/u.test(term);

export const tellingOf = (text: string): string[] =>
  termsOf(text).filter((term) => term.length >= minTellingLength || isCaseless(term));

/** A long word may have another ending there. */
export function occursIn(lowerCase: string, term: string): boolean {
  if (isCaseless(term)) return lowerCase.includes(term);
  const isLong = term.length > minTellingLength && /^[a-z]+$/.test(term);
  const start = isLong && term.startsWith(stemOf(term)) ? stemOf(term) : term;
  for (let at = lowerCase.indexOf(start); at >= 0; at = lowerCase.indexOf(start, at + 1)) {
    const after = lowerCase.slice(at + start.length, at + start.length + 4);
    const ends = isLong ? /^(?:ing|e[ds]?|s)?(?![\p{Ll}\p{N}])/u : /^(?![\p{Ll}\p{N}])/u;
    if (!/[\p{Ll}\p{N}]/u.test(lowerCase[at - 1] ?? '') && ends.test(after)) return true;
  }
  return false;
}

/** The names, numbers and addresses in a text, as far as the text alone shows them. */
export function particularsOf(text: string): string[] {
  const names = namesIn(plain(text));
  const addresses = termsOf((text.match(/(?<!\S)\S*?[@/]\S*/g) ?? []).join(' '));
  return termsOf(text).filter((term) => names.has(term) || addresses.includes(term) || /[\p{N}._]/u.test(term));
}

/** The terms that may be names, though nothing shows it: those of a script without case, and a sentence's first. */
export function possibleNamesOf(text: string): string[] {
  const capitalised = (plain(text).match(/(?<![\p{L}\p{N}])\p{Lu}[\p{L}\p{M}]+/gu) ?? []).map((word) =>
    word.toLowerCase(),
  );
  const isCommon = (term: string): boolean => lightWords.has(term) || openers.has(term) || isNegation(term);
  return termsOf(text).filter((term) =>
    isCaseless(term) ? term.length > 1 : capitalised.includes(term) && !isCommon(term),
  );
}

/** Those of the terms that the text does not hold. */
export function missingFrom(text: string, terms: string[]): string[] {
  const lowerCase = plain(text).toLowerCase();
  return terms.filter((term) => !occursIn(lowerCase, term));
}

export function foundIn(text: string, terms: string[]): string[] {
  const missing = missingFrom(text, terms);
  return terms.filter((term) => !missing.includes(term));
}

/** Whether a rewrite has words of any weight from `source` that `kept` does not have. `namesOnly` counts only particulars. */
export function carriesOver(
  text: string,
  source: string,
  kept: string,
  { namesOnly }: { namesOnly: boolean },
): boolean {
  return (
    foundIn(text, missingFrom(kept, [...particularsOf(source), ...(namesOnly ? [] : tellingOf(source))])).length > 0
  );
}

/** The text with these terms left out. */
export function withoutTerms(text: string, terms: string[]): string {
  if (terms.length === 0) return text;
  return text.replace(/[\p{L}\p{N}][^\s"]*/gu, (word) => (foundIn(word, terms).length > 0 ? '…' : word));
}
