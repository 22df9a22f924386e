import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useLive } from '../api/hooks.ts';
import { Card } from '../parts/layout.tsx';
import { Visible } from '../parts/text.tsx';
import { counted, scopeName } from '../parts/words.ts';
import { linkTo, useSession } from './session.ts';

/** Beside an empty playbook: where the lessons are, if there are any. */
export function Elsewhere(): ReactNode {
  const { access, scope, isAdmin } = useSession();
  const { data } = useLive('getElsewhere', { scope }, {}, { everyMs: 10_000, enabled: isAdmin });
  if (!data) return null;
  const { scopes, scopeCount, hasOwnLessons, otherNames } = data;
  if (scopeCount === 0 && !hasOwnLessons && otherNames.length === 0) return null;
  return (
    <Card title="There are lessons elsewhere">
      {scopeCount > 0 && (
        <div className="stack tight">
          <p>
            {counted(scopeCount, 'scope')} below this one {scopeCount === 1 ? 'has' : 'have'} lessons:
          </p>
          <ul>
            {scopes.map(({ scope, lessons }) => (
              <li key={JSON.stringify(scope)}>
                <Link to={linkTo('playbook', scope)}>
                  <Visible>{scopeName(scope)}</Visible>
                </Link>{' '}
                <span className="muted">{counted(lessons, 'lesson')}</span>
              </li>
            ))}
          </ul>
          {scopeCount > scopes.length && <p className="muted">Choose a scope in the menu to find the others.</p>}
        </div>
      )}
      {hasOwnLessons && (
        <p>
          Some users have <Link to={linkTo('own-lessons', scope)}>lessons of their own</Link>, which are not shared yet.
        </p>
      )}
      {otherNames.length > 0 && (
        <p>
          This is the playbook <b>{access.name}</b>. The same store also holds{' '}
          <b>
            <Visible>{otherNames.slice(0, 20).join(', ')}</Visible>
          </b>
          {otherNames.length > 20 && ' and more'}. To open one, run <code>ace studio --name NAME</code>.
        </p>
      )}
    </Card>
  );
}
