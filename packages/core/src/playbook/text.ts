import { articles, contractions, foreignArticles, isStressed } from './cue-words.ts';

let segmenter: Intl.Segmenter | undefined;

const isAscii = (text: string): boolean => !/[\x80-\uffff]/.test(text);

/** NFKC. Sorting a pile of accents takes quadratic time, so it is cut to the 30 of Unicode's stream-safe form. */
export function normalized(text: string): string {
  if (isAscii(text)) return text;
  return text.replace(/(?:\p{M}|\uff9e|\uff9f){31,}/gu, (marks) => [...marks].slice(0, 30).join('')).normalize('NFKC');
}

/** Lower-case words in any script, including those written without spaces. */
export function wordsOf(text: string): string[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  const words: string[] = [];
  for (const piece of normalized(text).toLowerCase().replaceAll('’', "'").split(' ')) {
    // The segmenter is slow, and most pieces are one plain word.
    const plain = /^[("]?([a-z\d]+)[.,:;!?")]*$/.exec(piece)?.[1];
    if (plain) words.push(plain);
    else if (piece) for (const { segment, isWordLike } of segmenter.segment(piece)) if (isWordLike) words.push(segment);
  }
  return words;
}

const quotations = [
  '`[^`]+`',
  '"[^"]*"',
  '„[^„“”]*[“”]',
  '“[^“”]*”',
  '«[^«»]*»',
  '「[^「」]*」',
  String.raw`(?<![\p{L}\p{N}])['‘](?:[^'‘’]|(?<=\p{L})['’](?=\p{L})){0,300}['’](?![\p{L}\p{N}])`,
];
/** Splits a text so that each second part is a quotation, and drops the punctuation that follows one. */
const quotation = new RegExp(String.raw`(${quotations.join('|')})(?:\p{Term}(?![!-~]))?`, 'u');
const unspaced = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const needlessSpace = new RegExp(`(?<=${unspaced}) | (?=${unspaced})`, 'gu');
const scriptChange = new RegExp(String.raw`(?<=${unspaced})(?=[!-~])(?!\p{Term})|(?<=[!-~])(?=${unspaced})`, 'gu');

/** As `normalized`, but `10²` does not become `102`. */
const composed = (text: string): string => text.replace(/[^\p{No}\u2071\u207f]+/gu, normalized).replaceAll('’', "'");

function literalOf(quoted: string, isLast: boolean, namesQuotes: boolean): string {
  const inner = quoted.startsWith('«') ? quoted.slice(1, -1).trim() : quoted.slice(1, -1);
  const hasWords = /[\p{L}\p{N}]/u.test(inner);
  const text = hasWords && !isAscii(inner) ? composed(inner) : inner;
  if (namesQuotes) return `${quoted[0]}${text}${quoted.at(-1)}`;
  if (/^$|^\s|\s$/.test(text)) return `"${text}"`;
  // American style puts the sentence's full stop inside.
  return isLast && !quoted.startsWith('`') ? text.replace(/(?<=\p{L})\.$/u, '') : text;
}

/** Takes out what a writer may put in or leave out at will: optional vowel signs, hints for layout, most punctuation. */
const withoutOrnaments = (text: string): string =>
  composed(
    text.replace(/(?<=[\p{L}\p{M}])(?![!-~])\p{Term}|[¿¡](?=\p{L})|(?<=\p{L})[—–](?=\p{L}{2})| [—–] (?=\p{L})/gu, ' '),
  )
    .replace(/[\u05b0-\u05bd\u05c1\u05c2\u0640\u064b-\u0652]|[\xad\u200b\u200e\u200f\u2060\ufeff]/g, '')
    .replace(scriptChange, ' ');

/** By way of capitals, so that ß, ς and the Turkish ı meet their other forms. */
const lowered = (word: string): string =>
  isAscii(word) ? word.toLowerCase() : word.toUpperCase().toLowerCase().replaceAll('\u0307', '').replaceAll('ё', 'е');

/** Case counts in code, flags, units and acronyms. It does not at the start of a word, or where it only stresses one. */
function withPlainCase(token: string, before: string, isShouted: boolean): string {
  if (/^[a-z']*$/.test(token)) return token;
  if (/[\d_/\\@%$=<>+#{]|^\W{0,3}[-.]\w|\w[.:(]\w/.test(token)) return token;
  const startsSentence = /(?:^|[.!?:])$/.test(before);
  return token.replace(/[\p{Lu}\p{Ll}]+(?:'[A-Za-z]+)?/gu, (word) => {
    const lower = lowered(word);
    if (/^(?:I|A)(?:'|$)/.test(word)) return word === 'A' && !startsSentence && !isShouted ? word : lower;
    const isSymbol = /^[^aeiouy\x80-\uffff]+$|^[a-z]$|^y+$/.test(lower) || (word.length <= 3 && /\d$/.test(before));
    if (/^.\P{Lu}*$/u.test(word))
      return !startsSentence && (isSymbol || /^(?:True|False|None|Null)$/.test(word)) ? word : lower;
    if (/\p{Ll}/u.test(word) || isSymbol) return word;
    return isShouted || !isAscii(word) || isStressed(lower) ? lower : word;
  });
}

/** A mark that stands alone is being spoken of, and the comma of "No, refunds…" turns the sentence round. */
function withoutPunctuation(token: string, isLast: boolean): string {
  if (/[a-z]$/.test(token) && !token.startsWith('*')) return token;
  const bare = token
    .replace(/(?<=[\p{L}\p{M}\p{N})\]%*])\p{Term}{1,3}$|(?<=^[^.])\.$/u, '')
    .replace(/^\*\*(?=\p{L})|(?<=\p{L})\*\*$/gu, '');
  return !isLast && /^no[,.]$/i.test(token) ? `${bare},` : bare;
}

const spelledOut = (word: string): string =>
  word.endsWith("n't") ? (contractions.get(word) ?? `${word.slice(0, -3)} not`) : (contractions.get(word) ?? word);

function tokensOf(text: string, isKept: (word: string, next: string) => boolean): string[] {
  const isShouted = !/\p{Ll}/u.test(text);
  const parts = text.trim().split(quotation);
  const namesQuotes = parts.length > 1 && /(?:single|double|curly|straight)[ -]quot|\bstrings? as\b/i.test(text);
  const kept: string[] = [];
  for (const [at, part] of parts.entries()) {
    if (at % 2 === 1) {
      kept.push(literalOf(part, at === parts.length - 2 && parts.at(-1) === '', namesQuotes));
      continue;
    }
    const tokens = (isAscii(part) ? part : withoutOrnaments(part)).match(/\S+/g) ?? [];
    for (let index = 0; index < tokens.length; index += 1) {
      const token = tokens[index] as string;
      const next = tokens[index + 1] ?? parts[at + 1] ?? '';
      // Most words need nothing done, and an index of thousands of bullets is built in one go.
      const isPlain = /^[a-z]+$/.test(token) && token !== 'cannot';
      const bare = isPlain ? token : withoutPunctuation(token, next === '');
      const word = isPlain
        ? token
        : spelledOut(withPlainCase(bare, tokens[index - 1] ?? parts[at - 1] ?? '', isShouted));
      if (isKept(word, bare === token ? next : '')) kept.push(word);
    }
  }
  return kept;
}

const joined = (tokens: string[], text: string): string =>
  isAscii(text) ? tokens.join(' ') : tokens.join(' ').replace(needlessSpace, '');

/**
 * Equal for texts that differ only in spacing, sentence punctuation, the kind of quotes, or case that means nothing.
 * What is quoted counts to the letter, as do signs, flags and the case of code.
 */
export function wordingOf(text: string): string {
  return joined(
    tokensOf(text, () => true),
    text,
  );
}

/** Equal for two rules with the same wording, apart from articles and "please". */
export function fingerprintOf(text: string): string {
  // In English, "el" and "des" are codes.
  const isEnglish = /\b(?:the|to|for|and|with|of|when|if|is|as|use|not|never|always)\b/i.test(text);
  const isKept = (word: string, next: string): boolean => {
    if (word === 'please') return next === '' && text.length < 8;
    // French puts a space before it.
    if (word === '!' && next === '') return isEnglish || !/\b(?:les?|la) |\bl['’]/i.test(text);
    const isArticle = articles.has(word) || (!isEnglish && foreignArticles.has(word));
    return !isArticle || !/^(?!few$|little$)[^\s=<>+*/-]../.test(next);
  };
  const tokens = tokensOf(text, isKept);
  return joined(isEnglish ? tokens : tokens.map((word) => word.replace(/^(?:l'|ال(?=...))/, '')), text);
}

/**
 * Puts text on one line that it cannot leave: it cannot start a heading or another bullet, close a tag that the
 * app has around its prompt, spell a chat template's token, or hide characters from a person who reviews it.
 */
export function escapeLine(text: string): string {
  // Most text is plain, and this one quick pass spares it the four below.
  if (!/[^ -;=-~\xa0-\u2027]/.test(text)) return text.trim();
  return text
    .trim()
    .replace(/\r\n|[\n\r\v\f\u0085\u2028\u2029]/g, '\\n')
    .replaceAll('\t', ' ')
    .replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu, '')
    .replace(/<(?=[/|｜])/g, '<\\');
}

const trimMark = / \[… (\d{1,15}) characters trimmed …\] /;

/** Keeps the start and the end, where answers and errors tend to be, and marks what is left out. */
export function trimText(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const [mark = '', trimmedBefore = 0] = trimMark.exec(text) ?? [];
  return joinEnds(text, text, text.length - mark.length + Number(trimmedBefore), maxLength);
}

/** As `trimText`, for a text of which only a start and an end are left. */
export function joinEnds(start: string, end: string, fullLength: number, maxLength: number): string {
  const kept = maxLength - 50;
  const headLength = Math.ceil(kept * 0.7);
  const head = start.slice(0, headLength).toWellFormed();
  const tail = end.slice(headLength - kept).toWellFormed();
  // A slice would keep the whole of a huge string alive; joining copies it.
  return [head, ` [… ${fullLength - head.length - tail.length} characters trimmed …] `, tail].join('');
}

/** 32 bits of FNV-1a, for where a digest would be too slow. It keeps nothing secret. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index += 1) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  // Without this, texts that differ only at their end would share their first digits.
  return Math.imul(hash ^ (hash >>> 16), 0x85ebca6b) >>> 0;
}

/** JSON's value, or the text itself where it is not JSON. */
export function parseLoosely(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
