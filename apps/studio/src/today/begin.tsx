import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Card } from '../parts/layout.tsx';
import { linkTo, useSession } from '../shell/session.ts';

export function Begin(): ReactNode {
  const { access, scope } = useSession();
  return (
    <Card title="No runs yet. Here is how to begin.">
      <ol className="steps">
        <li className="stack tight">
          <h3>Connect your agent</h3>
          <p>
            Give <code>createAce</code> this store and the name <code>{access.name}</code>, and wrap your model with the
            adapter for your framework.
            {scope.length > 0 && (
              <>
                {' '}
                Calls belong here when they have <code>scope: {JSON.stringify(scope)}</code>.
              </>
            )}{' '}
            Each answer then appears under Runs.
          </p>
        </li>
        <li className="stack tight">
          <h3>Say what was wrong</h3>
          <p>
            Call <code>ace.feedback(runId, {scope.length > 0 ? '{ comment, scope }' : '{ comment }'})</code>, or give
            feedback on a run here. ACE draws a lesson from it.
          </p>
        </li>
        <li className="stack tight">
          <h3>Or start from what you have</h3>
          <p>
            <code>ace learn</code> reads past conversations, and <code>ace train</code> reads examples. You can also{' '}
            <Link to={linkTo('playbook', scope)}>write a lesson yourself</Link>.
          </p>
        </li>
      </ol>
    </Card>
  );
}
