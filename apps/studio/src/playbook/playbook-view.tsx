import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { useSearchParams } from 'react-router';
import { useLive } from '../api/hooks.ts';
import type { Playbook } from '../api/types.ts';
import { BulletDialog } from '../bullet/bullet-dialog.tsx';
import { Empty, View } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { counted } from '../parts/words.ts';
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
        {query && `${counted(found.length, 'bullet')} found`}
      </p>
      {found.length > 0 ? (
        <BulletList rows={rows} />
      ) : query || section || show !== 'active' ? (
        <Empty title="No bullet matches">Try fewer words, or show another section or kind of bullet.</Empty>
      ) : (
        <Empty title="No bullets yet">
          Bullets appear here as your agent’s runs get feedback.
          {mayEdit && ' You can also add a rule that you already know.'}
        </Empty>
      )}
    </>
  );
}

export function PlaybookView(): ReactNode {
  const { scope, isAdmin, mayEdit } = useSession();
  const [params] = useSearchParams();
  const [isAdding, setAdding] = useState(false);
  const [choice, setChoice] = useState(() => choiceIn(params));
  const playbook = useLive('getPlaybook', { scope }, { includeRetired: String(isAdmin && choice.show === 'retired') });
  const overview = useMemo(() => playbook.data && <Overview playbook={playbook.data} />, [playbook.data]);

  return (
    <View
      title="Playbook"
      lead="What your agent reads before it answers. Each bullet holds one lesson."
      action={
        mayEdit && (
          <button type="button" className="primary" onClick={() => setAdding(true)}>
            Add a bullet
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
