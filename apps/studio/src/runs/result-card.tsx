import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Run } from '../api/types.ts';
import { Wordings } from '../evidence/wordings.tsx';
import { Card, Pairs } from '../parts/layout.tsx';
import { Visible } from '../parts/text.tsx';
import { linkTo, useSession } from '../shell/session.ts';
import { reflectionPairs } from './evidence.tsx';
import { ResultTag, Retry, reasonText } from './learning.tsx';
import { TaughtLesson } from './lesson-link.tsx';

export function ResultCard({ run }: { run: Run }): ReactNode {
  const { mayEdit } = useSession();
  const { id, scope, result, reflection, trials } = run;
  const isQuoted = result.lessons.some(({ content }) => content === reflection?.keyInsight);
  return (
    <Card title="What came of it">
      <p className="row">
        <ResultTag result={result} />
        <span>
          <Visible>{reasonText(result.reason)}</Visible>
        </span>
      </p>
      {mayEdit && result.kind === 'failed' && <Retry id={id} scope={scope} />}
      {result.lessons.map((lesson) => (
        <TaughtLesson key={lesson.id} lesson={lesson} scope={scope} />
      ))}
      <Pairs pairs={reflectionPairs(reflection && isQuoted ? { ...reflection, keyInsight: '' } : reflection)} />
      {reflection?.bulletTags.map(({ id, tag }) => (
        <p key={id}>
          The lesson <Link to={linkTo('playbook/bullet', scope, { id })}>{id}</Link> was {tag}.
        </p>
      ))}
      {trials && trials.length > 0 && (
        <>
          <h3>How its lesson was tried</h3>
          <Wordings wordings={trials} />
        </>
      )}
    </Card>
  );
}
