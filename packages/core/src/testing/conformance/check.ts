import type { Store } from '../../store/store.ts';

/** `connect` gives another connection to the same data, or the store itself where there is no such thing. */
export type Cases = Record<string, (store: Store, connect: () => Promise<Store>) => Promise<void>>;

/** Compares as JSON does: the order of fields is free, and an undefined field is an absent one. */
export function checkEqual(actual: unknown, expected: unknown, subject: string): void {
  compare(canonical(actual), canonical(expected), subject);
}

export function checkSameItems(actual: unknown[], expected: unknown[], subject: string): void {
  const sorted = (items: unknown[]): string => `[${items.map(canonical).sort().join(',')}]`;
  compare(sorted(actual), sorted(expected), subject);
}

function canonical(value: unknown): string {
  const text = JSON.stringify(value, (_, part: unknown) => {
    if (part instanceof Float32Array) return { Float32Array: [...part] };
    if (typeof part !== 'object' || part === null || Array.isArray(part)) return part;
    return Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
  return text ?? 'undefined';
}

function compare(actual: string, expected: string, subject: string): void {
  if (actual === expected) return;
  let difference = 0;
  while (actual[difference] === expected[difference]) difference++;
  const start = Math.max(0, difference - 80);
  const excerpt = (text: string): string =>
    `${start > 0 ? '…' : ''}${text.slice(start, start + 240)}${text.length > start + 240 ? '…' : ''}`;
  throw new Error(`${subject}\n  expected: ${excerpt(expected)}\n  received: ${excerpt(actual)}`);
}
