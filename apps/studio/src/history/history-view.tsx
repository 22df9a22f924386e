import { type ReactNode, useState } from 'react';
import { Link, useSearchParams } from 'react-router';
import { useLive } from '../api/hooks.ts';
import type { Revision } from '../api/types.ts';
import { Capped } from '../parts/capped.tsx';
import { Empty, Notice, View } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Pager } from '../parts/pager.tsx';
import { Time } from '../parts/time.tsx';
import { counted, percent } from '../parts/words.ts';
import { linkTo, useSession } from '../shell/session.ts';
import { ChangeView, sourceNames } from './change-view.tsx';
import { RollbackDialog } from './rollback-dialog.tsx';

function RevisionCard({
  revision,
  source,
  changes,
  drop,
  createdAt,
  onUndo,
}: Revision & { onUndo(): void }): ReactNode {
  const { scope, mayEdit } = useSession();
  return (
    <section className="card divided" aria-label={`Revision ${revision}`}>
      <div className="row apart">
        <div>
          <h2>{sourceNames[source]}</h2>
          <p className="facts">
            <span>Revision {revision}</span>
            <Time at={createdAt} />
            <span>{counted(changes.length, 'change')}</span>
          </p>
        </div>
        {mayEdit && (
          <button type="button" onClick={onUndo}>
            Roll back to before this…
          </button>
        )}
      </div>
      {drop && (
        <Notice tone="unsure" title="ACE did this by itself.">
          The average score fell from {percent(drop.before.meanScore)} to {percent(drop.after.meanScore)} after revision{' '}
          {drop.revision}.
        </Notice>
      )}
      <Capped items={changes} first={3}>
        {(change, index) => (
          <ChangeView key={index} change={change}>
            <Link to={linkTo('playbook/bullet', scope, { id: change.after.id })}>{change.after.id}</Link>
          </ChangeView>
        )}
      </Capped>
    </section>
  );
}

export function HistoryView(): ReactNode {
  const { scope } = useSession();
  const before = Number(useSearchParams()[0].get('before')) || undefined;
  const history = useLive('listHistory', { scope }, { before });
  const [target, setTarget] = useState<number>();
  return (
    <View title="History" lead="Every change to the playbook, newest first.">
      <Loaded query={history}>
        {({ revisions, next }) => (
          <>
            {revisions.length === 0 && (
              <Empty title="No changes yet">
                Once a bullet is learned, added or edited, you can see the change here, and undo it.
              </Empty>
            )}
            {revisions.map((each) => (
              <RevisionCard key={each.revision} {...each} onUndo={() => setTarget(each.revision - 1)} />
            ))}
            <Pager
              newest={before !== undefined && linkTo('history', scope)}
              older={next !== undefined && linkTo('history', scope, { before: next })}
            />
          </>
        )}
      </Loaded>
      {target !== undefined && <RollbackDialog revision={target} onClose={() => setTarget(undefined)} />}
    </View>
  );
}
