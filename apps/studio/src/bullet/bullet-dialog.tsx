import { type ReactNode, useId, useState } from 'react';
import { apply, type Operation } from '../api/client.ts';
import { useAction, useLive } from '../api/hooks.ts';
import type { Bullet } from '../api/types.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Form } from '../parts/form.tsx';
import { Field, Notice } from '../parts/layout.tsx';
import { useSession } from '../shell/session.ts';
import { DetailFields } from './detail-fields.tsx';
import { withDetails } from './details.ts';

function SectionField({ section }: { section: string | undefined }): ReactNode {
  const { scope } = useSession();
  const { data } = useLive('getPlaybook', { scope }, { includeRetired: 'false' });
  const listId = useId();
  const options = [...new Set(data?.sections ?? data?.bullets.map(({ section }) => section))].map((name) => (
    <option key={name}>{name}</option>
  ));
  if (data?.sections)
    return (
      <Field title="Section">
        <select name="section" defaultValue={section}>
          {options}
        </select>
      </Field>
    );
  return (
    <Field title="Section" hint="Pick one, or type a new one.">
      <input name="section" list={listId} defaultValue={section} maxLength={100} autoComplete="off" />
      <datalist id={listId}>{options}</datalist>
    </Field>
  );
}

/** Adds a bullet, or edits the given one. */
export function BulletDialog({ bullet: live, onClose }: { bullet?: Bullet; onClose(): void }): ReactNode {
  const { scope } = useSession();
  const action = useAction();
  const [bullet] = useState(live);

  const save = (field: (name: string) => string): void => {
    const [content, section] = [field('content'), field('section') || undefined];
    const metadata = withDetails(bullet?.metadata ?? {}, field);
    // Only what was edited is sent, so that a change made meanwhile to another field stands.
    const changes = {
      content: content === bullet?.content ? undefined : content,
      section: section === bullet?.section ? undefined : section,
      metadata,
    };
    if (bullet && Object.values(changes).every((value) => value === undefined)) return void onClose();
    const operation: Operation = bullet
      ? { type: 'update', id: bullet.id, ...changes }
      : { type: 'add', content, section, metadata, locked: field('locked') !== '' };
    action.run(() => apply(scope, operation), bullet ? 'Saved.' : 'Added to the playbook.', onClose);
  };

  return (
    <Dialog title={bullet ? 'Edit the bullet' : 'Add a bullet'} onClose={onClose}>
      <Form action={action} submit={bullet ? 'Save' : 'Add'} onSubmit={save} onCancel={onClose}>
        <Field title="Lesson" hint="One rule that stands on its own. The agent reads it word for word.">
          <textarea name="content" defaultValue={bullet?.content} required />
        </Field>
        {live?.content !== bullet?.content && (
          <Notice tone="unsure" title="It changed while you were editing. It now reads:">
            {live?.content}
          </Notice>
        )}
        <SectionField section={bullet?.section} />
        <DetailFields metadata={bullet?.metadata} />
        {!bullet && (
          <label className="choice">
            <input type="checkbox" name="locked" /> Lock it, so that learning cannot change or remove it
          </label>
        )}
      </Form>
    </Dialog>
  );
}
