import { pacer } from '../pacer.ts';
import type { Scope } from '../playbook/types.ts';
import { blankRun, nextVersion } from '../runs/record.ts';
import type { RunRecord } from '../runs/types.ts';
import { lostRace, untilWritten } from './access.ts';
import type { PendingRunQuery, RunFilter, RunQuery, Store, StoreDocument } from './store.ts';

export type AsyncPatch = (run: RunRecord) => RunRecord | Promise<RunRecord>;

export interface UpdateOptions {
  /** The documents to write with the run, from the run as it was before the patch. */
  alongside?: ((run: RunRecord) => Promise<StoreDocument[]>) | undefined;
  /** There is most likely no such run, so it is read only if it turns out to exist. */
  isNew?: boolean | undefined;
}

const pageSize = 200;

/** One playbook's stored runs. */
export class Runs {
  readonly #store: Store;
  readonly #name: string;

  constructor(store: Store, name: string) {
    this.#store = store;
    this.#name = name;
  }

  async read(scope: Scope, idOrAlias: string): Promise<RunRecord | undefined> {
    const key = { name: this.#name, scope };
    const run = await this.#store.readRun(key, idOrAlias);
    return run?.movedTo ? this.#store.readRun(key, run.movedTo) : run;
  }

  /** Says whether the stored run was still the one before this. */
  write(run: RunRecord, documents?: StoreDocument[]): Promise<boolean> {
    return this.#store.writeRun(this.#name, run, documents);
  }

  /** Patches the run, or a blank one, until no other writer comes between. A patch that changes nothing writes nothing. */
  async update(scope: Scope, idOrAlias: string, patch: AsyncPatch, options: UpdateOptions = {}): Promise<RunRecord> {
    const write = async (current: RunRecord): Promise<RunRecord | typeof lostRace> => {
      const patched = await patch(current);
      if (patched === current) return current;
      const next = nextVersion(patched);
      return (await this.write(next, await options.alongside?.(current))) ? next : lostRace;
    };
    const created = options.isNew ? await write(blankRun(scope, idOrAlias)) : lostRace;
    if (created !== lostRace) return created;
    return untilWritten(async () => write((await this.read(scope, idOrAlias)) ?? blankRun(scope, idOrAlias)));
  }

  list(query: RunQuery): Promise<RunRecord[]> {
    return this.#store.listRuns(this.#name, query);
  }

  /** The runs that `keep` accepts, newest first. */
  async search(filter: RunFilter, keep: (run: RunRecord) => boolean = () => true): Promise<RunRecord[]> {
    const kept: RunRecord[] = [];
    for await (const run of this.each(filter)) if (keep(run)) kept.push(run);
    return kept;
  }

  /** Newest first, and at least those that pass the filter and have the terms, which must stand for the filter too. */
  async *candidates(filter: RunFilter, terms: string[][], limit: number): AsyncGenerator<RunRecord> {
    if (!this.#store.findRuns) return yield* this.each(filter);
    let before: number | undefined;
    do {
      const { runs, next } = await this.#store.findRuns(this.#name, { terms, before, limit });
      yield* runs;
      before = next;
    } while (before !== undefined);
  }

  /** Indexes some, and says whether more are left. */
  async index(termsOf: (run: RunRecord) => string[]): Promise<boolean> {
    return (await this.#store.indexRuns?.(this.#name, termsOf)) ?? false;
  }

  /** Newest first. */
  async *each(filter: RunFilter): AsyncGenerator<RunRecord> {
    const pause = pacer();
    const keyOf = ({ scope, id }: RunRecord): string => JSON.stringify([scope, id]);
    const seen = new Set<string>();
    for (let offset = 0; ; await pause()) {
      const page = await this.list({ ...filter, offset, limit: pageSize });
      // Pages overlap. If this one does not, runs were deleted meanwhile, and others have moved up past its start.
      if (offset > 0 && !(page[0] && seen.has(keyOf(page[0])))) {
        offset = Math.max(0, offset - pageSize);
        continue;
      }
      for (const run of page) {
        if (!seen.has(keyOf(run))) yield run;
        seen.add(keyOf(run));
      }
      if (page.length < pageSize) return;
      offset += pageSize - 1;
    }
  }

  count(filter: RunFilter): Promise<number> {
    return this.#store.countRuns(this.#name, filter);
  }

  listPending(query: PendingRunQuery): Promise<RunRecord[]> {
    return this.#store.listPendingRuns(this.#name, query);
  }

  async drop(scope: Scope, ids: string[]): Promise<void> {
    await this.#store.dropRuns?.({ name: this.#name, scope }, ids);
  }

  expire(updatedBefore: string): Promise<number> {
    return this.#store.expireRuns(this.#name, updatedBefore);
  }
}
