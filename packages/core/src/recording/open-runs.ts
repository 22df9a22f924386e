import QuickLRU from 'quick-lru';
import { nameSchema, parseRunId } from '../playbook/scope.ts';
import type { Scope } from '../playbook/types.ts';
import type { RunRecord } from '../runs/types.ts';
import { validate } from '../validate.ts';
import type { Identity, OpenRun, Served } from './open-run.ts';
import { Progress } from './progress.ts';

const maxNames = 4000;
const maxTwins = 100;

export const runKey = (scope: Scope, id: string): string => JSON.stringify([scope, id]);

interface Parts {
  /** Within the request's deadline, which is longer if the call may fail without that run. */
  read(scope: Scope, idOrAlias: string, isVital: boolean): Promise<RunRecord | undefined>;
  report(error: unknown): unknown;
}

/** The runs that this process has lately seen, by id and by alias, so that the steps of a tool loop need no query. */
export class OpenRuns {
  readonly #parts: Parts;
  /** The latest comes last. Two loops that are alike in every byte share their aliases. */
  readonly #byName = new QuickLRU<string, OpenRun[]>({ maxSize: maxNames });
  readonly #scopedNames = new QuickLRU<string, true>({ maxSize: maxNames });

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  add(id: string, identity: Identity, progress: Progress = new Progress(), served?: Served): OpenRun {
    const run = {
      id,
      identity,
      progress,
      startedAt: Date.now(),
      served: served && Promise.resolve(served),
      isWritten: false,
    };
    this.remember(run, id);
    return run;
  }

  remember(run: OpenRun, name: string): void {
    const { scope } = run.identity;
    const key = runKey(scope, validate(nameSchema, name, 'The alias'));
    const others = this.#byName.get(key)?.filter(({ id }) => id !== run.id) ?? [];
    // Only a run that waits can be taken up by a twin's request.
    this.#byName.set(key, [...others.filter(({ progress }) => progress.isWaiting), run].slice(-maxTwins));
    if (scope.length > 0) this.#scopedNames.set(name, true);
  }

  allNamed(scope: Scope, name: string): OpenRun[] {
    return this.#byName.get(runKey(scope, name)) ?? [];
  }

  named(scope: Scope, name: string): OpenRun | undefined {
    return this.allNamed(scope, name).at(-1);
  }

  isScoped(name: string): boolean {
    return this.#scopedNames.has(name);
  }

  /** Null when the store has no such run, and undefined when it was not asked or did not answer. It never rejects. */
  async find(
    scope: Scope,
    name: string | undefined,
    { mayBeStored = true, isVital = false } = {},
  ): Promise<OpenRun | null | undefined> {
    if (name === undefined) return undefined;
    try {
      const known = this.named(scope, parseRunId(name));
      if (known || !mayBeStored) return known;
      const stored = await this.#parts.read(scope, name, isVital);
      if (stored?.input === undefined) return this.named(scope, name) ?? null;
      const run = this.named(scope, name) ?? this.named(scope, stored.id) ?? this.#adopt(stored);
      this.remember(run, name);
      return run;
    } catch (error) {
      this.#parts.report(error);
      return undefined;
    }
  }

  #adopt(stored: RunRecord): OpenRun {
    const { id, scope, isUnscoped = false, userId, conversationId } = stored;
    const { block, ownLessons, revision, revisionsAbove, serving, holdout } = stored;
    const run = this.add(
      id,
      { scope, isUnscoped, userId, conversationId },
      Progress.of(stored),
      block && { block, ownLessons, revision, revisionsAbove, serving, holdout },
    );
    run.isWritten = true;
    run.isBilled = stored.outcome !== undefined && stored.outcome !== 'abandoned';
    run.hasParent = stored.parent !== undefined;
    return run;
  }
}
