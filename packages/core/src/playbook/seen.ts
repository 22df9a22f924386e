import { hashOf } from './text.ts';
import type { Entry } from './types.ts';

type Shown = Pick<Entry, 'id' | 'content' | 'section' | 'metadata' | 'locked' | 'status'>;

const short = (text: string): string => hashOf(text).toString(36);

/** A part for each thing that a person weighs, so that a refusal can say which has changed. Votes are not among them. */
export const seenOf = ({ id, content, section, metadata, locked, status }: Shown): string =>
  [id, short(content), short(section), short(JSON.stringify(metadata)), +locked, +(status === 'active')].join('.');

export const seenOfConflict = (older: string, newer: string): string => `${older}+${newer}`;

const lessonPattern = /(.+?)(?:\.[0-9a-z]{1,7}){3}\.[01]\.[01](?=\+|$)\+?/gsy;

/** One lesson, a conflict's two, or none if it is not a `seen`. */
export function lessonsIn(seen: string): { id: string; seen: string }[] {
  const found = [...seen.matchAll(lessonPattern)].map(([part, id = '']) => ({ id, seen: part.replace(/\+$/, '') }));
  return found.length <= 2 && found.map((each) => each.seen).join('+') === seen ? found : [];
}

/** What became of a lesson between two states, each to follow "was". */
export function changesBetween(then: string, now: string): string[] {
  const [before, after] = [then.split('.').slice(-5), now.split('.').slice(-5)];
  return [
    'reworded',
    'moved to another section',
    'given other details',
    after[3] === '1' ? 'locked' : 'unlocked',
    after[4] === '1' ? 'restored' : 'retired',
  ].filter((_, index) => before[index] !== after[index]);
}
