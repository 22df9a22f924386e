import type { ReactNode } from 'react';
import { write } from '../api/client.ts';
import { useAction, useLive } from '../api/hooks.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Form } from '../parts/form.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { useSession } from '../shell/session.ts';
import { Preview } from './change-list.tsx';
import { undoingOf } from './rollback-dialog.tsx';

export function UndoDialog({ revision, onClose }: { revision: number; onClose(): void }): ReactNode {
  const { scope } = useSession();
  const action = useAction();
  const diff = useLive('getDiff', { scope }, { to: revision }, { everyMs: false });
  const undo = (): void => action.run(() => write('undoRevision', { scope }, { revision }), 'Undone.', onClose);
  return (
    <Dialog title={`Undo revision ${revision} alone?`} onClose={onClose}>
      <p>Later revisions stay. If one of them builds on this one, nothing is undone, and you are told which.</p>
      <Form action={action} submit="Undo" onSubmit={() => diff.isSuccess && undo()} onCancel={onClose}>
        <Loaded query={diff}>{({ bullets }) => <Preview changes={bullets.map(undoingOf)} />}</Loaded>
      </Form>
    </Dialog>
  );
}
