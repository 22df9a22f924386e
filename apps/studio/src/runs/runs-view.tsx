import type { ApiOutput } from '@ace/server';
import type { ReactNode } from 'react';
import { Link, useNavigate, useSearchParams } from 'react-router';
import { useLive } from '../api/hooks.ts';
import type { Run } from '../api/types.ts';
import { Empty, Notice, View } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Pager } from '../parts/pager.tsx';
import { Text } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { percent, scopeName } from '../parts/words.ts';
import { linkTo, useSession } from '../shell/session.ts';
import { LearningTag, outcomes, reasonText, statuses } from './learning.tsx';

function RunRow({ run }: { run: ApiOutput<'listRuns'>['runs'][number] }): ReactNode {
  const { scope } = useSession();
  // The mean of its sources, as Results counts it.
  const scores = run.feedback.flatMap(({ score }) => score ?? []);
  const score = scores.length > 0 ? scores.reduce((sum, each) => sum + each) / scores.length : undefined;
  return (
    <Link className="item" to={linkTo('runs/run', run.scope, { id: run.id })}>
      <Text className="clamp">{run.input?.slice(0, 600) ?? 'Feedback has arrived, but its run has not.'}</Text>
      <p className="facts">
        <Time at={run.createdAt} />
        {run.scope.length > scope.length && <span>In {scopeName(run.scope)}</span>}
        {run.outcome && run.outcome !== 'completed' && <span>{outcomes[run.outcome]}</span>}
        {run.learning.reason && <span>{reasonText(run.learning.reason)}</span>}
      </p>
      <div className="aside">
        <LearningTag learning={run.learning} />
        {score !== undefined && <span className="muted">Scored {percent(score)}</span>}
      </div>
    </Link>
  );
}

export function RunsView(): ReactNode {
  const { scope } = useSession();
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const status = (Object.keys(statuses) as Run['learning']['status'][]).find((each) => each === params.get('status'));
  const offset = Number(params.get('offset')) || undefined;
  const page = useLive('listRuns', { scope }, { includeBelow: 'true', status, offset });
  const failed = useLive(
    'listRuns',
    { scope },
    { includeBelow: 'true', status: 'failed', limit: 1 },
    { everyMs: 30_000 },
  ).data?.runs[0];
  const link = (query: Record<string, string | number>): string =>
    linkTo('runs', scope, { status: status ?? '', ...query });

  return (
    <View title="Runs" lead="A run is one task that your agent did. Open one to see its steps and give feedback.">
      {failed && status !== 'failed' && (
        <Notice tone="unsure" title="Learning has failed on some runs.">
          Their feedback is kept. <Link to={link({ status: 'failed' })}>See why, and try again</Link>
        </Notice>
      )}
      <div className="toolbar">
        <select
          aria-label="Show"
          value={status ?? ''}
          onChange={({ target }) => navigate(link({ status: target.value }))}
        >
          <option value="">All runs</option>
          {Object.entries(statuses).map(([value, [title]]) => (
            <option key={value} value={value}>
              {title}
            </option>
          ))}
        </select>
      </div>
      <Loaded query={page}>
        {({ runs, next }) => (
          <>
            {runs.length > 0 ? (
              <div className="card list">
                <div>
                  {runs.map((run) => (
                    <RunRow key={[...run.scope, run.id].join()} run={run} />
                  ))}
                </div>
              </div>
            ) : status ? (
              <Empty title="No such runs">Show all runs to see the others.</Empty>
            ) : (
              <Empty title="No runs yet">
                Call your agent through an ACE adapter that uses this playbook’s name and store, and its runs appear
                here.
              </Empty>
            )}
            <Pager newest={offset !== undefined && link({})} older={next !== undefined && link({ offset: next })} />
          </>
        )}
      </Loaded>
    </View>
  );
}
