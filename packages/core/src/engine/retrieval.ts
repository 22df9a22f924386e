import type { Chain } from '../playbook/chain.ts';
import { render } from '../playbook/render.ts';
import { maxQueryLength, Ranker, select } from '../playbook/search.ts';
import type { PlaybookState } from '../playbook/state.ts';
import { trimText } from '../playbook/text.ts';
import type { Entry } from '../playbook/types.ts';
import type { Block } from '../runs/types.ts';
import { withTimeout } from '../timers.ts';
import { type Embeddings, embedderFailure } from './embeddings.ts';
import type { Base } from './engine.ts';

/** What is worked out once for each revision of a chain. The votes in its entries may be out of date. */
interface View {
  revisions: string;
  ranker: Ranker;
  block?: Promise<Block>;
}

/** Finds the bullets that suit a text, and makes the block for a run. */
export class Retrieval {
  readonly #base: Base;
  readonly #embeddings: Embeddings | undefined;
  readonly #views = new WeakMap<PlaybookState, View>();

  constructor(base: Base, embeddings: Embeddings | undefined) {
    this.#base = base;
    this.#embeddings = embeddings;
  }

  visible(chain: Chain): readonly Entry[] {
    return this.#viewOf(chain).ranker.entries;
  }

  /** One ranking for each query. If the embedder fails or takes too long, words alone decide. */
  async rank(chain: Chain, queries: string[], timeoutMs?: number): Promise<Entry[][]> {
    const { ranker } = this.#viewOf(chain);
    const embeddings = this.#embeddings;
    if (embeddings && ranker.entries.length > 0 && queries.some((query) => query.trim() !== '')) {
      try {
        const texts = queries.map((query) => trimText(query, maxQueryLength));
        const [vectors, queryVectors] = await withTimeout(
          (signal) => Promise.all([embeddings.vectorsOf(chain, ranker.entries), embeddings.embed(texts, signal)]),
          timeoutMs ?? this.#base.settings.modelTimeoutMs,
          { background: timeoutMs === undefined },
        );
        return queryVectors.map((query, index) => ranker.rank(texts[index] as string, { query, vectors }));
      } catch (error) {
        this.#base.events.report(embedderFailure(error));
      }
    }
    return queries.map((query) => ranker.rank(query));
  }

  async blockFor(chain: Chain, input: string, timeoutMs?: number): Promise<Block> {
    const view = this.#viewOf(chain);
    const { entries } = view.ranker;
    const selection = this.#base.settings.select;
    if (selection && entries.length > 0) {
      const [ranked = []] = await this.rank(chain, [input], timeoutMs);
      return this.blockOf(select(entries, ranked, selection));
    }
    view.block ??= this.blockOf(entries);
    return view.block;
  }

  /** Named by its content, so that all the processes and runs that show the same block share one stored copy. */
  async blockOf(entries: readonly Entry[]): Promise<Block> {
    const block = {
      text: render(entries),
      placement: this.#base.settings.placement,
      bulletIds: entries.map(({ id }) => id),
    };
    const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(block)));
    return { id: btoa(String.fromCharCode(...new Uint8Array(digest))), ...block };
  }

  #viewOf(chain: Chain): View {
    const states = [...chain.ancestors, chain.state];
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
    const view = { revisions, ranker: new Ranker(chain.visible()) };
    this.#views.set(owner, view);
    return view;
  }
}
