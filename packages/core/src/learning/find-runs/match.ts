import type { RunRecord } from '../../runs/types.ts';
import type { RunMatch } from './types.ts';
import { composed, type Phrase, placesOf, type Span, wordsOf } from './words.ts';

interface Searched {
  source: RunMatch['source'];
  text: string;
}

/** What was asked, answered and said in feedback, the most telling first. */
export function textsOf({ input, output, feedback, steps, history }: RunRecord): Searched[] {
  const from = (source: Searched['source'], texts: (string | undefined)[]): Searched[] =>
    texts.flatMap((text) => (text ? { source, text } : []));
  const replies = steps.map((step) => (step.type === 'model' && step.text !== output ? step.text : undefined));
  const said = feedback.flatMap(({ comment, expected }) => [comment, expected]);
  return [
    ...from('input', [input]),
    ...from('output', [output, ...replies]),
    ...from('feedback', said),
    ...from('history', history.map(({ text }) => text).reverse()),
  ];
}

const excerptLength = 240;
const leadLength = 60;

function excerptOf({ source, text: raw }: Searched, from: number, places: Span[]): RunMatch {
  const text = composed(raw);
  const start = Math.max(0, Math.min(from - leadLength, text.length - excerptLength));
  const end = start + excerptLength;
  const parts: RunMatch['parts'] = [];
  let at = start;
  function addUpTo(place: number, isMatch: boolean): void {
    const until = Math.min(place, end, text.length);
    if (until > at) parts.push({ text: text.slice(at, until).replace(/\p{Surrogate}/gu, ''), isMatch });
    at = Math.max(at, until);
  }
  if (start > 0) parts.push({ text: '…', isMatch: false });
  for (const place of places.toSorted((a, b) => a.start - b.start)) {
    addUpTo(place.start, false);
    addUpTo(place.end, true);
  }
  addUpTo(end, false);
  if (end < text.length) parts.push({ text: '…', isMatch: false });
  return { source, parts };
}

/** Excerpts of the first texts that hold each phrase, or undefined if the run lacks one. */
export function matchesIn(run: RunRecord, phrases: Phrase[]): RunMatch[] | undefined {
  const missing = new Set(phrases);
  const matches: RunMatch[] = [];
  for (const searched of textsOf(run)) {
    if (missing.size === 0) break;
    const words = wordsOf(searched.text);
    const found = phrases.map((phrase) => ({ phrase, places: placesOf(phrase, words) }));
    const firsts = found.flatMap(({ phrase, places: [first] }) => (first && missing.delete(phrase) ? first.start : []));
    const places = found.flatMap((each) => each.places);
    if (firsts.length > 0) matches.push(excerptOf(searched, Math.min(...firsts), places));
  }
  return missing.size === 0 ? matches : undefined;
}
