import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useLive } from '../api/hooks.ts';
import type { Run } from '../api/types.ts';
import { Card, Notice, Tag, View } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Visible } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { linkTo, useSession } from '../shell/session.ts';
import { FeedbackForm } from './feedback-form.tsx';
import { FeedbackList } from './feedback-list.tsx';
import { outcomes } from './learning.tsx';
import { OtherLessons, SentLessons } from './lessons.tsx';
import { Relatives } from './relatives.tsx';
import { ResultCard } from './result-card.tsx';
import { Steps } from './steps.tsx';
import './run.css';

function Facts({ run }: { run: Run }): ReactNode {
  const { id, scope, userId, replaces, repliesTo, followUpFrom } = run;
  const linkToRun = (id: string): string => linkTo('runs/run', scope, { id });
  return (
    <p className="facts">
      <Time at={run.createdAt} />
      <span>{run.outcome ? outcomes[run.outcome] : 'In progress'}</span>
      {userId && (
        <Link to={linkTo('runs', scope, { userId })}>
          User <Visible>{userId}</Visible>
        </Link>
      )}
      <span>
        Run <Visible>{id}</Visible>
      </span>
      {replaces && <Link to={linkToRun(replaces)}>Replaces an earlier answer</Link>}
      {repliesTo && <Link to={linkToRun(repliesTo)}>The run before it</Link>}
      {followUpFrom && <Link to={linkToRun(followUpFrom.runId)}>The run after it</Link>}
      {run.holdout?.isHeldOut && <Tag tone="blue">Held out, for comparison</Tag>}
    </p>
  );
}

function RunCards({ run }: { run: Run }): ReactNode {
  const { mayEdit } = useSession();
  if (run.input === undefined) {
    return (
      <>
        <Notice tone="unsure" title="Only its feedback has arrived.">
          The feedback is kept, and learned from if a run with the id{' '}
          <code>
            <Visible>{run.id}</Visible>
          </code>{' '}
          is stored in this scope.
        </Notice>
        <Card title="Feedback">
          <FeedbackList run={run} />
        </Card>
      </>
    );
  }
  return (
    <>
      <Card title="What happened">
        <Facts run={run} />
        <Steps run={run} />
      </Card>
      <Relatives run={run} />
      <Card title="Feedback">
        <FeedbackList run={run} />
        {mayEdit ? <FeedbackForm id={run.id} scope={run.scope} /> : run.feedback.length === 0 && <p>None yet.</p>}
      </Card>
      <ResultCard run={run} />
      <SentLessons run={run} />
      <OtherLessons run={run} />
    </>
  );
}

export function RunView({ id }: { id: string }): ReactNode {
  const { scope } = useSession();
  const run = useLive('getRun', { scope, id }, {});
  return (
    <View title="A run" lead="One task: what happened, what came of it, and which lessons the agent had.">
      <Loaded query={run}>{(data) => <RunCards run={data} />}</Loaded>
    </View>
  );
}
