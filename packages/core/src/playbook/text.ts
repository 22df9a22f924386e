let segmenter: Intl.Segmenter | undefined;

/** Lower-case words in any script, including those written without spaces. */
export function wordsOf(text: string): string[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  const words: string[] = [];
  for (const { segment, isWordLike } of segmenter.segment(text.normalize('NFKC').toLowerCase().replaceAll('’', "'"))) {
    if (isWordLike) words.push(segment);
  }
  return words;
}

/**
 * Equal for texts that differ only in letter case, spacing, quotes or sentence punctuation. Operators, signs and
 * the case inside `camelCase` stay, since they carry meaning.
 */
export function fingerprintOf(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/(?<=\p{Ll})\p{Lu}/gu, '^$&')
    .toLowerCase()
    .replace(/["'`‘’“”«»「」]/g, '')
    .replace(/[.,;:!?](?![\x21-\x7e])|[。、।،]/g, ' ')
    .replace(/\s+/g, ' ')
    .replace(/ (?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])/gu, '')
    .trim();
}

/**
 * Puts text on one line that it cannot leave: it cannot start a heading or another bullet, close a tag that the
 * app has around its prompt, spell a chat template's token, or hide characters from a person who reviews it.
 */
export function escapeLine(text: string): string {
  return text
    .trim()
    .replace(/\r\n|[\n\r\v\f\u0085\u2028\u2029]/g, '\\n')
    .replaceAll('\t', ' ')
    .replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu, '')
    .replace(/<(?=[/|｜])/g, '<\\');
}

/** Keeps the start and the end, where answers and errors tend to be, and marks what is left out. */
export function trimText(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const kept = maxLength - 50;
  const head = text.slice(0, Math.ceil(kept * 0.7)).toWellFormed();
  const tail = text.slice(head.length - kept).toWellFormed();
  // A slice would keep the whole of a huge string alive; joining copies it.
  return [head, ` [… ${text.length - kept} characters trimmed …] `, tail].join('');
}
