import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { useLive } from '../api/hooks.ts';
import type { Revision } from '../api/types.ts';
import { useKept } from '../drafts/kept.ts';
import { Empty, Notice, View } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Pager } from '../parts/pager.tsx';
import { Time } from '../parts/time.tsx';
import { counted, percent } from '../parts/words.ts';
import { linkTo, useSession } from '../shell/session.ts';
import { ChangeList } from './change-list.tsx';
import { originOf } from './origin.ts';
import { RollbackDialog } from './rollback-dialog.tsx';
import { UndoDialog } from './undo-dialog.tsx';

/** A revision to undo: alone, or with all that followed. */
interface Target {
  revision: number;
  isAlone: boolean;
}

function RevisionCard({ entry, onPick }: { entry: Revision; onPick(target: Target): void }): ReactNode {
  const { revision, source, changes, drop, createdAt } = entry;
  const { scope, mayEdit } = useSession();
  return (
    <section className="card divided" aria-label={`Revision ${revision}`}>
      <div className="row apart">
        <div>
          <h2 className="text">{originOf(entry)}</h2>
          <p className="facts">
            <span>Revision {revision}</span>
            <Time at={createdAt} />
            <span>{counted(changes.length, 'change')}</span>
          </p>
        </div>
        {mayEdit && (
          <div className="row">
            {source !== 'forgotten' && (
              <button type="button" onClick={() => onPick({ revision, isAlone: true })}>
                Undo only this…
              </button>
            )}
            <button type="button" onClick={() => onPick({ revision, isAlone: false })}>
              Roll back to before this…
            </button>
          </div>
        )}
      </div>
      {drop && (
        <Notice tone="unsure" title="ACE did this by itself.">
          The average score fell from {percent(drop.before.meanScore)} to {percent(drop.after.meanScore)} after revision{' '}
          {drop.revision}.
        </Notice>
      )}
      <ChangeList changes={changes} label={(id) => <Link to={linkTo('playbook/bullet', scope, { id })}>{id}</Link>} />
    </section>
  );
}

export function HistoryView(): ReactNode {
  const { scope } = useSession();
  const before = Number(useSearchParams()[0].get('before')) || undefined;
  const history = useLive('listHistory', { scope }, { before });
  const [target, setTarget] = useKept<Target | undefined>('undoing', undefined);
  const close = (): void => setTarget(undefined);
  return (
    <View title="History" lead="Every change to the playbook, newest first.">
      <Loaded query={history}>
        {({ revisions, next }) => (
          <>
            {revisions.length === 0 && (
              <Empty title="No changes yet">
                Once a lesson is learned, added or edited, you can see the change here, and undo it.
              </Empty>
            )}
            {revisions.map((each) => (
              <RevisionCard key={each.revision} entry={each} onPick={setTarget} />
            ))}
            <Pager
              newest={before !== undefined && linkTo('history', scope)}
              older={next !== undefined && linkTo('history', scope, { before: next })}
            />
          </>
        )}
      </Loaded>
      {target?.isAlone && <UndoDialog revision={target.revision} onClose={close} />}
      {target?.isAlone === false && <RollbackDialog revision={target.revision - 1} onClose={close} />}
    </View>
  );
}
