import type { Bullet, Scope } from '../api/types.ts';
import { detailsOf } from '../bullet/details.ts';

export type Row = { key: string; bullet: Bullet } | { key: string; section: string; count: number };

export const filters = {
  active: ['In use', () => true],
  learned: ['Learned', ({ origin }) => origin === 'learned'],
  written: ['Written', ({ origin }) => origin === 'written'],
  imported: ['Imported', ({ origin }) => origin === 'imported'],
  locked: ['Locked', ({ locked }) => locked],
  own: ['Not inherited', (bullet, scope) => bullet.scope.length === scope.length],
  retired: ['Retired', ({ status }) => status === 'retired'],
} satisfies Record<string, [string, (bullet: Bullet, scope: Scope) => boolean]>;

export const orders = {
  section: ['By section', undefined],
  best: ['Most helpful', (a, b) => b.effectiveness - a.effectiveness],
  worst: ['Least helpful', (a, b) => a.effectiveness - b.effectiveness],
  newest: ['Newest', (a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt)],
} satisfies Record<string, [string, ((a: Bullet, b: Bullet) => number) | undefined]>;

const fold = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

/** Folds each text once, so that a keystroke only scans. A bullet matches if it holds every word. */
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
  const groups = compare
    ? [[title, bullets.toSorted(compare)] as const]
    : [...Map.groupBy(bullets, ({ section }) => section)];
  return groups.flatMap(([section, members]) => [
    { key: ` ${section}`, section, count: members.length },
    ...members.map(rowOf),
  ]);
}
