import type { Playbook, Scope } from '../api/types.ts';
import { detailsOf } from '../bullet/details.ts';
import { netOf } from '../evidence/effect.tsx';

export type Bullet = Playbook['bullets'][number];
export type Row = { key: string; bullet: Bullet } | { key: string; section: string; count: number };

export const filters = {
  active: ['In use', () => true],
  learned: ['Learned', ({ origin }) => origin === 'learned'],
  written: ['Written', ({ origin }) => origin === 'written'],
  imported: ['Imported', ({ origin }) => origin === 'imported'],
  untried: ['Untried', ({ effect }) => !effect],
  locked: ['Locked', ({ locked }) => locked],
  own: ['Not inherited', (bullet, scope) => bullet.scope.length === scope.length],
  retired: ['Retired', ({ status }) => status === 'retired'],
} satisfies Record<string, [string, (bullet: Bullet, scope: Scope) => boolean]>;

const measured = ({ effect }: Bullet): number => (effect ? netOf(effect) : 0);

export const orders = {
  section: ['By section', undefined],
  effect: ['Best effect', (a, b) => measured(b) - measured(a)],
  harm: ['Worst effect', (a, b) => measured(a) - measured(b)],
  best: ['Best votes', (a, b) => b.effectiveness - a.effectiveness],
  worst: ['Worst votes', (a, b) => a.effectiveness - b.effectiveness],
  newest: ['Newest', (a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt)],
} satisfies Record<string, [string, ((a: Bullet, b: Bullet) => number) | undefined]>;

const fold = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

/** Folds each text once, so that a keystroke only scans. A lesson matches if it holds every word. */
export function searcherOf(bullets: Bullet[]): (query: string) => Bullet[] {
  let texts: string[] | undefined;
  return (query) => {
    const words = fold(query).split(/\s+/).filter(Boolean);
    if (words.length === 0) return bullets;
    texts ??= bullets.map(({ id, section, content, metadata }) =>
      fold([id, section, content, ...Object.values(detailsOf(metadata))].join('\n')),
    );
    return bullets.filter((_, index) => words.every((word) => texts?.[index]?.includes(word)));
  };
}

const rowOf = (bullet: Bullet): Row => ({ key: bullet.id, bullet });

export function rowsOf(bullets: Bullet[], order: keyof typeof orders): Row[] {
  const [title, compare] = orders[order];
  // An untried lesson has no place among the measured ones, and follows them.
  const isUnranked = ({ effect }: Bullet): boolean => !effect && (order === 'effect' || order === 'harm');
  const groups: [string, Bullet[]][] = compare
    ? [
        [title, bullets.filter((bullet) => !isUnranked(bullet)).sort(compare)],
        ['Untried', bullets.filter(isUnranked)],
      ]
    : [...Map.groupBy(bullets, ({ section }) => section)];
  return groups
    .filter(([, members]) => members.length > 0)
    .flatMap(([section, members]) => [{ key: ` ${section}`, section, count: members.length }, ...members.map(rowOf)]);
}
