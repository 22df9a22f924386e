import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { Link, useSearchParams } from 'react-router';
import { useLive } from '../api/hooks.ts';
import { Trial } from '../evidence/trial.tsx';
import { Card, Empty, View } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { linkTo, useSession } from '../shell/session.ts';
import { DraftDialog } from './draft-dialog.tsx';
import { TeachingRuns } from './item-body.tsx';
import { ItemCard } from './item-card.tsx';
import { conflictItem, type Item, proposalItem } from './items.ts';
import { emptyQueue, opened, type Queue, refreshed, stepped, without } from './queue-state.ts';
import { useShortcut } from './use-shortcut.ts';

function QueueView({ listed, empty }: { listed: Item[]; empty: ReactNode }): ReactNode {
  const [queue, setQueue] = useState<Queue<Item>>(() => refreshed(emptyQueue, listed));
  useEffect(() => setQueue((now) => refreshed(now, listed)), [listed]);
  const { items, open, isGone } = queue;
  const index = items.findIndex(({ key }) => key === open);
  const item = items[index];
  useShortcut('j', () => setQueue((now) => (now.isGone && now.open ? without(now, now.open) : stepped(now, 1))));
  useShortcut('k', () => setQueue((now) => stepped(now, -1)));
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    // `scrollIntoView` would move the page too.
    const [first, row] = [0, index].map((at) => list.current?.children[at] as HTMLElement | undefined);
    if (first && row) list.current?.scrollTo({ top: row.offsetTop - first.offsetTop - list.current.clientHeight / 2 });
  }, [index]);

  const body = item && (
    <>
      <p className="muted shortcuts">
        <span>
          <kbd>J</kbd> next
        </span>{' '}
        <span>
          <kbd>K</kbd> previous
        </span>{' '}
        Each button shows its own key.
      </p>
      <div className="review">
        <ol ref={list} className="card list queue" aria-label="Queue">
          {items.map(({ key, title, text }) => (
            <li key={key}>
              <button
                type="button"
                aria-current={key === open}
                tabIndex={key === open ? 0 : -1}
                onClick={() => setQueue((now) => opened(now, key))}
              >
                <span className="muted">{title}</span>
                <span className="clamp">{text.slice(0, 200)}</span>
              </button>
            </li>
          ))}
        </ol>
        <div key={item.key} className="stack">
          <ItemCard
            item={item}
            position={`${index + 1} of ${items.length}`}
            isGone={isGone}
            onDone={() => setQueue((now) => without(now, item.key))}
          />
          {'proposal' in item && !isGone && item.proposal.status !== 'stale' && (
            <Card title="Does it work?">
              <Trial key={item.text} scope={item.proposal.scope} of={{ proposal: item.proposal.id }} />
            </Card>
          )}
          {'proposal' in item && <TeachingRuns proposal={item.proposal} />}
        </div>
      </div>
    </>
  );
  return (
    <>
      {body ?? empty}
      <DraftDialog onDone={(key) => setQueue((now) => without(now, key))} />
    </>
  );
}

function Waiting(): ReactNode {
  const { scope } = useSession();
  const proposals = useLive('listProposals', { scope }, { includeBelow: 'true', isServed: 'false' });
  const conflicts = useLive('listConflicts', { scope }, { includeBelow: 'true' });
  const listed = useMemo(
    () => [
      ...(proposals.data?.proposals ?? []).map(proposalItem),
      ...(conflicts.data?.conflicts ?? []).map(conflictItem),
    ],
    [proposals.data, conflicts.data],
  );
  const empty = (
    <Empty title="Nothing waits for you">
      A learned change waits here if it looks risky or may contradict another. To check every change first, set{' '}
      <code>review: 'all'</code> in your app.
    </Empty>
  );
  return (
    <Loaded query={proposals}>
      {() => <Loaded query={conflicts}>{() => <QueueView listed={listed} empty={empty} />}</Loaded>}
    </Loaded>
  );
}

function Rejected(): ReactNode {
  const { scope } = useSession();
  const all = useLive('listProposals', { scope }, { includeBelow: 'true', includeRejected: 'true', isServed: 'false' });
  const listed = useMemo(
    () => (all.data?.proposals ?? []).filter(({ status }) => status === 'rejected').map(proposalItem),
    [all.data],
  );
  const empty = (
    <Empty title="Nothing has been rejected">What you reject is kept here, in case you change your mind.</Empty>
  );
  return <Loaded query={all}>{() => <QueueView listed={listed} empty={empty} />}</Loaded>;
}

function Linked({ id }: { id: string }): ReactNode {
  const { scope } = useSession();
  const found = useLive('listProposals', { scope }, { id, includeRejected: 'true' });
  const listed = useMemo(() => (found.data?.proposals ?? []).map(proposalItem), [found.data]);
  const empty = (
    <Empty title="This no longer waits">
      If it was approved, it is in the <Link to={linkTo('history', scope)}>history</Link>.
    </Empty>
  );
  return <Loaded query={found}>{() => <QueueView listed={listed} empty={empty} />}</Loaded>;
}

export function ReviewView(): ReactNode {
  const { scope } = useSession();
  const [search] = useSearchParams();
  const id = search.get('id');
  if (id) {
    return (
      <View title="A proposal" lead={<Link to={linkTo('review', scope)}>See all that waits</Link>}>
        <Linked id={id} />
      </View>
    );
  }
  if (search.get('show') === 'rejected') {
    return (
      <View
        key="rejected"
        title="Rejected changes"
        lead={
          <>
            ACE will not learn these again, unless you approve them.{' '}
            <Link to={linkTo('review', scope)}>See what waits</Link>
          </>
        }
      >
        <Rejected />
      </View>
    );
  }
  return (
    <View
      title="Review"
      lead={
        <>
          Changes that wait for your decision.{' '}
          <Link to={linkTo('review', scope, { show: 'rejected' })}>See rejected ones</Link> or{' '}
          <Link to={linkTo('own-lessons', scope)}>users’ own lessons</Link>
        </>
      }
    >
      <Waiting />
    </View>
  );
}
