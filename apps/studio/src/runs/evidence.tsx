import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Run } from '../api/types.ts';
import { Pairs } from '../parts/layout.tsx';
import { Time } from '../parts/time.tsx';
import { percent } from '../parts/words.ts';

export const feedbackText = ({ score, comment, expected }: Run['feedback'][number]): string =>
  [score !== undefined && `Scored ${percent(score)}.`, comment, expected && `The right answer: ${expected}`]
    .filter(Boolean)
    .join('\n');

export const reflectionPairs = (reflection: Run['reflection']): Record<string, string | undefined> => ({
  'What went wrong': reflection?.errorIdentification,
  Why: reflection?.rootCauseAnalysis,
  'What would work': reflection?.correctApproach,
  'The lesson drawn': reflection?.keyInsight,
});

export const shortened = (text: string | undefined): string | undefined =>
  text && text.length > 600 ? `${text.slice(0, 600)}…` : text;

interface Props {
  run: Pick<Run, 'input' | 'output' | 'feedback' | 'reflection' | 'createdAt'> & {
    toolErrors: { name: string; error?: string | undefined }[];
  };
  link: string;
}

/** A run in brief, as the grounds for a lesson. */
export function Evidence({ run, link }: Props): ReactNode {
  return (
    <div className="stack tight">
      <Pairs
        pairs={{
          'The user asked': shortened(run.input),
          'The agent answered': shortened(run.output),
          'A tool failed': shortened(run.toolErrors.map(({ name, error }) => `${name}: ${error}`).join('\n')),
          Feedback: run.feedback.map(feedbackText).join('\n'),
          ...reflectionPairs(run.reflection),
        }}
      />
      <p className="facts">
        <Time at={run.createdAt} />
        <Link to={link}>See the whole run</Link>
      </p>
    </div>
  );
}
