import MiniSearch from 'minisearch';
import { headingTokens } from './render.ts';
import { entryTokens } from './state.ts';
import { trimText, wordsOf } from './text.ts';
import type { Entry } from './types.ts';
import { dot, type Vectors } from './vectors.ts';

export interface Selection {
  maxTokens?: number | undefined;
  maxBullets?: number | undefined;
}

export const maxQueryLength = 2000;
/** Meaning leads. Shared words settle close calls, since embeddings blur names and codes. */
const wordWeight = 0.1;

const tokenize = (text: string): string[] => wordsOf(text.replaceAll('_', ' '));
const singular = (word: string): string => word.replace(/(?<=\p{L}{2}[^s])(?:'s|s)$/u, '');

/** `metadata.contexts`: the situations in which a bullet applies. They are searched, and never sent to the agent. */
export function contextsOf({ metadata: { contexts } }: Pick<Entry, 'metadata'>): string[] {
  return Array.isArray(contexts) ? contexts.filter((context) => typeof context === 'string' && context !== '') : [];
}

/** All that is searched beside a bullet's own text. */
export function detailsOf({ metadata }: Pick<Entry, 'metadata'>): string[] {
  const texts = [metadata.errorPattern, metadata.correctApproach].filter((text) => typeof text === 'string');
  return [...contextsOf({ metadata }), ...texts.filter((text) => text !== '')];
}

interface Embedding {
  query: Float32Array;
  vectors: Vectors;
  contextVectors: Vectors;
}

function similarityOf(id: string, { query, vectors, contextVectors }: Embedding): number {
  const known = [vectors.get(id), contextVectors.get(id)].filter((vector) => vector !== undefined);
  return known.reduce((sum, vector) => sum + dot(query, vector) / known.length, 0);
}

/** Ranks a fixed list of bullets. */
export class Ranker {
  readonly entries: readonly Entry[];
  #index: MiniSearch | undefined;

  constructor(entries: readonly Entry[]) {
    this.entries = entries;
  }

  /** The most relevant first, and the newer among equals. Without vectors, only bullets that share a word are given. */
  rank(query: string, embedding?: Embedding): Entry[] {
    if (!this.#index) {
      this.#index = new MiniSearch({ fields: ['content', 'section', 'details'], tokenize, processTerm: singular });
      this.#index.addAll(this.entries.map((entry) => ({ ...entry, details: detailsOf(entry).join(' ') })));
    }
    const hits = this.#index.search(trimText(query, maxQueryLength), { prefix: (term) => term.length > 3 });
    // MiniSearch multiplies a score by the number of terms matched, which lets "the" and "is" outvote a rare word.
    const wordScores = new Map<string, number>(hits.map((hit) => [hit.id, hit.score / hit.queryTerms.length]));
    const best = hits.reduce((most, hit) => Math.max(most, wordScores.get(hit.id) ?? 0), 0) || 1;

    return this.entries
      .filter(({ id }) => embedding || wordScores.has(id))
      .map((entry) => {
        const similarity = embedding ? similarityOf(entry.id, embedding) : 0;
        return { entry, score: similarity + (wordWeight * (wordScores.get(entry.id) ?? 0)) / best };
      })
      .reverse()
      .sort((a, b) => b.score - a.score)
      .map(({ entry }) => entry);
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
