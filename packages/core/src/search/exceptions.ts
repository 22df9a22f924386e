import { looseEntry } from '../playbook/state.ts';
import type { Entry, Metadata } from '../playbook/types.ts';
import { contextsOf, exceptionsOf, Ranker } from './ranking.ts';
import type { Vectors } from './vectors.ts';

/** By metadata, which a vote leaves as it is. */
const rankers = new WeakMap<Metadata, Ranker>();

/** The inputs that say where a bullet applies, and where it does not. */
export const casesOf = (entry: Pick<Entry, 'metadata'>): string[] => [
  ...new Set([...contextsOf(entry), ...exceptionsOf(entry)]),
];

/** Whether the nearest of the bullet's cases is an exception. `vectors` are by text; without them, words decide. */
export function isExcepted(entry: Entry, input: string, meaning?: { query: Float32Array; vectors: Vectors }): boolean {
  const exceptions = exceptionsOf(entry);
  if (exceptions.length === 0) return false;
  const asEntry = (text: string): Entry =>
    looseEntry({ id: text, scope: [], section: '', content: text, metadata: {}, createdAt: '' });
  const ranker = rankers.get(entry.metadata) ?? new Ranker(casesOf(entry).map(asEntry));
  rankers.set(entry.metadata, ranker);
  const [nearest] = ranker.rank(input, meaning && { ...meaning, contextVectors: new Map() });
  return !!nearest && exceptions.includes(nearest.content);
}

/** The same metadata where it holds none of these texts. */
export function withoutCases(metadata: Metadata, texts: ReadonlySet<string>): Metadata {
  if (texts.size === 0 || !casesOf({ metadata }).some((text) => texts.has(text))) return metadata;
  const lists = { contexts: contextsOf({ metadata }), exceptions: exceptionsOf({ metadata }) };
  const left = Object.entries(lists).flatMap(([field, list]) =>
    field in metadata ? [[field, list.filter((text) => !texts.has(text))]] : [],
  );
  return { ...metadata, ...Object.fromEntries(left) };
}
