import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { useLive } from '../api/hooks.ts';
import { Empty, View } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { linkTo, useSession } from '../shell/session.ts';
import { FailureCard, type FailureGroup } from './failure-card.tsx';
import './failures.css';

export function FailuresView(): ReactNode {
  const { scope } = useSession();
  const [params] = useSearchParams();
  const offset = Number(params.get('offset')) || undefined;
  const page = useLive('listFailures', { scope }, { includeBelow: 'true', offset }, { everyMs: 10_000 });
  const isLinked = ({ id }: FailureGroup): boolean => id === params.get('group');
  const cardOf = (group: FailureGroup): ReactNode => (
    <FailureCard key={JSON.stringify([group.scope, group.id])} group={group} isLinked={isLinked(group)} />
  );
  return (
    <View title="Recurring failures" lead="What goes wrong most often, and whether its lesson has put an end to it.">
      <Loaded query={page}>
        {({ failures, next }) => {
          const { recurring = [], single = [] } = Object.groupBy(failures, (group) =>
            group.count > 1 || isLinked(group) ? 'recurring' : 'single',
          );
          const more = (
            <div className="row apart">
              {offset ? <Link to={linkTo('failures', scope)}>Back to the largest</Link> : <span />}
              {next !== undefined && <Link to={linkTo('failures', scope, { offset: next })}>Smaller ones</Link>}
            </div>
          );
          return (
            <>
              {recurring.length === 0 && !offset && (
                <Empty title="Nothing has gone wrong twice">
                  Runs that fail for one cause are grouped here: a tool’s error, a correction or a low score.
                </Empty>
              )}
              {recurring.map(cardOf)}
              {single.length > 0 && (
                <details className="once" open={recurring.length === 0 && !!offset}>
                  <summary>Failures that happened only once</summary>
                  <div className="stack">{single.map(cardOf)}</div>
                </details>
              )}
              {more}
            </>
          );
        }}
      </Loaded>
    </View>
  );
}
