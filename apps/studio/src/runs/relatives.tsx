import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Run } from '../api/types.ts';
import { Capped } from '../parts/capped.tsx';
import { Card, Pairs } from '../parts/layout.tsx';
import { Visible } from '../parts/text.tsx';
import { linkTo, useSession } from '../shell/session.ts';
import { shortened } from './evidence.tsx';
import { outcomes, ResultTag } from './learning.tsx';

function Relative({ relative, link }: { relative: Run['children'][number]; link: string }): ReactNode {
  const { access } = useSession();
  const { name, scope, runId, run } = relative;
  if (name !== access.name) {
    return (
      <p>
        <Visible>{`Run ${runId} is in the playbook “${name}”. Open Studio on that playbook to see it.`}</Visible>
      </p>
    );
  }
  if (!run) return <p>This run is no longer stored.</p>;
  return (
    <div className="stack tight">
      <Pairs pairs={{ 'It was asked': shortened(run.input), 'It answered': shortened(run.output) }} />
      <p className="facts">
        <ResultTag result={run.result} />
        {run.outcome && run.outcome !== 'completed' && <span>{outcomes[run.outcome]}</span>}
        <Link to={linkTo('runs/run', scope, { id: runId })}>{link}</Link>
      </p>
    </div>
  );
}

/** The agent that called this one, and those that this one called. */
export function Relatives({ run: { parent, children } }: { run: Run }): ReactNode {
  return (
    <>
      {parent && (
        <Card title="The agent that called it">
          <Relative relative={parent} link="See the calling agent’s run" />
        </Card>
      )}
      {children.length > 0 && (
        <Card title="Its sub-agents">
          <div className="divided">
            <Capped items={children} first={5}>
              {(child, index) => <Relative key={index} relative={child} link="See the sub-agent’s run" />}
            </Capped>
          </div>
        </Card>
      )}
    </>
  );
}
