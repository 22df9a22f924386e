const setOf = (words: string): Set<string> => new Set(words.split(' '));

const negations = setOf(
  'no not never none nor neither without cannot dont avoid nothing nobody nicht kein keine keinen nie niemals ohne ' +
    'pas jamais aucun aucune sans nunca sin não sem non mai senza niet geen nooit inte ikke değil не нет никогда ' +
    'нельзя без لا لن لم ليس नहीं मत không tidak jangan 안 못',
);
export const unspacedNegations = /[不没沒勿别別无無非未禁]|ない|ません|않|없|지 ?마|ไม่|ห้าม/gu;
export const numberWords = 'two three four five six seven eight nine ten eleven twelve'.split(' ');
export const numerals =
  /-?\p{N}+(?:[.,:]\p{N}+)*|[<>!]=?(?= ?[\p{N}=])|[<>≤≥≠$€£¥%]|[二三四五六七八九十百千万]+|\b(?:(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|billion|once|twice|half)\b/gu;
export const opposites = (
  'before/after over/under above/below more/less more/fewer min/max minimum/maximum least/most first/last ' +
  'higher/lower high/low increase/decrease enable/disable include/exclude allow/deny allow/forbid accept/reject ' +
  'accepted/rejected open/closed true/false up/down on/off ascending/descending required/optional add/subtract ' +
  'multiply/divide always/sometimes all/some must/may hours/days days/weeks days/months weeks/months months/years'
)
  .split(' ')
  .map((pair) => pair.split('/') as [string, string]);

export const articles = setOf('a an the');
/** Passed over on the way to the word that matters. */
export const fillers = setOf(
  'a an the any be been being am is are was were have has had do does did to of in on at for by with yet ever',
);

export const isNegation = (word: string): boolean => negations.has(word) || word.endsWith("n't");

/** Rough, but equal for "charge", "charges", "charged" and "charging". */
export const stemOf = (word: string): string => word.replace(/(?<=.{3})(?:ing|e[ds]?|(?<!s)s)$/, '');
