import type { Policy } from '../api/types.ts';
import { counted, number } from '../parts/words.ts';

const share = (value: number): string => `${Number((value * 100).toPrecision(3))}%`;

const units = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

function duration(ms: number): string {
  const [unit, size] = units.find(([, size]) => ms % size === 0) ?? units[3];
  return counted(ms / size, unit);
}

/** What each setting means, in the order in which they are shown. */
export const policyWords: { [Key in keyof Policy]-?: (value: Exclude<Policy[Key], undefined>) => string } = {
  review: (review) =>
    ({
      all: 'Every learned change waits for a person.',
      screened: 'A learned change waits for a person if it looks unsafe or doubtful.',
      none: 'Learned changes are not screened before they are used.',
    })[review],
  minSupport: (users) =>
    users === 1
      ? 'What one user teaches is shared with all users at once.'
      : `A user’s lesson is shared once ${number(users ?? 2)} users have taught it.`,
  trial: (isOn) => (isOn ? 'A new lesson is tried on past runs before it is used.' : 'New lessons are used untried.'),
  redact: (redact) =>
    ({
      'built-in': 'Secrets and personal data that ACE recognises are removed before text is stored.',
      function: 'Your app’s own function redacts text before it is stored.',
      off: 'Text is stored as it is, with any secrets and personal data.',
    })[redact],
  retention: (ms) => (ms === null ? 'Runs are never deleted.' : `Runs are deleted after ${duration(ms)}.`),
  dailyTokenBudget: (tokens) =>
    tokens === null
      ? 'Learning has no daily budget.'
      : `Learning may spend ${counted(tokens, 'token')} a day, for all scopes together.`,
  holdout: (held) =>
    held === 0
      ? 'Every conversation gets the playbook.'
      : `${share(held)} of conversations get only the locked lessons, to compare with.`,
  autoRollback: (isOn) =>
    isOn ? 'When scores fall, the lessons to blame are rolled back.' : 'Only a person rolls lessons back.',
  maxPlaybookTokens: (tokens) =>
    tokens === null
      ? 'A scope’s lessons may take any number of tokens.'
      : `A scope’s lessons may take ${counted(tokens, 'token')}. Beyond that, the least useful are retired.`,
  maxBullets: (lessons) =>
    lessons === null ? 'A scope may have any number of lessons.' : `A scope may have ${counted(lessons, 'lesson')}.`,
  sections: (sections) =>
    sections === null ? 'Learning may open new sections.' : `The sections are fixed: ${sections.join(', ')}.`,
  refine: (refine) =>
    refine === 'lazy'
      ? 'Duplicates are combined when the playbook is full.'
      : 'Duplicates are combined after each change.',
  similarityThreshold: (least) => `With an embedder, lessons that are ${share(least)} alike are checked as duplicates.`,
  passScore: (least) => `A run that scores ${share(least)} or more is a success.`,
  successSampleRate: (rate) => `${share(rate)} of plain successes are studied for lessons.`,
};
