import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Run, Scope } from '../api/types.ts';
import { Tag, type Tone } from '../parts/layout.tsx';
import { Text } from '../parts/text.tsx';
import { linkTo } from '../shell/session.ts';

type Taught = Run['result']['lessons'][number];

const views = {
  lesson: ['playbook/bullet', 'See the lesson'],
  own: ['own-lessons', 'See the user’s lesson'],
  proposal: ['review', 'See the proposal'],
} as const;

export function LessonLink({ to, scope, id }: { to: keyof typeof views; scope: Scope; id: string }): ReactNode {
  const [view, title] = views[to];
  return <Link to={linkTo(view, scope, { id })}>{title}</Link>;
}

const states: Record<Taught['state'], [string, Tone, (keyof typeof views)?]> = {
  live: ['In use', 'good', 'lesson'],
  retired: ['Retired', 'plain', 'lesson'],
  erased: ['Erased', 'plain'],
  own: ['Its user’s own', 'blue', 'own'],
  waiting: ['Waits in review', 'unsure', 'proposal'],
  rejected: ['Rejected', 'bad', 'proposal'],
};

/** A lesson that runs of `scope` have taught, with where it stands now. */
export function TaughtLesson({
  lesson: { id, state, content },
  scope,
  children,
}: {
  lesson: Omit<Taught, 'kind'>;
  scope: Scope;
  children?: ReactNode;
}): ReactNode {
  const [title, tone, view] = states[state];
  return (
    <div className="quote stack tight">
      {content && <Text>{content}</Text>}
      <p className="facts">
        <Tag tone={tone}>{title}</Tag>
        {children}
        {view && <LessonLink to={view} scope={scope} id={id} />}
      </p>
    </div>
  );
}
