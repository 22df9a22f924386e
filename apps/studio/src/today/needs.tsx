import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Scope, Today } from '../api/types.ts';
import type { Tone } from '../parts/layout.tsx';
import { Visible } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { counted, number, scopeName } from '../parts/words.ts';
import { linkTo } from '../shell/session.ts';

/** Something that needs a person. */
export interface Need {
  title: string;
  tone: Tone;
  text: string;
  to?: string;
  /** The first few cases. */
  links?: { to: string; name: string; note: ReactNode }[];
}

export function NeedItem({ title, tone, text, to, links = [] }: Need): ReactNode {
  return (
    <li className={`need stack tight ${tone}`}>
      <h2>{to ? <Link to={to}>{title}</Link> : title}</h2>
      <p>{text}</p>
      {links.length > 0 && (
        <ul className="stack tight">
          {links.map(({ to, name, note }, index) => (
            <li key={index}>
              <Link to={to}>
                <Visible>{name}</Visible>
              </Link>{' '}
              <span className="muted">{note}</span>
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}

const waitingIn = ({ proposals, conflicts }: { proposals: number; conflicts: number }): string =>
  [proposals > 0 && counted(proposals, 'proposal'), conflicts > 0 && counted(conflicts, 'conflict')]
    .filter(Boolean)
    .join(' and ');

export function needsIn({ review, rollbacks, failedRuns, unmatched, isBudgetSpent }: Today, scope: Scope): Need[] {
  const isBelow = review.scopes.some((each) => each.scope.length > scope.length);
  const needs: (Need | false)[] = [
    review.scopeCount > 0 && {
      title: `${waitingIn(review)} to review`,
      tone: 'blue',
      text: [
        review.proposals > 0 && 'A proposal is not used until you approve it.',
        review.conflicts > 0 && 'A conflict is two lessons in use that may disagree.',
        review.scopeCount > review.scopes.length && `They are in ${number(review.scopeCount)} scopes. These have most:`,
      ]
        .filter(Boolean)
        .join(' '),
      to: linkTo('review', scope),
      links: (isBelow ? review.scopes : []).map((each) => ({
        to: linkTo('review', each.scope),
        name: scopeName(each.scope),
        note: waitingIn(each),
      })),
    },
    rollbacks.length > 0 && {
      title: 'Lessons were rolled back automatically',
      tone: 'unsure',
      text: 'Scores fell after they were learned. Check that the right ones went.',
      links: rollbacks.map(({ scope, revision, createdAt }) => ({
        to: linkTo('history', scope, { before: revision + 1 }),
        name: `${scopeName(scope)}, revision ${revision}`,
        note: <Time at={createdAt} />,
      })),
    },
    failedRuns > 0 && {
      title: `Learning failed on ${counted(failedRuns, 'run')}`,
      tone: 'bad',
      text: 'Open a run to see why, and to try again.',
      to: linkTo('runs', scope, { result: 'failed' }),
    },
    isBudgetSpent && {
      title: 'Today’s budget for learning is spent',
      tone: 'unsure',
      text: 'New feedback is kept, and waits until midnight UTC, or until you raise the budget. Your agent answers as usual.',
      to: linkTo('results', scope),
    },
    unmatched.count > 0 && {
      title: `Feedback names ${counted(unmatched.count, 'unknown run')}${unmatched.count >= 100 ? ' or more' : ''}`,
      tone: 'unsure',
      text: 'Nothing is learned from it. Check that your app sends feedback with the run’s id and its scope.',
      links: unmatched.examples.map(({ scope, runId, createdAt }) => ({
        to: linkTo('runs/run', scope, { id: runId }),
        name: runId,
        note: (
          <>
            <Visible>{scopeName(scope)}</Visible>, <Time at={createdAt} />
          </>
        ),
      })),
    },
  ];
  return needs.filter((need) => need !== false);
}
