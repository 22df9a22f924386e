import type { ApiOutput } from '@ace/server';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'react-router';
import { Notice, Tag } from '../parts/layout.tsx';
import { Text, Visible } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { counted, number, scopeName } from '../parts/words.ts';
import { TaughtLesson } from '../runs/lesson-link.tsx';
import { linkTo, useSession } from '../shell/session.ts';
import { FailureChart } from './failure-chart.tsx';

export type FailureGroup = ApiOutput<'listFailures'>['failures'][number];

const kinds: Record<FailureGroup['kind'], [title: string, text: string]> = {
  'tool-error': ['A tool failed', 'The error'],
  correction: ['Corrected', 'The correction'],
  'low-score': ['Scored low', 'The answer'],
};

function Examples({ group: { kind, scope, examples } }: { group: FailureGroup }): ReactNode {
  return (
    <div className="divided">
      {examples.map(({ runId, createdAt, input, text }) => (
        <div key={runId} className="stack tight">
          <Text className="clamp">{input}</Text>
          <Text className="clamp muted">{`${kinds[kind][1]}: ${text}`}</Text>
          <p className="facts">
            <Time at={createdAt} />
            <Link to={linkTo('runs/run', scope, { id: runId })}>See the run</Link>
          </p>
        </div>
      ))}
    </div>
  );
}

export function FailureCard({ group, isLinked }: { group: FailureGroup; isLinked: boolean }): ReactNode {
  const session = useSession();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (isLinked) heading.current?.focus();
  }, [isLinked]);
  const { scope, kind, title, count, occurrences, days, examples, lessons, cameBack } = group;
  const times = lessons.flatMap(({ status, liveAt }) => (status === 'live' && liveAt ? Date.parse(liveAt) : []));
  return (
    <section className="card stack failure">
      <div className="stack tight">
        <h2 ref={heading} tabIndex={-1} className="text clamp">
          <Visible>{title}</Visible>
        </h2>
        <p className="facts">
          <b>{counted(count, 'run')}</b>
          {occurrences > count && <span>{number(occurrences)} times in all</span>}
          <Tag>{kinds[kind][0]}</Tag>
          {scope.length > session.scope.length && <Visible>{`In ${scopeName(scope)}`}</Visible>}
        </p>
      </div>
      {cameBack && (
        <Notice tone="unsure" title="It came back.">
          {counted(cameBack.count, 'run')} failed this way after its lesson went live, the latest on{' '}
          <Time at={cameBack.lastAt} />.
        </Notice>
      )}
      <div className="halves">
        {count > 1 && days.length > 0 && (
          <FailureChart days={days} liveAt={times.length > 0 ? Math.min(...times) : undefined} />
        )}
        <div className="stack tight">
          {lessons.length === 0 && (
            <p className="muted">It has no lesson yet. Correct one of its examples, or add a lesson to the playbook.</p>
          )}
          {lessons.map(({ status, liveAt, ...lesson }) => (
            <TaughtLesson key={lesson.id} lesson={{ ...lesson, state: status }} scope={scope}>
              {status === 'live' && liveAt && (
                <span>
                  Since <Time at={liveAt} />
                </span>
              )}
            </TaughtLesson>
          ))}
        </div>
      </div>
      {examples.length > 0 ? (
        <details open={isLinked}>
          <summary>{counted(examples.length, 'example')}</summary>
          <Examples group={group} />
        </details>
      ) : (
        <p className="muted">Its runs are no longer stored.</p>
      )}
    </section>
  );
}
