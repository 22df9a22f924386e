import type { Events } from '../events.ts';
import { pacer } from '../pacer.ts';
import { trimText } from '../playbook/text.ts';
import type { Scope } from '../playbook/types.ts';
import { flawInOutcome } from '../runs/record.ts';
import type { RunRecord } from '../runs/types.ts';
import { exchangeWith, failedCallsOf } from '../runs/whole-run.ts';
import { type Embeddings, embedderFailure } from '../search/embeddings.ts';
import { dot } from '../search/vectors.ts';
import { type Searchable, WordSearch } from '../search/word-search.ts';
import type { Settings } from '../settings.ts';
import type { Runs } from '../store/runs.ts';
import { withTimeout } from '../timers.ts';
import { type KnownRun, standardOf } from './standard.ts';

export interface KnownRunsParts {
  runs: Runs;
  embeddings: Embeddings | undefined;
  /** How many of the latest learned runs are looked through, and as many skipped ones. */
  depth?: number | undefined;
  events: Events;
  settings: Pick<Settings, 'passScore' | 'modelTimeoutMs'>;
}

const defaultDepth = 100;
const pageSize = 25;
const maxNear = 24;
const maxInputLength = 1000;

const inputOf = ({ input = '' }: RunRecord): string => trimText(input, maxInputLength);

/** The latest runs of one scope whose outcome is known. It reads them once, so it serves one piece of work. */
export class KnownRuns {
  readonly #parts: KnownRunsParts;
  readonly #scope: Scope;
  readonly #inHand: RunRecord[];
  readonly #words = new WordSearch();
  #loaded: Promise<{ known: KnownRun[]; documents: Searchable[] }> | undefined;

  /** `inHand` are being learned from, and so are not yet listed as learned. */
  constructor(parts: KnownRunsParts, scope: Scope, inHand: RunRecord[] = []) {
    this.#parts = parts;
    this.#scope = scope;
    this.#inHand = inHand;
  }

  /** As the store has it now, which is nothing once it has been forgotten or has expired. */
  async read(id: string): Promise<KnownRun | undefined> {
    return this.#known(await this.#parts.runs.read(this.#scope, id))[0];
  }

  async hasAll(ids: string[] = []): Promise<boolean> {
    return (await Promise.all(ids.map((id) => this.read(id)))).every(Boolean);
  }

  /** The newest first. */
  async all(): Promise<KnownRun[]> {
    this.#loaded ??= this.#load();
    return (await this.#loaded).known;
  }

  /** Those that `keep` accepts, by how near their input is to the text, and then the newest. */
  async near(text: string, keep: (known: KnownRun) => boolean, limit = maxNear): Promise<KnownRun[]> {
    this.#loaded ??= this.#load();
    const { known, documents } = await this.#loaded;
    const query = trimText(text, maxInputLength);
    const scores = this.#words.scores(documents, query);
    const scoreOf = ({ run }: KnownRun): number => scores.get(run.id) ?? 0;
    const nearest = known
      .filter(keep)
      .sort((a, b) => scoreOf(b) - scoreOf(a))
      .slice(0, Math.max(limit, maxNear));
    const vectors =
      nearest.length > 1 ? await this.#vectorsOf([query, ...nearest.map(({ run }) => inputOf(run))]) : undefined;
    const from = vectors?.get(query);
    if (!from) return nearest;
    const similarityOf = ({ run }: KnownRun): number => dot(from, vectors?.get(inputOf(run)) ?? from.map(() => 0));
    return nearest.sort((a, b) => similarityOf(b) - similarityOf(a));
  }

  async #vectorsOf(texts: string[]): Promise<Map<string, Float32Array> | undefined> {
    const { embeddings, events, settings } = this.#parts;
    if (!embeddings) return undefined;
    try {
      return await withTimeout(() => embeddings.vectorsOfTexts(texts), settings.modelTimeoutMs, { background: true });
    } catch (error) {
      events.report(embedderFailure(error));
      return undefined;
    }
  }

  #known(run: RunRecord | undefined): KnownRun[] {
    if (!run?.input || flawInOutcome(run) || run.holdout?.isHeldOut) return [];
    const standard = standardOf(run, this.#parts.settings.passScore);
    const [failed] = standard && standard.kind !== 'score' ? [] : failedCallsOf(run);
    // In an imported conversation, all that is known may be a call that failed before its last exchange.
    if (failed) return [{ run: exchangeWith(run, failed), standard: { kind: 'error', text: String(failed.error) } }];
    return standard ? [{ run, standard }] : [];
  }

  async #load(): Promise<{ known: KnownRun[]; documents: Searchable[] }> {
    const { runs, depth = defaultDepth } = this.#parts;
    const byId = new Map(this.#inHand.toReversed().map((run) => [run.id, run]));
    const pause = pacer();
    for (const status of ['learned', 'skipped'] as const) {
      for (let offset = 0, isDone = false; !isDone && offset < depth; offset += pageSize) {
        const page = await runs.list({ scope: this.#scope, status, offset, limit: pageSize });
        for (const run of page) if (!byId.has(run.id)) byId.set(run.id, run);
        isDone = page.length < pageSize;
        await pause();
      }
    }
    const known: KnownRun[] = [];
    for (const run of byId.values()) {
      known.push(...this.#known(run));
      await pause();
    }
    return {
      known,
      documents: known.map(({ run }) => ({ id: run.id, content: inputOf(run), section: '', details: '' })),
    };
  }
}
