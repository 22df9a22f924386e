import { type ReactNode, useId } from 'react';
import { type Operation, write } from '../api/client.ts';
import { useAction, useLive } from '../api/hooks.ts';
import type { Bullet, Playbook, Scope } from '../api/types.ts';
import { changesOf, News } from '../drafts/news.tsx';
import { TryIt } from '../evidence/try-it.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Form } from '../parts/form.tsx';
import { Field } from '../parts/layout.tsx';
import { useSession } from '../shell/session.ts';
import { DetailFields } from './detail-fields.tsx';
import { withDetails } from './details.ts';

export function LessonField({ content }: { content: string | undefined }): ReactNode {
  return (
    <Field title="Lesson" hint="One point that stands on its own. The agent reads it word for word.">
      {/* biome-ignore lint/a11y/noAutofocus: a form that starts over has lost the button that had the focus */}
      <textarea name="content" defaultValue={content} required autoFocus />
    </Field>
  );
}

function SectionField({
  playbook,
  section,
}: {
  playbook: Playbook | undefined;
  section: string | undefined;
}): ReactNode {
  const listId = useId();
  const inUse = playbook?.bullets.flatMap(({ status, section }) => (status === 'active' ? section : []));
  const options = [...new Set(playbook?.sections ?? inUse)].map((name) => <option key={name}>{name}</option>);
  if (playbook?.sections)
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

function operationsFor(bullet: Bullet | undefined, field: (name: string) => string): Operation[] {
  const [content, section] = [field('content'), field('section') || undefined];
  const metadata = withDetails(bullet?.metadata ?? {}, field);
  if (!bullet) return [{ type: 'add', content, section, metadata, locked: field('locked') !== '' }];
  const { id } = bullet;
  const changes = {
    content: content === bullet.content ? undefined : content,
    section: section === bullet.section ? undefined : section,
    metadata,
  };
  const isEdited = Object.values(changes).some((value) => value !== undefined);
  return isEdited ? [{ type: 'update', id, ...changes }] : [];
}

interface Props {
  /** By default, the one on show. */
  scope?: Scope;
  /** As it was when the edit began. Without it, a lesson is added. */
  bullet?: Bullet | undefined;
  /** The user has seen that the lesson has changed, or is gone, and goes on from there. */
  onGoOn?(bullet: Bullet | undefined): void;
  onClose(): void;
  onSaved?(): void;
}

export function BulletDialog({ scope: given, bullet, onGoOn, onClose, onSaved = onClose }: Props): ReactNode {
  const session = useSession();
  const scope = given ?? session.scope;
  const action = useAction();
  const playbook = useLive('getPlaybook', { scope }, { includeRetired: 'true' });
  const live = playbook.data?.bullets.find(({ id }) => id === bullet?.id);
  // An answer from before this was opened may be older than `bullet`.
  const hasChanged = bullet && playbook.data && playbook.isFetchedAfterMount && live?.seen !== bullet.seen;

  const save = (field: (name: string) => string): void => {
    const operations = operationsFor(bullet, field);
    const done = bullet?.status === 'retired' ? 'Saved. It stays retired until you restore it.' : 'Saved.';
    action.run(
      async () => operations.length > 0 && write('applyDelta', { scope }, { operations, seen: bullet?.seen }),
      bullet ? done : 'Added to the playbook.',
      onSaved,
    );
  };

  return (
    <Dialog title={bullet ? 'Edit the lesson' : 'Add a lesson'} onClose={onClose}>
      <Form
        key={bullet?.seen}
        name="lesson"
        action={action}
        submit={bullet ? 'Save' : 'Add'}
        onSubmit={save}
        onCancel={onClose}
      >
        <LessonField content={bullet?.content} />
        <SectionField playbook={playbook.data} section={bullet?.section} />
        <DetailFields metadata={bullet?.metadata} />
        {!bullet && (
          <label className="choice">
            <input type="checkbox" name="locked" /> Lock it, so that learning cannot change or remove it
          </label>
        )}
        <TryIt
          scope={scope}
          change={(field) => (bullet ? { edit: bullet.id, content: field('content') } : { add: field('content') })}
        />
        {hasChanged && (
          <News
            what={`It was ${live ? changesOf(bullet, live) : 'removed'} while you were editing.`}
            texts={live && live.content !== bullet.content ? [live.content] : []}
            goOn={live ? 'Go on from here' : 'Go on with a new lesson'}
            onGoOn={() => {
              action.reset();
              onGoOn?.(live);
            }}
          />
        )}
      </Form>
    </Dialog>
  );
}
