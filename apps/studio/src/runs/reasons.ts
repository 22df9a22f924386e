import type { ApiOutput } from '@ace/server';
import { scopeName } from '../parts/words.ts';

export type RunLesson = ApiOutput<'listRunLessons'>['lessons'][number];

const placed = ({ rank }: RunLesson): string => `It ranked number ${rank} for this message`;

const texts: Record<RunLesson['reason'], string | ((lesson: RunLesson) => string)> = {
  sent: 'It was sent.',
  'other-scope': ({ scope = [] }) => `It belongs to ${scopeName(scope)}, whose lessons this run does not get.`,
  'held-out': 'This run was held out: it ran without this lesson, for comparison.',
  recorded: 'This run happened elsewhere and was imported or recorded, so ACE sent it nothing.',
  unpinned: 'The conversation had to keep the lessons that it began with. It began without ACE, or had expired.',
  'kept-block': 'The conversation had to keep the lessons that were chosen for an earlier message.',
  'store-late': 'The store did not answer in time.',
  stale: 'It had gone live only moments before, and the agent’s process had not read it yet.',
  'not-yet': 'It did not exist yet.',
  waiting: 'It was waiting for review, or for other users to confirm it.',
  rejected: 'A person had rejected it.',
  retired: 'It was retired at the time.',
  'retired-here': 'It was retired for this tenant at the time.',
  pruned: 'It had been pruned, to keep the playbook within its limits.',
  replaced: 'Another lesson had replaced it.',
  repeat: 'Another lesson said the same, and stood in its place.',
  'other-user': 'It is another user’s own lesson.',
  'not-own-yet': 'It had not yet become this user’s own lesson.',
  outranked: 'It was this user’s own lesson, but a shared one outranked it.',
  'ranked-low': (lesson) => `${placed(lesson)}, and those above it took all the places.`,
  'token-budget': (lesson) => `${placed(lesson)}, but did not fit in what was left of the token budget.`,
  exception: 'The message was like one on which it had done harm, so an exception kept it out.',
  'under-floor': 'It was not found relevant to this message.',
  'not-near': 'It was far from being chosen for this message: at least 20 lessons that were left out came before it.',
  forgotten: 'A lesson was being forgotten just then, which kept this one out.',
  erased: 'This can no longer be told. The record of it was erased with a lesson that was forgotten.',
  'not-recorded': 'The reason was not recorded. An earlier release stored this run.',
};

export function whyNotSent(lesson: RunLesson): string {
  const text = texts[lesson.reason];
  return typeof text === 'string' ? text : text(lesson);
}
