import pLimit from 'p-limit';
import { pacer } from '../../pacer.ts';
import { isWithin, scopeKey } from '../../playbook/scope.ts';
import type { Scope } from '../../playbook/types.ts';
import { isStale } from '../../review/proposal-record.ts';
import type { Proposals } from '../../review/proposals.ts';
import { readWatch } from '../../stats/watch.ts';
import type { Documents } from '../../store/documents.ts';
import type { Watch } from '../../store/kinds.ts';
import type { PlaybookCache } from '../../store/playbook-cache.ts';
import type { Store } from '../../store/store.ts';
import type { ScopeCounts } from './types.ts';

export interface DigestParts {
  store: Pick<Store, 'listVersions' | 'listScopes' | 'listNames'>;
  name: string;
  /** Not the one that serves requests, whose copies a walk over all scopes would push out. */
  cache: PlaybookCache;
  proposals: Proposals;
  documents: Documents;
}

/** All of it changes only by a commit. It holds no text, so `forget` has nothing to erase here. */
export interface Digest {
  counts: ScopeCounts;
  hasOwnLessons: boolean;
  rollbacks: Watch['rollbacks'];
  /** Of its scope, and of those above if a conflict or a proposal may concern an inherited lesson. */
  versions: { key: string; version: number }[];
}

const concurrency = 4;

/** Keeps a digest of each scope, so that a poll reads only the scopes that have changed. */
export class Digests {
  readonly #parts: DigestParts;
  readonly #known = new Map<string, Digest>();

  constructor(parts: DigestParts) {
    this.#parts = parts;
  }

  /** Scopes that have never had a commit may be left out. */
  async within(upper: Scope): Promise<Digest[]> {
    const { store, name } = this.#parts;
    const listed = await store.listVersions?.(name);
    const versions = new Map(listed?.map(({ scope, version }) => [scopeKey(scope), version]));
    const scopes = listed?.map(({ scope }) => scope) ?? (await store.listScopes(name));
    const isCurrent = (digest: Digest): boolean =>
      !!listed && digest.versions.every(({ key, version }) => (versions.get(key) ?? 0) === version);

    const current: Digest[] = [];
    const changed: Scope[] = [];
    for (const scope of scopes.filter((each) => isWithin(each, upper))) {
      const known = this.#known.get(scopeKey(scope));
      if (known && isCurrent(known)) current.push(known);
      else changed.push(scope);
    }
    const pause = pacer();
    const read = await pLimit(concurrency).map(changed, async (scope) => {
      await pause();
      return this.#read(scope);
    });
    return [...current, ...read];
  }

  async #read(scope: Scope): Promise<Digest> {
    const { cache, proposals, documents } = this.#parts;
    const chain = await cache.fresh(scope);
    const { ancestors, state } = chain;
    // Taken before the rest is read, so that a commit in between makes the digest out of date.
    const all = [...ancestors, state].map(({ scope, version }) => ({ key: scopeKey(scope), version }));
    const [queued, ownLessons, watch] = await Promise.all([
      proposals.queued(scope),
      documents.list('own-lesson', { scope, limit: 1 }),
      readWatch(documents, scope),
    ]);
    const waiting = queued.map(({ record }) => record).filter(({ status }) => status === 'waiting');
    const lessons = [...state.active.values()];
    const mayConflict = lessons.some(({ conflictsWith }) => conflictsWith.length > 0);
    const digest: Digest = {
      counts: {
        scope,
        lessons: lessons.length,
        proposals: waiting.filter((record) => !isStale(chain, record)).length,
        conflicts: mayConflict ? chain.conflicts().length : 0,
      },
      hasOwnLessons: ownLessons.length > 0,
      rollbacks: watch.value.rollbacks,
      versions: mayConflict || waiting.some(({ replaces }) => replaces.length > 0) ? all : all.slice(-1),
    };
    this.#known.set(scopeKey(scope), digest);
    return digest;
  }
}
