import { digestOf } from '../digest.ts';
import type { RunRecord } from '../runs/types.ts';
import { type Documents, documentOf } from './documents.ts';
import type { Runs } from './runs.ts';

type Mark = 'scoped' | 'users' | 'strays';
type Marked = Pick<RunRecord, 'scope' | 'userId' | 'mayBelongTo' | 'mayHaveUser' | 'children' | 'mayHaveCalled'>;

const tests: Record<Mark, (run: Marked) => boolean> = {
  scoped: ({ scope, mayBelongTo, mayHaveUser }) => scope.length > 0 || (mayBelongTo !== undefined && !mayHaveUser),
  strays: ({ mayBelongTo, mayHaveUser }) => mayBelongTo !== undefined && !!mayHaveUser,
  users: ({ userId }) => userId !== undefined,
};

/** Release 0.1.0 left no marks, so its runs have to tell. */
const sampledRuns = 100;

/**
 * Whether the playbook has ever had a run of a tenant, or of a user, which makes a run that names none suspect, and
 * into which playbooks its sub-agents have taken their text.
 */
export class Tenancy {
  readonly #documents: Documents;
  readonly #runs: Runs;
  readonly #marks = new Set<Mark>();
  readonly #callees = new Set<string>();
  #isSampled = false;

  constructor(documents: Documents, runs: Runs) {
    this.#documents = documents;
    this.#runs = runs;
  }

  hasScopedRuns(): Promise<boolean> {
    return this.#has('scoped');
  }

  /** Whether a run that names no user may be a certain user's. */
  async hasStrays(): Promise<boolean> {
    return (await this.#has('scoped')) || this.#has('strays');
  }

  hasUsers(): Promise<boolean> {
    return this.#has('users');
  }

  async callees(): Promise<string[]> {
    return (await this.#documents.list('callee')).map(({ value }) => value);
  }

  /** Before the run is stored. */
  async note(run: Marked): Promise<void> {
    for (const id of ['scoped', 'users', 'strays'] as const) {
      if (this.#marks.has(id) || !tests[id](run)) continue;
      // It is refused only if another process has come first.
      await this.#documents.write([documentOf({ scope: [], kind: 'head', id }, Date.now())]);
      this.#marks.add(id);
    }
    for (const name of [...(run.children ?? []).map((child) => child.name), ...(run.mayHaveCalled ?? [])]) {
      if (this.#callees.has(name)) continue;
      await this.#documents.write([documentOf({ scope: [], kind: 'callee', id: digestOf(name) }, name)]);
      this.#callees.add(name);
    }
  }

  async #has(id: Mark): Promise<boolean> {
    if (this.#marks.has(id)) return true;
    if (await this.#documents.read({ scope: [], kind: 'head', id })) this.#marks.add(id);
    else if (!this.#isSampled) {
      for (const run of await this.#runs.list({ limit: sampledRuns })) await this.note(run);
      this.#isSampled = true;
    }
    return this.#marks.has(id);
  }
}
