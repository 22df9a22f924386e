import type { Bullet } from '../api/types.ts';

type Details = Record<'errorPattern' | 'correctApproach' | 'contexts', string>;

const textOf = (value: unknown): string =>
  [value]
    .flat()
    .filter((part) => typeof part === 'string')
    .join('\n');

/** What a bullet's metadata says of it, as text: one context on each line. An import may have put anything there. */
export const detailsOf = (metadata: Bullet['metadata'] = {}): Details => ({
  errorPattern: textOf(metadata.errorPattern),
  correctApproach: textOf(metadata.correctApproach),
  contexts: textOf(metadata.contexts),
});

export const detailLabels: Details = {
  errorPattern: 'The mistake it prevents',
  correctApproach: 'What to do instead',
  contexts: 'When it applies',
};

export const labelledDetailsOf = (metadata: Bullet['metadata'] | undefined): Record<string, string> =>
  Object.fromEntries(
    Object.entries(detailsOf(metadata)).map(([name, text]) => [detailLabels[name as keyof Details], text]),
  );

export const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);

/** The metadata with the details that were edited, or `undefined` if none was. */
export function withDetails(
  metadata: Bullet['metadata'],
  field: (name: string) => string,
): Bullet['metadata'] | undefined {
  const edited = Object.entries(detailsOf(metadata)).filter(([name, text]) => field(name) !== text.trim());
  if (edited.length === 0) return undefined;
  const next = { ...metadata };
  for (const [name] of edited) {
    const text = field(name);
    if (text === '') delete next[name];
    else next[name] = name === 'contexts' ? linesOf(text) : text;
  }
  return next;
}
