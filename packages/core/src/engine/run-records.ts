import type { Scope } from '../playbook/types.ts';
import { blankRun, nextVersion, type RunPatch, scheduled, withFeedback } from '../runs/record.ts';
import type { RunRecord } from '../runs/types.ts';
import type { StoreDocument } from '../store/store.ts';
import type { Base } from './engine.ts';
import { lostRace, untilWritten } from './store-access.ts';

/** Reads and changes stored runs, by id or alias, with compare-and-set. */
export class RunRecords {
  readonly #base: Base;
  readonly #onNews: (run: RunRecord) => void;

  constructor(base: Base, onNews: (run: RunRecord) => void) {
    this.#base = base;
    this.#onNews = onNews;
  }

  async read(scope: Scope, idOrAlias: string): Promise<RunRecord | undefined> {
    const { store, settings } = this.#base;
    const run = await store.readRun({ name: settings.name, scope }, idOrAlias);
    return run?.movedTo ? store.readRun({ name: settings.name, scope }, run.movedTo) : run;
  }

  /** A patch that gives back the run as it was writes nothing. `alongside` is given the run before the patch. */
  update(
    scope: Scope,
    idOrAlias: string,
    patch: RunPatch,
    alongside?: (run: RunRecord) => Promise<StoreDocument[]>,
  ): Promise<RunRecord> {
    return untilWritten(async () => {
      const current = (await this.read(scope, idOrAlias)) ?? blankRun(scope, idOrAlias);
      const patched = patch(current);
      if (patched === current) return current;
      const next = nextVersion(patched);
      return (await this.#base.store.writeRun(this.#base.settings.name, next, await alongside?.(current)))
        ? next
        : lostRace;
    });
  }

  /** An update that may bring a signal, or end the run. */
  async bringNews(scope: Scope, idOrAlias: string, patch: RunPatch): Promise<RunRecord> {
    const run = await this.update(scope, idOrAlias, (current) => {
      const patched = patch(current);
      return patched === current ? current : scheduled(patched, this.#base.settings);
    });
    this.#onNews(run);
    return run;
  }

  /** Feedback can reach another process under an alias before the alias has been stored. */
  protected async takeEarlyFeedback(run: RunRecord, alias: string): Promise<RunRecord> {
    const early = await this.read(run.scope, alias);
    if (early?.id !== alias || early.input !== undefined) return run;
    const taken = await this.bringNews(run.scope, run.id, (current) => early.feedback.reduce(withFeedback, current));
    await this.update(run.scope, alias, (current) =>
      current.id === alias ? { ...current, feedback: [], movedTo: run.id } : current,
    );
    return taken;
  }
}
