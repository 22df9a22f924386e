// What a word is, for every store. Changing it means that stores have to index their runs again.

/** Scripts with no spaces between words, and Korean, which joins particles to them. Each character counts as a word. */
const unspaced = String.raw`[\p{L}&&[\p{scx=Hani}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]]`;
/** Letters and digits part, so that `ORD1042`, `ord-1042` and `#1042` share their number. */
const wordPattern = new RegExp(
  String.raw`(${unspaced})[\p{M}\uff9e\uff9f]*|(\p{Nd}+|\p{Extended_Pictographic})|[\p{L}--${unspaced}][[\p{L}\p{M}]--${unspaced}]*`,
  'gv',
);
/** Accents, and the vowel signs of Hebrew and Arabic. The marks of other scripts make another letter. */
const accents = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]/g;
/** Letters that Unicode does not take apart. */
const plain: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };

/** From this many letters on, a word also finds those that begin with it. */
export const minPrefixLength = 4;

export interface Word {
  /** Without case and accents. */
  text: string;
  kind: 'letters' | 'character' | 'exact';
  /** Its place in the `composed` text. */
  start: number;
  end: number;
}

function fold(word: string): string {
  if (/^\w+$/.test(word)) return word.toLowerCase();
  const bare = word.normalize('NFKD').toLowerCase().replace(accents, '');
  return bare.replace(/[ßæœøłđıς]/g, (letter) => plain[letter] ?? letter);
}

/** Normalizing takes quadratic time in a heap of marks, of which no script needs many. */
export const composed = (text: string): string =>
  text.replace(/([\p{M}\uff9e\uff9f]{8})[\p{M}\uff9e\uff9f]+/gu, '$1').normalize('NFC');

export function wordsOf(text: string): Word[] {
  return Array.from(composed(text).matchAll(wordPattern), ({ 0: word, 1: character, 2: exact, index }) => ({
    text: fold(word),
    kind: character ? 'character' : exact ? 'exact' : 'letters',
    start: index,
    end: index + word.length,
  }));
}

/** What a query has between two spaces, such as `A-1042` or `退款`. Its words must follow each other. */
export type Phrase = Word[];

export const phrasesOf = (query: string): Phrase[] =>
  query
    .split(/\s+/)
    .map(wordsOf)
    .filter((words) => words.length > 0);

const finds = ({ text, kind }: Word, word: Word | undefined): boolean =>
  kind === 'letters' && text.length >= minPrefixLength ? !!word?.text.startsWith(text) : word?.text === text;

export type Span = Pick<Word, 'start' | 'end'>;

export function placesOf(phrase: Phrase, words: Word[]): Span[] {
  const places: Span[] = [];
  for (const [at, { start }] of words.entries()) {
    if (phrase.every((wanted, index) => finds(wanted, words[at + index]))) {
      places.push({ start, end: (words[at + phrase.length - 1] as Word).end });
    }
  }
  return places;
}
