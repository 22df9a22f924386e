import type { ReactNode } from 'react';
import { useAction } from '../api/hooks.ts';
import type { Bullet, Scope } from '../api/types.ts';
import { BulletDialog, LessonField } from '../bullet/bullet-dialog.tsx';
import { DetailFields } from '../bullet/detail-fields.tsx';
import { useKept } from '../drafts/kept.ts';
import { News } from '../drafts/news.tsx';
import { TryIt } from '../evidence/try-it.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Form } from '../parts/form.tsx';
import { decisionsFor, type Item, subjectOf } from './items.ts';
import { useOutcome } from './use-outcome.ts';

/** The item as it was seen; or, once that was settled elsewhere, the lesson that the draft goes on with. */
type Subject = { item: Item } | { key: string; scope: Scope; lesson: Bullet | undefined };

export const useDraftSubject = (): [Subject | undefined, (subject: Subject | undefined) => void] =>
  useKept<Subject | undefined>('deciding', undefined);

const textsOf = (item: Item): string[] =>
  'proposal' in item ? [item.text] : [item.conflict.older.content, item.conflict.newer.content];

function ItemDialog({ item, onDone }: { item: Item; onDone(): void }): ReactNode {
  const [, setSubject] = useDraftSubject();
  const action = useAction();
  const outcome = useOutcome(item);
  const { scope, seen } = subjectOf(item);
  const decision = decisionsFor(item).find(({ draft }) => draft);
  if (!decision) return null;
  const close = (): void => setSubject(undefined);

  return (
    <Dialog title={decision.title} onClose={close}>
      <Form
        key={seen}
        name="lesson"
        action={action}
        submit={decision.title}
        onSubmit={(field) => action.run(() => decision.send(field), decision.done, onDone)}
        onCancel={close}
      >
        <LessonField content={decision.draft?.content} />
        {decision.draft?.metadata && <DetailFields metadata={decision.draft.metadata} />}
        {'proposal' in item && !outcome && (
          <TryIt scope={scope} change={(field) => ({ proposal: item.proposal.id, content: field('content') })} />
        )}
        {outcome && (
          <News
            what={outcome.what}
            texts={outcome.item ? textsOf(outcome.item) : outcome.lesson ? [outcome.lesson.content] : []}
            goOn={
              outcome.item
                ? 'Go on from here'
                : outcome.lesson
                  ? 'Go on by editing that lesson'
                  : 'Go on with a new lesson'
            }
            onGoOn={() => {
              action.reset();
              setSubject(outcome.item ? { item: outcome.item } : { key: item.key, scope, lesson: outcome.lesson });
            }}
          />
        )}
        <p className="muted shortcuts">
          <span>
            <kbd>Ctrl</kbd> <kbd>Enter</kbd> saves
          </span>{' '}
          <span>
            <kbd>Esc</kbd> cancels
          </span>
        </p>
      </Form>
    </Dialog>
  );
}

/** One for a view, outside its list: a draft has to outlast the item that it was begun on. */
export function DraftDialog({ onDone }: { onDone?(key: string): void }): ReactNode {
  const [subject, setSubject] = useDraftSubject();
  if (!subject) return null;
  const finish = (): void => {
    setSubject(undefined);
    onDone?.('item' in subject ? subject.item.key : subject.key);
  };
  if ('item' in subject) return <ItemDialog item={subject.item} onDone={finish} />;
  return (
    <BulletDialog
      scope={subject.scope}
      bullet={subject.lesson}
      onGoOn={(lesson) => setSubject({ ...subject, lesson })}
      onClose={() => setSubject(undefined)}
      onSaved={finish}
    />
  );
}
