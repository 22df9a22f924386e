import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useAction } from '../api/hooks.ts';
import { DetailFields } from '../bullet/detail-fields.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Form } from '../parts/form.tsx';
import { Field, Notice } from '../parts/layout.tsx';
import { Failure } from '../parts/loaded.tsx';
import { useSession } from '../shell/session.ts';
import { ConflictBody, ProposalBody } from './item-body.tsx';
import { type Decision, decisionsFor, type Item } from './items.ts';
import { useShortcut } from './use-shortcut.ts';

/** The second half of a double click or a double tap would otherwise decide the next item, unread. */
const glanceMs = 500;

function DecisionButton({ decision, onPress }: { decision: Decision; onPress(): void }): ReactNode {
  const { shortcut, title, isPrimary } = decision;
  const [isSeen, setSeen] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setSeen, glanceMs, true);
    return () => clearTimeout(timer);
  }, []);
  const press = (): void => {
    if (isSeen) onPress();
  };
  useShortcut(shortcut, press);
  return (
    <button
      type="button"
      className={isPrimary ? 'primary' : ''}
      aria-keyshortcuts={shortcut}
      aria-disabled={!isSeen}
      onClick={press}
    >
      {title}
      <kbd aria-hidden>{shortcut.toUpperCase()}</kbd>
    </button>
  );
}

const settled = (
  <Notice tone="unsure" title="This no longer waits.">
    It was settled or changed elsewhere while you had it open.
  </Notice>
);

interface Props {
  item: Item;
  position: string;
  isGone: boolean;
  onDone(): void;
}

export function ItemCard({ item, position, isGone, onDone }: Props): ReactNode {
  const { mayEdit } = useSession();
  const action = useAction();
  const [editing, setEditing] = useState<Decision>();
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    // The first item may arrive by itself, while the user is busy with a control.
    if (!document.activeElement?.closest('select, dialog')) card.current?.focus();
  }, []);
  const decide = (decision: Decision, field = (_name: string): string => ''): void =>
    action.run(() => decision.send(field), decision.done, onDone);
  const isSettled = isGone && !action.isPending;

  return (
    <section ref={card} className="card stack" tabIndex={-1} aria-label={`${item.title}, ${position}`}>
      <div className="row apart">
        <h2>{item.title}</h2>
        <span className="muted">{position}</span>
      </div>
      {'proposal' in item ? <ProposalBody proposal={item.proposal} /> : <ConflictBody conflict={item.conflict} />}
      {isSettled ? (
        <>
          {!editing && settled}
          <div>
            <button type="button" onClick={onDone}>
              Move on
            </button>
          </div>
        </>
      ) : (
        mayEdit && (
          <div className="row">
            {decisionsFor(item).map((decision) => (
              <DecisionButton
                key={decision.shortcut}
                decision={decision}
                onPress={() => (decision.draft === undefined ? decide(decision) : setEditing(decision))}
              />
            ))}
          </div>
        )
      )}
      {!editing && <Failure error={action.error} />}
      {editing && (
        <Dialog title={editing.title} onClose={() => setEditing(undefined)}>
          <Form
            action={action}
            submit={editing.title}
            onSubmit={(field) => isSettled || decide(editing, field)}
            onCancel={() => setEditing(undefined)}
          >
            <Field title="Lesson" hint="The agent will read it word for word.">
              <textarea name="content" defaultValue={editing.draft?.content} required />
            </Field>
            {editing.draft?.metadata && <DetailFields metadata={editing.draft.metadata} />}
            {isSettled && settled}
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
      )}
    </section>
  );
}
