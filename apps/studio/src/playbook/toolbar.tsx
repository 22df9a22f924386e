import { type ReactNode, useMemo } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import type { Bullet } from '../api/types.ts';
import { linkTo, useSession } from '../shell/session.ts';
import { filters, orders } from './rows.ts';

export interface Choice {
  search: string;
  /** `''` for all. */
  section: string;
  show: keyof typeof filters;
  order: keyof typeof orders;
}

const keyIn = <Table extends object>(table: Table, key: string | null): keyof Table | undefined =>
  key !== null && Object.hasOwn(table, key) ? (key as keyof Table) : undefined;

export const choiceIn = (params: URLSearchParams): Choice => ({
  search: params.get('search') ?? '',
  section: params.get('section') ?? '',
  show: keyIn(filters, params.get('show')) ?? 'active',
  order: keyIn(orders, params.get('order')) ?? 'section',
});

interface Props {
  bullets: Bullet[] | undefined;
  choice: Choice;
  onChange(choice: Choice): void;
}

export function Toolbar({ bullets, choice, onChange }: Props): ReactNode {
  const { scope, isAdmin } = useSession();
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const sections = useMemo(() => [...new Set(bullets?.map(({ section }) => section))], [bullets]);
  const remember = (next: Choice): void => void navigate(linkTo('playbook', scope, { ...next }), { replace: true });
  const select = (name: keyof Choice, label: string, options: [value: string, title: string][]): ReactNode => (
    <select
      aria-label={label}
      value={choice[name]}
      onChange={({ target }) => {
        const next = { ...choice, [name]: target.value };
        onChange(next);
        remember(next);
      }}
    >
      {options.map(([value, title]) => (
        <option key={value} value={value}>
          {title}
        </option>
      ))}
    </select>
  );
  const kinds = Object.entries(filters).filter(
    ([name]) => (name !== 'retired' || isAdmin) && (name !== 'own' || scope.length > 0),
  );

  return (
    <search className="toolbar">
      <input
        type="search"
        aria-label="Search the lessons"
        placeholder="Search the lessons"
        value={choice.search}
        onChange={({ target }) => onChange({ ...choice, search: target.value })}
        // Not on each keystroke: browsers limit how often the address may change.
        onBlur={() => choice.search !== choiceIn(params).search && remember(choice)}
      />
      {select(
        'section',
        'Show section',
        [...new Set(['', ...sections, choice.section])].map((name) => [name, name || 'All sections']),
      )}
      {select(
        'show',
        'Show kind',
        kinds.map(([name, [title]]) => [name, title]),
      )}
      {select(
        'order',
        'Order',
        Object.entries(orders).map(([name, [title]]) => [name, title]),
      )}
    </search>
  );
}
