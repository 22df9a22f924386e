import type { ApiOutput } from '@ace/server';
import { type ReactNode, useState } from 'react';
import { hasCode, write } from '../api/client.ts';
import { useAction, useLive } from '../api/hooks.ts';
import type { Change } from '../api/types.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Notice } from '../parts/layout.tsx';
import { Failure, Loaded } from '../parts/loaded.tsx';
import { useSession } from '../shell/session.ts';
import { Preview } from './change-list.tsx';

/** What undoing the entry does. */
export function undoingOf(entry: ApiOutput<'getDiff'>['bullets'][number]): Change {
  const before = entry.type === 'removed' ? { ...entry.before, status: 'retired' as const } : entry.after;
  const after = entry.type === 'added' ? { ...entry.after, status: 'retired' as const } : entry.before;
  return { type: 'rollback', before, after };
}

export function RollbackDialog({ revision, onClose }: { revision: number; onClose(): void }): ReactNode {
  const { scope } = useSession();
  const action = useAction();
  // Not polled, or it could change just under the click. A refused rollback reads it anew.
  const diff = useLive('getDiff', { scope }, { from: revision }, { everyMs: false });
  const isReady = diff.isSuccess && !diff.isFetching;
  // It is also read anew when the tab comes back into view, which the user may not notice.
  const [first, setFirst] = useState<number>();
  if (isReady && first === undefined) setFirst(diff.data.to);
  const seen = hasCode(action.error, 'stale-revision') ? diff.data?.to : first;
  const rollback = (): void =>
    action.run(() => write('rollback', { scope }, { revision, seen }), 'Rolled back.', onClose);
  return (
    <Dialog title={`Roll back to before revision ${revision + 1}?`} onClose={onClose}>
      <p>This undoes that revision and every later one. Votes are kept, and the rollback can itself be undone.</p>
      <Loaded query={diff}>{({ bullets }) => <Preview changes={bullets.map(undoingOf)} />}</Loaded>
      {hasCode(action.error, 'stale-revision') ? (
        <Notice tone="bad" title="That came too late.">
          {action.error?.message} The preview above is now up to date.
        </Notice>
      ) : (
        <Failure error={action.error} />
      )}
      <div className="row end">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" className="primary" aria-disabled={!isReady} onClick={() => isReady && rollback()}>
          Roll back
        </button>
      </div>
    </Dialog>
  );
}
