import { headingTokens } from '../playbook/render.ts';
import { entryTokens } from '../playbook/state.ts';
import { hashOf, trimText } from '../playbook/text.ts';
import type { Entry } from '../playbook/types.ts';
import type { PassedOver, SelectionRecord } from '../runs/serving.ts';
import { dot, type Vectors } from './vectors.ts';
import { type Searchable, WordSearch } from './word-search.ts';

export interface Selection {
  maxTokens?: number | undefined;
  maxBullets?: number | undefined;
}

export const maxQueryLength = 2000;
/** Meaning leads. Shared words settle close calls, since embeddings blur names and codes. */
const wordWeight = 0.1;

const textsIn = (list: unknown): string[] =>
  Array.isArray(list) ? list.filter((text) => typeof text === 'string' && text !== '') : [];

/** `metadata.contexts`: the situations in which a bullet applies. They are searched, and never sent to the agent. */
export const contextsOf = ({ metadata }: Pick<Entry, 'metadata'>): string[] => textsIn(metadata.contexts);

/** `metadata.exceptions`: the inputs on which it did harm. */
export const exceptionsOf = ({ metadata }: Pick<Entry, 'metadata'>): string[] => textsIn(metadata.exceptions);

/** All that is searched beside a bullet's own text. */
export function detailsOf({ metadata }: Pick<Entry, 'metadata'>): string[] {
  const texts = [metadata.errorPattern, metadata.correctApproach].filter((text) => typeof text === 'string');
  return [...contextsOf({ metadata }), ...texts.filter((text) => text !== '')];
}

export interface Embedding {
  query: Float32Array;
  vectors: Vectors;
  contextVectors: Vectors;
}

/** Those of a bullet's text and of its details, where they can be compared with the query. */
export function vectorsFor(id: string, { query, vectors, contextVectors }: Embedding): Float32Array[] {
  return [vectors.get(id), contextVectors.get(id)].filter(
    (vector): vector is Float32Array => vector?.length === query.length,
  );
}

function similarityOf(id: string, embedding: Embedding): number {
  const known = vectorsFor(id, embedding);
  return known.reduce((sum, vector) => sum + dot(embedding.query, vector) / known.length, 0);
}

export interface Scored {
  entry: Entry;
  /** The plain cosine, which is one part of `score`. */
  similarity: number;
  score: number;
}

/** Keeps the bullets that are relevant at all. */
export type Floor = (scored: Scored[]) => Scored[];

/** Ranks a fixed list of bullets. */
export class Ranker {
  readonly entries: readonly Entry[];
  readonly #words: WordSearch;
  #documents: Searchable[] | undefined;

  /** `previous` lends its index, so that a new revision costs only what it changed. */
  constructor(entries: readonly Entry[], previous?: Ranker) {
    this.entries = entries;
    this.#words = previous ? previous.#words : new WordSearch();
  }

  /** The most relevant first, and the newer among equals. Without vectors, only bullets that share a word are given. */
  rank(query: string, embedding?: Embedding, floor: Floor = (all) => all): Entry[] {
    const wordScores = this.#words.scores(this.#searchable(), trimText(query, maxQueryLength));
    let best = Number.MIN_VALUE;
    for (const score of wordScores.values()) best = Math.max(best, score);

    const scored = this.entries
      .filter(({ id }) => embedding || wordScores.has(id))
      .map((entry) => {
        const similarity = embedding ? similarityOf(entry.id, embedding) : 0;
        return { entry, similarity, score: similarity + (wordWeight * (wordScores.get(entry.id) ?? 0)) / best };
      });
    return floor(scored)
      .reverse()
      .sort((a, b) => b.score - a.score)
      .map(({ entry }) => entry);
  }

  idsWith(term: string): string[] {
    return this.#words.idsWith(this.#searchable(), term);
  }

  #searchable(): Searchable[] {
    this.#documents ??= this.entries.map(({ id, content, section, metadata }) => {
      return { id, content, section, details: detailsOf({ metadata }).join(' ') };
    });
    return this.#documents;
  }
}

/** Takes from the top of a ranking while there is room. */
export function takeWithin(ranked: readonly Entry[], { maxTokens, maxBullets }: Selection, spentTokens = 0): Entry[] {
  const taken: Entry[] = [];
  let room = (maxTokens ?? Number.POSITIVE_INFINITY) - headingTokens - spentTokens;
  for (const entry of ranked) {
    if (taken.length === maxBullets) break;
    if (entryTokens(entry) > room) continue;
    room -= entryTokens(entry);
    taken.push(entry);
  }
  return taken;
}

/** Locked bullets are always sent: they use up `maxTokens`, but not `maxBullets`. The order is that of the playbook. */
export function select(visible: readonly Entry[], ranked: readonly Entry[], selection: Selection): Entry[] {
  const lockedTokens = visible.reduce((sum, entry) => sum + (entry.locked ? entryTokens(entry) : 0), 0);
  const unlocked = ranked.filter((entry) => !entry.locked);
  const chosen = new Set(takeWithin(unlocked, selection, lockedTokens));
  return visible.filter((entry) => entry.locked || chosen.has(entry));
}

/** A run's record must not grow with the playbook. */
const maxPassedOver = 20;

/** The first lessons of a ranking that `select` did not choose, and why. The ranking still has the `excepted` in it. */
export function passedOverIn(
  ranked: readonly Entry[],
  { chosen, excepted }: { chosen: ReadonlySet<string>; excepted: ReadonlySet<Entry> },
  { maxBullets }: Selection,
): SelectionRecord {
  const passedOver: PassedOver[] = [];
  let [rank, taken] = [0, 0];
  for (const entry of ranked) {
    if (entry.locked) continue;
    if (!excepted.has(entry)) rank += 1;
    if (chosen.has(entry.id)) taken += 1;
    else if (passedOver.length === maxPassedOver) return { passedOver, hasMore: true };
    else if (excepted.has(entry)) passedOver.push({ hash: hashOf(entry.id), cut: 'exception' });
    else passedOver.push({ hash: hashOf(entry.id), cut: taken === maxBullets ? 'ranked-low' : 'token-budget', rank });
  }
  return { passedOver };
}
