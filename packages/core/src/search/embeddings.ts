import QuickLRU from 'quick-lru';
import { AceError } from '../errors.ts';
import type { Events } from '../events.ts';
import type { Embedder } from '../model.ts';
import { pacer } from '../pacer.ts';
import type { Chain } from '../playbook/chain.ts';
import type { PlaybookState } from '../playbook/state.ts';
import type { Entry } from '../playbook/types.ts';
import { describeFailure } from '../roles/faults.ts';
import type { Settings } from '../settings.ts';
import { lostRace, untilWritten } from '../store/access.ts';
import type { Playbooks } from '../store/playbooks.ts';
import type { VectorRecord } from '../store/store.ts';
import { traceEmbedding } from '../telemetry.ts';
import { withTimeout } from '../timers.ts';
import { isComparable, normalize, type Vectors } from './vectors.ts';

interface Parts {
  playbooks: Playbooks;
  events: Events;
  settings: Pick<Settings, 'name' | 'learning' | 'embedder' | 'modelTimeoutMs'>;
}

interface Known {
  records: Map<string, VectorRecord>;
  /** Not yet in the store. */
  unsaved: Map<string, VectorRecord>;
  loading?: Promise<void> | undefined;
}

/** A store such as SQLite holds the event loop for as long as a write takes. */
const vectorsPerWrite = 500;
/** A text that got no vector this many times is left alone for a minute, or each request would ask again. */
const maxMisses = 3;

export const embedderFailure = (cause: unknown): AceError =>
  AceError.is(cause, 'embedder-failed')
    ? cause
    : new AceError('embedder-failed', `The embedder failed, so words alone are compared. ${describeFailure(cause)}`, {
        cause,
      });

/** The same embedder under another id, so that a bullet's contexts have a vector beside that of its text. */
export const contextEmbedderOf = (embedder: Embedder): Embedder => ({
  id: `${embedder.id}#contexts`,
  embed: (...call) => embedder.embed(...call),
});

/** Bullets' vectors: from memory, else from the store, and only else from the embedder. */
export class Embeddings {
  readonly id: string;
  readonly #parts: Parts;
  readonly #embedder: Embedder;
  readonly #known = new WeakMap<PlaybookState, Known>();
  readonly #byText = new QuickLRU<string, Float32Array>({ maxSize: 2000 });
  readonly #misses = new QuickLRU<string, number>({ maxSize: 2000, maxAge: 60_000 });
  /** The length of the embedder's latest vectors. A model may change under the same id. */
  #width: number | undefined;

  constructor(parts: Parts, embedder: Embedder) {
    this.id = embedder.id;
    this.#parts = parts;
    this.#embedder = embedder;
  }

  /** Gives nothing in place of a vector that cannot be compared. */
  async embed(texts: string[], signal?: AbortSignal): Promise<(Float32Array | undefined)[]> {
    const { name, modelTimeoutMs, embedder = this.#embedder } = this.#parts.settings;
    const vectors = await traceEmbedding(name, embedder, () =>
      withTimeout((stop) => this.#embedder.embed(texts, { signal: stop }), modelTimeoutMs, {
        signal,
        background: true,
      }),
    );
    if (vectors.length !== texts.length) {
      throw new AceError('embedder-failed', `The embedder gave ${vectors.length} vectors for ${texts.length} texts.`);
    }
    const pause = pacer();
    const units: (Float32Array | undefined)[] = [];
    for (const vector of vectors) {
      units.push(isComparable(vector) ? normalize(vector) : undefined);
      await pause();
    }
    const widths = units.flatMap((unit) => unit?.length ?? []);
    const [commonest] = [...Map.groupBy(widths, (width) => width).values()].sort((a, b) => b.length - a.length);
    if (!widths.includes(this.#width ?? 0)) this.#width = commonest?.[0] ?? this.#width;
    const fitting = units.map((unit) => (this.#fits(unit) ? unit : undefined));
    if (fitting.includes(undefined)) {
      const message = 'The embedder gave a vector that is empty, zero, not numbers or of another length.';
      this.#parts.events.report(new AceError('embedder-failed', `${message} Words alone are compared for that text.`));
    }
    return fitting;
  }

  /** All of one length, which is `width` where the caller has just seen the embedder give that. Some may be missing. */
  async vectorsOf(chain: Chain, entries: readonly Entry[], width?: number): Promise<Vectors> {
    this.#width = width ?? this.#width;
    for (let round = 1; ; round += 1) {
      const vectors = await this.#gather(chain, entries);
      const widths = new Set([...vectors.values()].map(({ length }) => length));
      if (widths.size <= 1 && widths.has(this.#width ?? [...widths][0] ?? 0)) return vectors;
      if (widths.size === 0 || round === 3) return new Map([...vectors].filter(([, vector]) => this.#fits(vector)));
      // The store holds several lengths, and only the embedder can say which is right.
      if (this.#width === undefined) await this.embed([(entries[0] as Entry).content]);
    }
  }

  #fits(vector: Float32Array | undefined): boolean {
    return vector !== undefined && vector.length === this.#width;
  }

  #missingFrom({ records }: Known, entries: Entry[]): Entry[] {
    return entries.filter(({ id, content }) => {
      const record = records.get(id);
      const isHeld = record?.content === content && (this.#width === undefined || this.#fits(record.vector));
      return !isHeld && (this.#misses.get(content) ?? 0) < maxMisses;
    });
  }

  async #gather(chain: Chain, entries: readonly Entry[]): Promise<Vectors> {
    const vectors = new Map<string, Float32Array>();
    for (const state of chain.states) {
      const known: Known = this.#known.get(state) ?? { records: new Map(), unsaved: new Map() };
      this.#known.set(state, known);
      const own = entries.filter((entry) => state.owns(entry));
      // Concurrent requests share one load, rather than each embedding the whole playbook.
      while (known.loading && this.#missingFrom(known, own).length > 0) await known.loading;
      if (this.#missingFrom(known, own).length > 0) {
        known.loading = this.#load(state, known, own).finally(() => {
          known.loading = undefined;
        });
        await known.loading;
      }
      for (const { id, content } of own) {
        // A bullet may have been retired meanwhile.
        const record = known.records.get(id);
        if (record?.content === content) vectors.set(id, record.vector);
      }
    }
    return vectors;
  }

  /** For proposals. These vectors are not stored. */
  async vectorsOfTexts(texts: string[]): Promise<Map<string, Float32Array>> {
    const vectors = new Map(texts.map((text) => [text, this.#byText.get(text)]));
    // The first round may show that the vectors at hand are of another length.
    for (let round = 0; round < 2; round += 1) {
      const missing = [...vectors.keys()].filter((text) => !this.#fits(vectors.get(text)));
      for (const [index, vector] of (missing.length > 0 ? await this.embed(missing) : []).entries()) {
        if (vector) for (const map of [vectors, this.#byText]) map.set(missing[index] as string, vector);
      }
    }
    return new Map([...vectors].filter((pair): pair is [string, Float32Array] => this.#fits(pair[1])));
  }

  /** A draft's vectors wait for its commit: `forget` could not find the text of a bullet that never came to be. */
  async saveCommitted(state: PlaybookState): Promise<void> {
    const unsaved = this.#known.get(state)?.unsaved;
    const records = [...(unsaved?.values() ?? [])].filter(
      ({ bulletId, content }) => state.active.get(bulletId)?.content === content,
    );
    for (const { bulletId } of records) unsaved?.delete(bulletId);
    if (this.#parts.settings.learning === 'off') return;
    const pause = pacer();
    for (let start = 0; start < records.length; start += vectorsPerWrite) {
      await this.#save(state, records.slice(start, start + vectorsPerWrite));
      await pause();
    }
  }

  async #save(state: PlaybookState, records: VectorRecord[]): Promise<void> {
    const { playbooks } = this.#parts;
    const { scope } = state;
    await playbooks.writeVectors(scope, this.id, records);
    if (((await playbooks.read(scope, state.version)).erasedIn ?? 0) <= state.version) return;

    // A `forget` came in between, and may have erased the very texts that were just written.
    await untilWritten<unknown>(async () => {
      const { version, entries } = await playbooks.read(scope, 0);
      const texts = new Map(entries.map(({ id, content }) => [id, content]));
      const textIds = records.flatMap(({ bulletId, content }) => (texts.get(bulletId) === content ? [] : bulletId));
      const erase = { runIds: [], entryIds: [], textIds, revisions: [] };
      const commit = { expectedVersion: version, entries: [], votes: [], withdrawnVotes: [], runs: [], erase };
      if (textIds.length === 0) return undefined;
      return (await playbooks.commit(scope, commit)) ? playbooks.scrub() : lostRace;
    });
  }

  /** Drops the vectors of drafts that were given up. Only the scope's writer knows that no other draft is open. */
  dropUncommitted(state: PlaybookState): void {
    const known = this.#known.get(state);
    for (const id of known?.unsaved.keys() ?? []) {
      if (state.entries.has(id)) continue;
      known?.unsaved.delete(id);
      known?.records.delete(id);
    }
  }

  async #load(state: PlaybookState, known: Known, entries: Entry[]): Promise<void> {
    const { playbooks } = this.#parts;
    const { scope } = state;
    const wanted = new Set(entries.map(({ id }) => id));
    for (const id of known.records.keys()) {
      if (wanted.has(id) || state.entries.get(id)?.status !== 'retired') continue;
      for (const map of [known.records, known.unsaved]) map.delete(id);
    }
    const ids = this.#missingFrom(known, entries).map(({ id }) => id);
    const stored = await playbooks.readVectors(scope, this.id, ids);
    for (const record of stored) if (isComparable(record.vector)) known.records.set(record.bulletId, record);

    const missing = this.#missingFrom(known, entries);
    if (missing.length === 0) return;
    const vectors = await this.embed(missing.map(({ content }) => content));
    const unfit = new Map(stored.map(({ bulletId, content }) => [bulletId, content]));
    // First, since once the new vectors are stored nothing shows that the old ones were at fault.
    await this.#markUncompared(
      state,
      missing.filter(({ id, content }, index) => vectors[index] && unfit.get(id) === content),
    );
    for (const [index, { id, content }] of missing.entries()) {
      const vector = vectors[index];
      if (vector) for (const map of [known.records, known.unsaved]) map.set(id, { bulletId: id, content, vector });
      else this.#misses.set(content, (this.#misses.get(content) ?? 0) + 1);
    }
    await this.saveCommitted(state);
  }

  /** Leaves the bullets to the next refinement, in whichever process. A draft that is open loses its race, and sees it. */
  async #markUncompared(state: PlaybookState, bullets: Entry[]): Promise<void> {
    const { playbooks, settings } = this.#parts;
    const ids = new Set(bullets.map(({ id }) => id));
    if (ids.size === 0 || settings.learning === 'off') return;
    await untilWritten(async () => {
      const { version, revision, entries: all } = await playbooks.read(state.scope, 0);
      const entries = all
        .filter(({ id, comparedBy }) => ids.has(id) && comparedBy === this.id)
        .map((entry) => ({ ...entry, comparedBy: 'text' }));
      if (entries.length === 0) return undefined;
      const commit = { expectedVersion: version, entries, votes: [], withdrawnVotes: [], runs: [] };
      if (!(await playbooks.commit(state.scope, commit))) return lostRace;
      if (state.version === version) state.advance({ version: version + 1, revision, entries });
      return undefined;
    });
  }
}
