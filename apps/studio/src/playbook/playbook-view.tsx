import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import { useLive } from '../api/hooks.ts';
import type { Playbook } from '../api/types.ts';
import { BulletDialog } from '../bullet/bullet-dialog.tsx';
import { Empty, View } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { counted } from '../parts/words.ts';
import { linkTo, useSession } from '../shell/session.ts';
import { BulletList } from './bullet-list.tsx';
import { Overview } from './overview.tsx';
import { filters, orders, rowsOf, searcherOf } from './rows.ts';

interface Choice {
  search: string;
  show: keyof typeof filters;
  order: keyof typeof orders;
}

const keyIn = <Table extends object>(table: Table, key: string | null): keyof Table | undefined =>
  key !== null && Object.hasOwn(table, key) ? (key as keyof Table) : undefined;

function Matches({ playbook, choice }: { playbook: Playbook; choice: Choice }): ReactNode {
  const { mayEdit } = useSession();
  const { search, show, order } = choice;
  const find = useMemo(() => {
    const status = show === 'retired' ? 'retired' : 'active';
    return searcherOf(playbook.bullets.filter((bullet) => bullet.status === status && filters[show][1](bullet)));
  }, [playbook, show]);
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
      ) : query || show !== 'active' ? (
        <Empty title="No lesson matches">Try fewer words, or show another kind of lesson.</Empty>
      ) : (
        <Empty title="No lessons yet">
          Lessons appear here as your agent’s runs get feedback.
          {mayEdit && ' You can also add a rule that you already know.'}
        </Empty>
      )}
    </>
  );
}

export function PlaybookView(): ReactNode {
  const { scope, isAdmin, mayEdit } = useSession();
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const [isAdding, setAdding] = useState(false);
  const [choice, setChoice] = useState<Choice>({
    search: params.get('search') ?? '',
    show: keyIn(filters, params.get('show')) ?? 'active',
    order: keyIn(orders, params.get('order')) ?? 'section',
  });
  const playbook = useLive('getPlaybook', { scope }, { includeRetired: String(isAdmin && choice.show === 'retired') });
  const overview = useMemo(() => playbook.data && <Overview playbook={playbook.data} />, [playbook.data]);
  // The address follows once a control is left: browsers limit how often it may change.
  const remember = (next: Choice): void => void navigate(linkTo('playbook', scope, { ...next }), { replace: true });
  const select = (name: 'show' | 'order', label: string, options: [string, [string, unknown]][]): ReactNode => (
    <select
      aria-label={label}
      value={choice[name]}
      onChange={({ target }) => {
        const next = { ...choice, [name]: target.value };
        setChoice(next);
        remember(next);
      }}
    >
      {options.map(([value, [title]]) => (
        <option key={value} value={value}>
          {title}
        </option>
      ))}
    </select>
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
      <search className="toolbar">
        <input
          type="search"
          aria-label="Search the lessons"
          placeholder="Search the lessons"
          value={choice.search}
          onChange={({ target }) => setChoice({ ...choice, search: target.value })}
          onBlur={() => choice.search !== (params.get('search') ?? '') && remember(choice)}
        />
        {select(
          'show',
          'Show',
          Object.entries(filters).filter(([name]) => isAdmin || name !== 'retired'),
        )}
        {select('order', 'Order', Object.entries(orders))}
      </search>
      <Loaded query={playbook}>{(data) => <Matches playbook={data} choice={choice} />}</Loaded>
      {isAdding && <BulletDialog onClose={() => setAdding(false)} />}
    </View>
  );
}
