import type { AceError } from '../errors.ts';
import type { Scope } from '../playbook/types.ts';
import type { ImportOptions, ImportProgress, ImportReport, ImportStatus } from './types.ts';

type Told = Omit<ImportProgress['run'], 'status'>;

export interface Chosen extends Told {
  createdAt: string;
  groupId: string | undefined;
}

const keyOf = ({ scope, id }: { scope: Scope; id: string }): string => JSON.stringify([scope, id]);

/** What has become of an import's runs so far, which it tells `onProgress`. It holds on only to the chosen ones' ids. */
export class Progress {
  readonly counts: ImportReport['runs'] = {
    ...{ read: 0, known: 0, forgotten: 0, unscored: 0 },
    ...{ skipped: 0, chosen: 0, learned: 0, failed: 0 },
  };
  readonly errors: AceError[] = [];
  /** The scope of each group that a run is in. */
  readonly groupScopes: Map<string, Scope> = new Map();
  readonly #chosen = new Map<string, Chosen>();
  readonly #onProgress: ImportOptions['onProgress'];
  #done = 0;

  constructor(onProgress: ImportOptions['onProgress']) {
    this.#onProgress = onProgress;
  }

  get chosen(): Chosen[] {
    return [...this.#chosen.values()];
  }

  isChosen(run: { scope: Scope; id: string }): boolean {
    return this.#chosen.has(keyOf(run));
  }

  choose(run: Chosen): void {
    this.#chosen.set(keyOf(run), run);
  }

  read(run: ImportProgress['run']): void {
    this.counts[run.status] += 1;
    this.counts.read += 1;
    this.#onProgress?.({ stage: 'reading', done: this.counts.read, total: undefined, run });
  }

  /** A skipped run is chosen after all. */
  callUp(run: Chosen): void {
    this.choose(run);
    this.#move(run, 'skipped', 'chosen');
  }

  finish(run: Told, status: ImportStatus): void {
    this.#done += 1;
    this.#move(run, 'chosen', status);
  }

  addError(error: AceError): void {
    if (!this.errors.some(({ message }) => message === error.message)) this.errors.push(error);
  }

  #move({ index, id, scope, reason }: Told, from: ImportStatus, status: ImportStatus): void {
    this.counts[from] -= 1;
    this.counts[status] += 1;
    const run = { index, id, scope, status, reason };
    this.#onProgress?.({ stage: 'learning', done: this.#done, total: this.#chosen.size, run });
  }
}
