import type { ApiOutput } from '@ace/server';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Scope } from '../api/types.ts';
import { Trial } from '../evidence/trial.tsx';
import { Tag } from '../parts/layout.tsx';
import { Text, Visible } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { counted, number, scopeName, sentence } from '../parts/words.ts';
import { ProposalDecisions } from '../review/proposal-decisions.tsx';
import { linkTo, useSession } from '../shell/session.ts';

type OwnLesson = ApiOutput<'listOwnLessons'>['lessons'][number];

function Teacher(props: OwnLesson['teachers'][number] & { scope: Scope; shown: string }): ReactNode {
  const { userId, isAnonymous, runId, content, scope, shown } = props;
  return (
    <li>
      Taught by{' '}
      {userId !== undefined ? (
        <b>
          <Visible>{userId}</Visible>
        </b>
      ) : isAnonymous ? (
        'visitors who named no user'
      ) : (
        'a user whose name went with their runs'
      )}
      {runId === undefined ? (
        '. The runs that taught it have expired.'
      ) : (
        <>
          , in <Link to={linkTo('runs/run', scope, { id: runId })}>this run</Link>.
        </>
      )}
      {content !== shown && <Text className="muted">{`In their words: ${content}`}</Text>}
    </li>
  );
}

export function OwnLessonCard({ lesson }: { lesson: OwnLesson }): ReactNode {
  const session = useSession();
  const [isOpen, setOpen] = useState(false);
  const { id, scope, operation, support, supportNeeded, teachers, reasons, createdAt } = lesson;
  const content = operation.content ?? '';
  // The tag says how many users it lacks.
  const others = support < supportNeeded ? reasons.slice(0, -1) : reasons;
  return (
    <article className="card stack" aria-label={content.slice(0, 80)}>
      <div className="stack tight">
        <Text className="large">{content}</Text>
        <p className="facts">
          <Tag tone="blue">
            Confirmed by {number(support)} of the {counted(supportNeeded, 'user')} needed
          </Tag>
          {scope.length > session.scope.length && (
            <span>
              In <Visible>{scopeName(scope)}</Visible>
            </span>
          )}
          <Time at={createdAt} />
        </p>
      </div>
      <ul className="stack tight">
        {teachers.map((teacher, index) => (
          <Teacher key={index} {...teacher} scope={scope} shown={content} />
        ))}
      </ul>
      {others.length > 0 && <p>It is not shared yet. {others.map(sentence).join(' ')}</p>}
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>Does it work?</summary>
        {isOpen && <Trial key={content} scope={scope} of={{ proposal: id }} />}
      </details>
      {session.mayEdit && <ProposalDecisions proposal={lesson} />}
    </article>
  );
}
