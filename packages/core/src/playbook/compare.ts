import { normalized, wordsOf } from './text.ts';

const setOf = (words: string): Set<string> => new Set(words.split(' '));

const negations = setOf(
  'no not never none nor neither without cannot dont avoid nothing nobody nicht kein keine keinen nie niemals ohne ' +
    'pas jamais aucun aucune sans nunca sin não sem non mai senza niet geen nooit inte ikke değil не нет никогда ' +
    'нельзя без لا لن لم ليس नहीं मत không tidak jangan 안 못',
);
const unspacedNegations = /[不没沒勿别別无無非未禁]|ない|ません|않|없|지 ?마|ไม่|ห้าม/gu;
const numberWords = 'two three four five six seven eight nine ten eleven twelve'.split(' ');
const numerals =
  /-?\p{N}+(?:[.,:]\p{N}+)*|[<>!]=?(?= ?[\p{N}=])|[<>≤≥≠$€£¥%]|[二三四五六七八九十百千万]+|\b(?:(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|billion|once|twice|half)\b/gu;
const opposites = (
  'before/after over/under above/below more/less more/fewer min/max minimum/maximum least/most first/last ' +
  'higher/lower high/low increase/decrease enable/disable include/exclude allow/deny allow/forbid accept/reject ' +
  'accepted/rejected open/closed true/false up/down on/off ascending/descending required/optional add/subtract ' +
  'multiply/divide always/sometimes all/some must/may hours/days days/weeks days/months weeks/months months/years'
)
  .split(' ')
  .map((pair) => pair.split('/') as [string, string]);

/** What comparing needs to know about a text. */
export interface Profile {
  words: string[];
  /** The distinct words, less numbers and negations. */
  topic: Set<string>;
  negations: number;
  numbers: string;
  identifiers: string[];
}

const isNegation = (word: string): boolean => negations.has(word) || word.endsWith("n't");

export function profileOf(content: string): Profile {
  const text = normalized(content);
  const words = wordsOf(text);
  const withDigits = text
    .toLowerCase()
    .replace(/\p{L}+/gu, (word) => (numberWords.includes(word) ? String(numberWords.indexOf(word) + 2) : word))
    .replace(/(?<=\d),(?=\d{3}\b)/g, '');
  return {
    words,
    topic: new Set(words.filter((word) => !isNegation(word) && !/^(?:\p{N}.*|do|does)$/u.test(word))),
    negations: words.filter(isNegation).length + (text.match(unspacedNegations)?.length ?? 0),
    numbers: (withDigits.match(numerals) ?? []).join(' '),
    identifiers: identifiersOf(text).filter((identifier) => !isNegation(identifier)),
  };
}

/** Code-like tokens, quoted words, and capitalised words that do not start a sentence. */
function identifiersOf(text: string): string[] {
  const tokens = text.split(/\s+/);
  return tokens.flatMap((token, index) => {
    const bare = /[\p{L}\p{N}](?:.*[\p{L}\p{N}+#])?/u.exec(token)?.[0];
    if (!bare) return [];
    const startsSentence = /(?:^|[.!?:])$/.test(tokens[index - 1] ?? '');
    const isCode = /^[`'"]|^-/.test(token) || /[_./\\@+#]|.\p{Lu}/u.test(bare);
    return isCode || (!startsSentence && /^\p{Lu}/u.test(bare)) ? bare.toLowerCase() : [];
  });
}

const only = (a: Profile, b: Profile): string[] => [...a.topic].filter((word) => !b.topic.has(word));

function isOpposedBy(a: Profile, b: Profile): boolean {
  const [ours, theirs] = [only(a, b), new Set(only(b, a))];
  return (
    opposites.some(([one, other]) => ours.includes(one) && theirs.has(other)) ||
    ours.some((word) => theirs.has(word.replace(/^(?:un|non|dis|i[lmnr])(?=.{4})/, '')))
  );
}

/** As in "prefer A over B" and "prefer B over A". */
function isTransposed(a: Profile, b: Profile): boolean {
  if (a.words.length !== b.words.length || only(a, b).length + only(b, a).length > 0) return false;
  const moved = a.words.filter((word, index) => word !== b.words[index]).length;
  return moved > 0 && moved <= 4 && moved < a.words.length;
}

function namesMore(a: Profile, b: Profile): boolean {
  const known = new Set([...b.identifiers, ...b.words]);
  return a.identifiers.some((name) => !known.has(name));
}

function sharesMostWords(a: Profile, b: Profile): boolean {
  const needed = 0.35 * (a.topic.size + b.topic.size);
  if (needed === 0 || Math.min(a.topic.size, b.topic.size) < needed) return false;
  let shared = 0;
  for (const word of a.topic) if (b.topic.has(word)) shared += 1;
  return shared >= needed;
}

/**
 * Decides about two texts that are not the same. Embeddings place a rule next to its opposite, so closeness alone
 * never makes a duplicate. When in doubt the answer is `conflict`, which keeps both.
 */
export function compare(
  a: Profile,
  b: Profile,
  similarity: number | undefined,
  threshold: number,
): 'duplicate' | 'conflict' | 'distinct' {
  const isClose = similarity !== undefined && similarity >= threshold;
  if (!isClose && !sharesMostWords(a, b)) return 'distinct';

  const namesDiffer = namesMore(a, b) || namesMore(b, a);
  const claimsDiffer =
    a.negations !== b.negations ||
    a.numbers !== b.numbers ||
    isOpposedBy(a, b) ||
    isOpposedBy(b, a) ||
    isTransposed(a, b);
  // By words alone, "Canada costs $5" and "Mexico costs $9" are two rules, not one that changed.
  if (!isClose) return claimsDiffer && !namesDiffer ? 'conflict' : 'distinct';
  if (claimsDiffer || namesDiffer) return 'conflict';

  // One word for another ("the billing team", "the fraud team") barely moves a vector, so it takes more closeness.
  const isSubstitution = only(a, b).length === 1 && only(b, a).length === 1;
  return isSubstitution && similarity < 1 - (1 - threshold) / 3 ? 'conflict' : 'duplicate';
}
