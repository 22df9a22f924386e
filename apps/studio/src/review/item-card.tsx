import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useAction } from '../api/hooks.ts';
import { Notice } from '../parts/layout.tsx';
import { Failure } from '../parts/loaded.tsx';
import { useSession } from '../shell/session.ts';
import { useDraftSubject } from './draft-dialog.tsx';
import { ConflictBody, ProposalBody } from './item-body.tsx';
import { type Decision, decisionsFor, type Item, subjectOf } from './items.ts';
import { useOutcome } from './use-outcome.ts';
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

function Settled({ item }: { item: Item }): ReactNode {
  return (
    <Notice tone="unsure" title="This no longer waits.">
      {useOutcome(item)?.what}
    </Notice>
  );
}

interface Props {
  item: Item;
  position: string;
  isGone: boolean;
  onDone(): void;
}

export function ItemCard({ item, position, isGone, onDone }: Props): ReactNode {
  const { mayEdit } = useSession();
  const action = useAction();
  const [, setSubject] = useDraftSubject();
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    // The first item may arrive by itself, while the user is busy in a dialog.
    if (!document.activeElement?.closest('dialog')) card.current?.focus();
  }, []);
  const decide = ({ draft, send, done }: Decision): void =>
    draft ? setSubject({ item }) : action.run(() => send(() => ''), done, onDone);
  const { seen } = subjectOf(item);
  const [read, setRead] = useState(seen);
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
          {!action.error && <Settled item={item} />}
          <div>
            <button type="button" onClick={onDone}>
              Move on
            </button>
          </div>
        </>
      ) : seen !== read ? (
        <>
          <Notice tone="unsure" title="This changed while you had it open.">
            Read it again before you decide.
          </Notice>
          <div>
            <button
              type="button"
              onClick={() => {
                action.reset();
                setRead(seen);
                card.current?.focus();
              }}
            >
              I have read it
            </button>
          </div>
        </>
      ) : (
        mayEdit && (
          <div className="row">
            {decisionsFor(item).map((decision) => (
              <DecisionButton key={decision.shortcut} decision={decision} onPress={() => decide(decision)} />
            ))}
          </div>
        )
      )}
      <Failure error={action.error} />
    </section>
  );
}
