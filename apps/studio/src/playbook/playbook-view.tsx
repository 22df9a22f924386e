import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { useSearchParams } from 'react-router';
import { useLive } from '../api/hooks.ts';
import type { Playbook } from '../api/types.ts';
import { BulletDialog } from '../bullet/bullet-dialog.tsx';
import { useKept } from '../drafts/kept.ts';
import { Empty, View } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { counted } from '../parts/words.ts';
import { Elsewhere } from '../shell/elsewhere.tsx';
import { useSession } from '../shell/session.ts';
import { BulletList } from './bullet-list.tsx';
import { Overview } from './overview.tsx';
import { filters, rowsOf, searcherOf } from './rows.ts';
import { type Choice, choiceIn, Toolbar } from './toolbar.tsx';

function Matches({ playbook, choice }: { playbook: Playbook; choice: Choice }): ReactNode {
  const { scope, mayEdit } = useSession();
  const { search, section, show, order } = choice;
  const find = useMemo(() => {
    const status = show === 'retired' ? 'retired' : 'active';
    const shown = playbook.bullets.filter((bullet) => bullet.status === status && filters[show][1](bullet, scope));
    return searcherOf(section ? shown.filter((bullet) => bullet.section === section) : shown);
  }, [playbook, scope, section, show]);
  const query = useDeferredValue(search);
  const found = useMemo(() => find(query), [find, query]);
  const rows = useMemo(() => rowsOf(found, order), [found, order]);
  return (
    <>
      <p className="unseen" aria-live="polite">
        {query && `${counted(found.length, 'lesson')} found`}
      </p>
      {found.length > 0 ? (
        <BulletList rows={rows} />
      ) : query || section || show !== 'active' ? (
        <Empty title="No lesson matches">Try fewer words, or show another section or kind of lesson.</Empty>
      ) : (
        <>
          <Elsewhere />
          <Empty title="No lessons here yet">
            Lessons appear here as your agent’s runs get feedback.
            {mayEdit && ' You can also add one that you already know.'}
          </Empty>
        </>
      )}
    </>
  );
}

export function PlaybookView(): ReactNode {
  const { scope, isAdmin, mayEdit } = useSession();
  const [params] = useSearchParams();
  const [isAdding, setAdding] = useKept('adding', false);
  const [choice, setChoice] = useState(() => choiceIn(params));
  const playbook = useLive('getPlaybook', { scope }, { includeRetired: String(isAdmin && choice.show === 'retired') });
  const overview = useMemo(
    () => !!playbook.data?.bullets.length && <Overview playbook={playbook.data} />,
    [playbook.data],
  );

  return (
    <View
      title="Playbook"
      lead="The lessons that your agent reads before it answers."
      action={
        mayEdit && (
          <button type="button" className="primary" onClick={() => setAdding(true)}>
            Add a lesson
          </button>
        )
      }
    >
      {overview}
      <Toolbar bullets={playbook.data?.bullets} choice={choice} onChange={setChoice} />
      <Loaded query={playbook}>{(data) => <Matches playbook={data} choice={choice} />}</Loaded>
      {isAdding && <BulletDialog onClose={() => setAdding(false)} />}
    </View>
  );
}
