import type { ReactNode } from 'react';
import { Link, useNavigate, useSearchParams } from 'react-router';
import { useLive } from '../api/hooks.ts';
import { FilterForm, filtersIn, requestFor } from '../find-runs/filters.tsx';
import { RunRow } from '../find-runs/run-row.tsx';
import { Empty, Notice, View } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Pager } from '../parts/pager.tsx';
import { counted } from '../parts/words.ts';
import { linkTo, useSession } from '../shell/session.ts';
import '../find-runs/find-runs.css';

export function RunsView(): ReactNode {
  const { scope } = useSession();
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const filters = filtersIn(params);
  const request = requestFor(filters);
  const isFiltered = Object.keys(request).length > 0;
  const offset = Number(params.get('offset')) || undefined;
  const page = useLive(
    'listRuns',
    { scope },
    { includeBelow: 'true', ...request, offset },
    { everyMs: isFiltered ? 10_000 : 2000 },
  );
  const failed = useLive(
    'listRuns',
    { scope },
    { includeBelow: 'true', status: 'failed', limit: 1 },
    { everyMs: 30_000 },
  ).data?.runs[0];
  const found = page.data && (offset ?? 0) + page.data.runs.length;

  return (
    <View title="Runs" lead="A run is one task that your agent did. Open one to see its steps and give feedback.">
      {failed && filters.result !== 'failed' && (
        <Notice tone="unsure" title="Learning has failed on some runs.">
          Their feedback is kept. <Link to={linkTo('runs', scope, { result: 'failed' })}>See why, and try again</Link>
        </Notice>
      )}
      <FilterForm filters={filters} onChange={(next) => navigate(linkTo('runs', scope, next), { replace: true })} />
      <div className={isFiltered ? 'row apart' : 'unseen'}>
        <span role="status" className="muted">
          {isFiltered &&
            found !== undefined &&
            `${page.data?.next === undefined ? '' : 'More than '}${counted(found, 'run')} found`}
        </span>
        {isFiltered && <Link to={linkTo('runs', scope)}>Show all runs</Link>}
      </div>
      <Loaded query={page}>
        {({ runs, next }) => (
          <>
            {runs.length > 0 ? (
              <div className="card list">
                <div>
                  {runs.map((run) => (
                    <RunRow key={JSON.stringify([run.scope, run.id])} run={run} />
                  ))}
                </div>
              </div>
            ) : isFiltered ? (
              <Empty title="No such runs">
                A run must have every word and pass every filter. What was redacted, such as an e-mail address, cannot
                be found.
              </Empty>
            ) : (
              <Empty title="No runs yet">
                Call your agent through an ACE adapter that uses this playbook’s name and store, and its runs appear
                here.
              </Empty>
            )}
            <Pager
              newest={offset !== undefined && linkTo('runs', scope, filters)}
              older={next !== undefined && linkTo('runs', scope, { ...filters, offset: next })}
            />
          </>
        )}
      </Loaded>
    </View>
  );
}
