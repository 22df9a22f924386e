import QuickLRU from 'quick-lru';
import type { Events } from '../events.ts';
import { Chain } from '../playbook/chain.ts';
import { pathTo, scopeKey } from '../playbook/scope.ts';
import { PlaybookState } from '../playbook/state.ts';
import type { Scope } from '../playbook/types.ts';
import type { Settings } from '../settings.ts';
import { backgroundTimer, isTimeout, withTimeout } from '../timers.ts';
import { storeFailure } from './access.ts';
import type { Playbooks } from './playbooks.ts';

interface Parts {
  playbooks: Playbooks;
  events: Events;
  settings: Pick<Settings, 'refreshMs' | 'deadlineMs'>;
}

interface Level {
  state: PlaybookState;
  checkedAt: number;
  refreshing?: Promise<void> | undefined;
  /** The `checkedAt` for which a refresh has been started ahead of time. */
  renewedFor?: number;
  /** The last refresh ran into the deadline, so requests do not wait for the next. */
  isSlow?: boolean;
  isLoaded?: boolean;
  /** The last refresh failed or was late, and no read has arrived since. */
  isBehind?: boolean;
}

const maxScopes = 500;

/** For a read that has no copy to fall back on, and may have to open a connection first. */
export const coldDeadlineOf = (deadlineMs: number): number => Math.max(deadlineMs, Math.min(10 * deadlineMs, 5000));

/** This process's copies of playbooks, kept current by reading only what has changed. */
export class PlaybookCache {
  readonly #parts: Parts;
  readonly #levels = new QuickLRU<string, Level>({ maxSize: maxScopes });

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** As the store has it now. */
  async fresh(scope: Scope): Promise<Chain> {
    const levels = this.#levelsOf(scope);
    await Promise.all(levels.map((level) => this.#sync(level)));
    return chainOf(levels);
  }

  /** For the request path: no query while the copy is recent, and the copy as it is when the store is slow or down. */
  async recent(scope: Scope): Promise<Chain> {
    const { refreshMs } = this.#parts.settings;
    const levels = this.#levelsOf(scope);
    // In an outage, each new tenant must not wait the longer time.
    const isSlow = levels.some((level) => level.isSlow);
    for (const level of levels) {
      const age = Math.abs(Date.now() - level.checkedAt);
      if (age >= refreshMs) level.refreshing ??= this.#refresh(level, !level.isLoaded && !isSlow);
      else if (age >= refreshMs / 2) this.#renew(level);
    }
    await Promise.all(levels.map((level) => (level.isSlow ? undefined : level.refreshing)));
    return chainOf(levels);
  }

  /** False while a scope only looks empty because the store has never answered. */
  isLoaded(scope: Scope): boolean {
    return this.#levelsOf(scope).every(({ isLoaded }) => isLoaded);
  }

  /** Whether the store's trouble may have left the copy out of date. */
  isBehind(scope: Scope): boolean {
    return this.#levelsOf(scope).some(({ isBehind, isLoaded }) => isBehind || !isLoaded);
  }

  /** True until the store has either answered or run into the deadline. */
  get isCold(): boolean {
    return this.#levelsOf([]).every(({ isLoaded, isSlow }) => !isLoaded && !isSlow);
  }

  /**
   * Keeps the copy recent under steady traffic. It is apart from `refreshing`, since a host may freeze it halfway
   * and no request must then wait for it. If it fails, the next refresh reports the store's trouble.
   */
  #renew(level: Level): void {
    if (level.isSlow || level.renewedFor === level.checkedAt) return;
    level.renewedFor = level.checkedAt;
    backgroundTimer(() => void this.#sync(level).catch(() => undefined), 0);
  }

  async #refresh(level: Level, isCold: boolean): Promise<void> {
    const { deadlineMs } = this.#parts.settings;
    try {
      await withTimeout(() => this.#sync(level), isCold ? coldDeadlineOf(deadlineMs) : deadlineMs, {
        background: !!level.isSlow,
      });
      level.isSlow = false;
    } catch (error) {
      level.isSlow = isTimeout(error);
      level.isBehind = true;
      if (level.isSlow || level.state.version > 0) level.checkedAt = Date.now();
      this.#parts.events.report(storeFailure(error));
    } finally {
      level.refreshing = undefined;
    }
  }

  async #sync(level: Level): Promise<void> {
    const { playbooks } = this.#parts;
    const startedAt = Date.now();
    const { scope } = level.state;
    const changes = await playbooks.read(scope, level.state.version);
    if (level.state.version > 0 && (changes.erasedIn ?? 0) > level.state.version) {
      // A new state, so that all that was worked out from the old one goes with it.
      const state = new PlaybookState(scope);
      state.advance(await playbooks.read(scope, 0));
      if (state.version > level.state.version) level.state = state;
    } else level.state.advance(changes);
    level.checkedAt = startedAt;
    level.isLoaded = true;
    level.isBehind = false;
  }

  #levelsOf(scope: Scope): Level[] {
    return pathTo(scope).map((path) => {
      const known = this.#levels.get(scopeKey(path));
      if (known) return known;
      const level = { state: new PlaybookState(path), checkedAt: Number.NEGATIVE_INFINITY };
      this.#levels.set(scopeKey(path), level);
      return level;
    });
  }
}

function chainOf(levels: Level[]): Chain {
  const states = levels.map(({ state }) => state);
  return new Chain(states.slice(0, -1), states.at(-1) as PlaybookState);
}
