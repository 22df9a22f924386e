import type { ReactNode } from 'react';
import type { Change } from '../api/types.ts';
import { Capped } from '../parts/capped.tsx';
import { Notice } from '../parts/layout.tsx';
import { counted } from '../parts/words.ts';
import { ChangeView, overridesLock } from './change-view.tsx';

/** An import can lock thousands. */
const maxLockedShown = 100;

/** Those that override a lock come first, and are not left behind "Show more". */
export function ChangeList({ changes, label }: { changes: Change[]; label(id: string): ReactNode }): ReactNode {
  const locked = changes.filter(overridesLock);
  const first = Math.min(locked.length, maxLockedShown) + 3;
  return (
    <Capped key={first} items={[...locked, ...changes.filter((change) => !overridesLock(change))]} first={first}>
      {(change, index) => (
        <ChangeView key={index} change={change}>
          {label(change.after.id)}
        </ChangeView>
      )}
    </Capped>
  );
}

/** What a rollback or an undo is about to do. */
export function Preview({ changes }: { changes: Change[] }): ReactNode {
  const locked = changes.filter(overridesLock).length;
  return (
    <>
      {locked > 0 && (
        <Notice tone="unsure" title={`This changes ${counted(locked, 'locked lesson')}.`}>
          A lock keeps learning away, but it does not stop you.
        </Notice>
      )}
      <div className="quote divided">
        <p>
          <b>
            {changes.length > 0
              ? `${counted(changes.length, 'lesson')} will change`
              : 'No lesson will read differently'}
          </b>
        </p>
        <ChangeList changes={changes} label={(id) => id} />
      </div>
    </>
  );
}
