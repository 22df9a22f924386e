import { sha256Of } from '../digest.ts';
import type { Events } from '../events.ts';
import type { Chain } from '../playbook/chain.ts';
import { render } from '../playbook/render.ts';
import type { PlaybookState } from '../playbook/state.ts';
import { trimText } from '../playbook/text.ts';
import type { Entry } from '../playbook/types.ts';
import type { SelectionRecord } from '../runs/serving.ts';
import type { Block } from '../runs/types.ts';
import type { Settings } from '../settings.ts';
import { withTimeout } from '../timers.ts';
import { Centre } from './centre.ts';
import { type Embeddings, embedderFailure } from './embeddings.ts';
import { casesOf, isExcepted } from './exceptions.ts';
import { floorFor } from './floor.ts';
import { MeaningFloor } from './meaning-floor.ts';
import { detailsOf, type Embedding, exceptionsOf, maxQueryLength, passedOverIn, Ranker, select } from './ranking.ts';
import type { Vectors } from './vectors.ts';

interface Parts {
  embeddings: Embeddings | undefined;
  /** Of what is searched beside a bullet's own text. */
  contextEmbeddings: Embeddings | undefined;
  prompts: { sendsAsides: boolean };
  events: Events;
  settings: Pick<Settings, 'select' | 'placement' | 'modelTimeoutMs'>;
}

/** What is worked out once for each revision of a chain. The votes in its entries may be out of date. */
interface View {
  revisions: string;
  ranker: Ranker;
  /** The bullets that have contexts or other details, with those in place of their content. */
  contexts: Entry[];
  block?: Block;
  floor?: MeaningFloor;
}

/** The bullets that reach the floor, with those among them that an exception keeps out. */
interface Relevance {
  ranked: Entry[];
  excepted: Set<Entry>;
  isEmbedderMissed?: boolean;
}

const allowedIn = ({ ranked, excepted }: Relevance): Entry[] => ranked.filter((entry) => !excepted.has(entry));

const maxRivals = 20;

/** Finds the bullets that suit a text, and makes the block for a run. */
export class Retrieval {
  readonly #parts: Parts;
  readonly #views = new WeakMap<PlaybookState, View>();
  readonly #centre: Centre | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#centre = parts.embeddings && new Centre(parts.embeddings);
  }

  get sendsAsides(): boolean {
    return !!this.#parts.settings.select && this.#parts.prompts.sendsAsides;
  }

  visible(chain: Chain): readonly Entry[] {
    return this.#viewOf(chain).ranker.entries;
  }

  /** One ranking for each query, with no floor. */
  async rank(chain: Chain, queries: string[]): Promise<Entry[][]> {
    const view = this.#viewOf(chain);
    const texts = queries.map((query) => trimText(query, maxQueryLength));
    const embedded = await this.#unlessFailing((signal) => this.#embed(chain, view, texts, signal));
    return texts.map((text, index) => view.ranker.rank(text, embedded?.[index]));
  }

  /** The ranking of the bullets that are relevant at all. */
  async relevantTo(chain: Chain, input: string): Promise<Entry[]> {
    return allowedIn(await this.#relevanceOf(chain, input));
  }

  async #relevanceOf(chain: Chain, input: string, timeoutMs?: number): Promise<Relevance> {
    const view = this.#viewOf(chain);
    const text = trimText(input, maxQueryLength);
    const centre = this.#centre;
    const byWords = (): Relevance => {
      const ranked = view.ranker.rank(text, undefined, floorFor(view.ranker, text));
      return { ranked, excepted: new Set(ranked.filter((entry) => isExcepted(entry, text))) };
    };
    if (!centre || text.trim() === '') return byWords();
    const byMeaning = await this.#unlessFailing(async (signal) => {
      const [[embedding]] = await Promise.all([this.#embed(chain, view, [text], signal), centre.find()]);
      if (!embedding) return undefined;
      const point = await centre.findFor(embedding.query.length);
      if (!view.floor?.isFor(point, embedding)) view.floor = new MeaningFloor(view.ranker.entries, point, embedding);
      const reaches = await view.floor.testFor(embedding.query);
      const ranked = view.ranker.rank(text, embedding, floorFor(view.ranker, text, reaches));
      const cases = ranked.flatMap((entry) => (exceptionsOf(entry).length > 0 ? casesOf(entry) : []));
      const vectors = (await this.#parts.embeddings?.vectorsOfTexts(cases)) ?? new Map();
      const meaning = { query: embedding.query, vectors };
      return { ranked, excepted: new Set(ranked.filter((entry) => isExcepted(entry, text, meaning))) };
    }, timeoutMs);
    return byMeaning ?? { ...byWords(), isEmbedderMissed: true };
  }

  /** If the embedder fails or takes too long, there is no result, and words alone decide. */
  async #unlessFailing<Result>(
    work: (signal: AbortSignal) => Promise<Result>,
    timeoutMs?: number,
  ): Promise<Result | undefined> {
    const { embeddings, settings, events } = this.#parts;
    if (!embeddings) return undefined;
    try {
      return await withTimeout(work, timeoutMs ?? settings.modelTimeoutMs, { background: timeoutMs === undefined });
    } catch (error) {
      events.report(embedderFailure(error));
      return undefined;
    }
  }

  async #embed(
    chain: Chain,
    { ranker, contexts }: View,
    texts: string[],
    signal: AbortSignal,
  ): Promise<(Embedding | undefined)[]> {
    const { embeddings, contextEmbeddings } = this.#parts;
    if (!embeddings || ranker.entries.length === 0 || texts.every((text) => text.trim() === '')) return [];
    const vectorsOf = (width?: number): Promise<[Vectors, Vectors | undefined]> =>
      Promise.all([
        embeddings.vectorsOf(chain, ranker.entries, width),
        contextEmbeddings?.vectorsOf(chain, contexts, width),
      ]);
    const [held, asked] = await Promise.all([vectorsOf(), embeddings.embed(texts, signal)]);
    const width = asked.find(Boolean)?.length;
    const fit = held.every((some) => !some?.size || some.values().next().value?.length === width);
    const [vectors, contextVectors = new Map()] = fit || !width ? held : await vectorsOf(width);
    return asked.map((query) => query && { query, vectors, contextVectors });
  }

  /** What a run with this input is sent. `reserved` of the places that `select` allows are left free. */
  async bulletsFor(chain: Chain, input: string, { reserved = 0 }: { reserved?: number }): Promise<readonly Entry[]> {
    const entries = this.visible(chain);
    const selection = this.#parts.settings.select;
    if (!selection || entries.length === 0) return entries;
    return select(entries, await this.relevantTo(chain, input), {
      ...selection,
      maxBullets: selection.maxBullets && selection.maxBullets - reserved,
    });
  }

  /** The same, for a playbook that has lost some bullets and gained one. `isForced` ranks that one first. */
  async bulletsWith(
    chain: Chain,
    input: string,
    { added, removedIds, isForced }: { added: Entry | undefined; removedIds: string[]; isForced: boolean },
  ): Promise<readonly Entry[]> {
    const stays = ({ id }: Entry): boolean => !removedIds.includes(id);
    const kept = this.visible(chain).filter(stays);
    // A bullet whose text stays as it is keeps its place.
    const at = this.visible(chain).findIndex((entry) => !stays(entry) && entry.content === added?.content);
    const entries = added ? kept.toSpliced(at === -1 ? kept.length : at, 0, added) : kept;
    const selection = this.#parts.settings.select;
    if (!selection) return entries;
    const ranked = kept.length > 0 ? (await this.relevantTo(chain, input)).filter(stays) : [];
    const place = !added || isForced ? 0 : await this.#placeOf(added, ranked.slice(0, maxRivals), input);
    return select(entries, added && place >= 0 ? ranked.toSpliced(place, 0, added) : ranked, selection);
  }

  /** Where a bullet that is not in the playbook would rank among some that are, or -1. It meets no floor. */
  async #placeOf(added: Entry, rivals: Entry[], input: string): Promise<number> {
    const [text, entries] = [trimText(input, maxQueryLength), [...rivals, added]];
    const detailsTextOf = (entry: Entry): string => detailsOf(entry).join('\n');
    const texts = [text, ...entries.flatMap((entry) => [entry.content, detailsTextOf(entry)])].filter(Boolean);
    const byText = await this.#unlessFailing(async () => this.#parts.embeddings?.vectorsOfTexts(texts));
    const vectorsBy = (textOf: (entry: Entry) => string): Vectors =>
      new Map(
        entries.flatMap((entry) =>
          [byText?.get(textOf(entry))].flatMap((vector) => (vector ? [[entry.id, vector]] : [])),
        ),
      );
    const query = byText?.get(text);
    const embedding = query && {
      query,
      vectors: vectorsBy(({ content }) => content),
      contextVectors: vectorsBy(detailsTextOf),
    };
    return new Ranker(entries).rank(text, embedding).indexOf(added);
  }

  /** A run's block, with what `select` left out of it. */
  async choose(
    chain: Chain,
    input: string,
    timeoutMs?: number,
  ): Promise<{ block: Block; selection?: SelectionRecord }> {
    const entries = this.visible(chain);
    const limits = this.#parts.settings.select;
    if (!limits || entries.length === 0) return { block: this.#wholeBlock(this.#viewOf(chain)) };
    const relevance = await this.#relevanceOf(chain, input, timeoutMs);
    const { ranked, excepted, isEmbedderMissed } = relevance;
    const block = this.blockOf(select(entries, allowedIn(relevance), limits));
    const selection = passedOverIn(ranked, { chosen: new Set(block.bulletIds), excepted }, limits);
    return { block, selection: { ...selection, ...(isEmbedderMissed && { isByWords: true }) } };
  }

  async blockFor(chain: Chain, input: string): Promise<Block> {
    return (await this.choose(chain, input)).block;
  }

  blockWith(chain: Chain, ids: readonly string[]): Block {
    const view = this.#viewOf(chain);
    const { entries } = view.ranker;
    const isWhole = ids.length === entries.length && entries.every(({ id }, index) => id === ids[index]);
    return isWhole ? this.#wholeBlock(view) : this.blockOf(ids.flatMap((id) => chain.find(id) ?? []));
  }

  #wholeBlock(view: View): Block {
    view.block ??= this.blockOf(view.ranker.entries);
    return view.block;
  }

  /** Named by its content, so that all the processes and runs that show the same block share one stored copy. */
  blockOf(entries: readonly Entry[]): Block {
    const block = {
      text: render(entries, this.sendsAsides),
      placement: this.#parts.settings.placement,
      bulletIds: entries.map(({ id }) => id),
    };
    return { id: sha256Of(block), ...block };
  }

  #viewOf(chain: Chain): View {
    const states = chain.states;
    // Tenants that have learned nothing of their own all share the view of the scope above them.
    const depth = Math.max(
      0,
      states.findLastIndex(({ revision }) => revision > 0),
    );
    const owner = states[depth] as PlaybookState;
    const revisions = states
      .slice(0, depth + 1)
      .map(({ revision }) => revision)
      .join();
    const known = this.#views.get(owner);
    if (known?.revisions === revisions) return known;
    const entries = chain.visible();
    const contexts = entries
      .filter((entry) => detailsOf(entry).length > 0)
      .map((entry) => ({ ...entry, content: detailsOf(entry).join('\n') }));
    const view = { revisions, ranker: new Ranker(entries, known?.ranker), contexts };
    this.#views.set(owner, view);
    return view;
  }
}
