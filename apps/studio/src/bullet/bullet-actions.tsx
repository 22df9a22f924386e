import type { ReactNode } from 'react';
import { apply, type Operation } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import type { Bullet } from '../api/types.ts';
import { useKept } from '../drafts/kept.ts';
import { Failure } from '../parts/loaded.tsx';
import { singleClick } from '../parts/single-click.ts';
import { useSession } from '../shell/session.ts';
import { BulletDialog } from './bullet-dialog.tsx';

export function BulletActions({ bullet }: { bullet: Bullet }): ReactNode {
  const { scope } = useSession();
  const action = useAction();
  const [editing, setEditing] = useKept<{ bullet: Bullet | undefined } | undefined>('editing', undefined);
  const { id, locked } = bullet;
  const isOwn = bullet.scope.length === scope.length;
  const isActive = bullet.status === 'active';
  const button = (title: string, operation: Operation, done: string): ReactNode => (
    <button type="button" onClick={singleClick(() => action.run(() => apply(scope, operation, bullet.seen), done))}>
      {title}
    </button>
  );
  if (!isOwn && locked) return null;

  return (
    <>
      <div className="row">
        {isOwn && isActive && (
          <>
            <button type="button" onClick={() => setEditing({ bullet })}>
              Edit
            </button>
            {button(
              locked ? 'Unlock' : 'Lock',
              { type: 'update', id, locked: !locked },
              locked ? 'Unlocked.' : 'Locked.',
            )}
          </>
        )}
        {isActive
          ? button(
              isOwn ? 'Retire' : 'Retire in this scope',
              { type: 'retire', id },
              'Retired. The agent no longer reads it.',
            )
          : button('Restore', { type: 'restore', id }, 'Restored.')}
        {isOwn && isActive && (
          <span className="muted">Learning leaves a locked lesson alone. A retired one can be restored.</span>
        )}
      </div>
      <Failure error={action.error} />
      {editing && (
        <BulletDialog
          bullet={editing.bullet}
          onGoOn={(now) => setEditing({ bullet: now })}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
