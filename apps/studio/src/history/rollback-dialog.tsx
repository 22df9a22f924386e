import type { ApiOutput } from '@ace/server';
import type { ReactNode } from 'react';
import { write } from '../api/client.ts';
import { useAction, useLive } from '../api/hooks.ts';
import type { Change } from '../api/types.ts';
import { Capped } from '../parts/capped.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Failure, Loaded } from '../parts/loaded.tsx';
import { counted } from '../parts/words.ts';
import { useSession } from '../shell/session.ts';
import { ChangeView } from './change-view.tsx';

function changeOf(entry: ApiOutput<'getDiff'>['bullets'][number]): Change {
  const before = entry.type === 'added' ? { ...entry.after, status: 'retired' as const } : entry.before;
  const after = entry.type === 'removed' ? { ...entry.before, status: 'retired' as const } : entry.after;
  return { type: 'rollback', before, after };
}

export function RollbackDialog({ revision, onClose }: { revision: number; onClose(): void }): ReactNode {
  const { scope } = useSession();
  const action = useAction();
  const latest = useLive('listHistory', { scope }, { limit: 1 }).data?.revisions[0]?.revision;
  const diff = useLive('getDiff', { scope }, { from: latest, to: revision }, { enabled: latest !== undefined });
  const rollBack = (): void => action.run(() => write('rollBack', { scope }, { revision }), 'Rolled back.', onClose);
  return (
    <Dialog title={`Roll back to before revision ${revision + 1}?`} onClose={onClose}>
      <p>This undoes that revision and every later one. Votes are kept, and the rollback can itself be undone.</p>
      <Loaded query={diff}>
        {({ bullets }) => (
          <div className="quote divided">
            <p>
              <b>
                {bullets.length > 0
                  ? `${counted(bullets.length, 'lesson')} will change`
                  : 'No lesson will read differently'}
              </b>
            </p>
            <Capped items={bullets} first={5}>
              {(entry) => (
                <ChangeView key={entry.id} change={changeOf(entry)}>
                  {entry.id}
                </ChangeView>
              )}
            </Capped>
          </div>
        )}
      </Loaded>
      <Failure error={action.error} />
      <div className="row end">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" className="primary" disabled={!diff.data} onClick={rollBack}>
          Roll back
        </button>
      </div>
    </Dialog>
  );
}
