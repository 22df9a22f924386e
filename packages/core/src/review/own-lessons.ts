import QuickLRU from 'quick-lru';
import { userKeyOf } from '../digest.ts';
import { pacer } from '../pacer.ts';
import type { Chain } from '../playbook/chain.ts';
import { profileOf } from '../playbook/compare.ts';
import { scopeKey } from '../playbook/scope.ts';
import { entryProfile, type PlaybookState } from '../playbook/state.ts';
import { escapeLine, fingerprintOf } from '../playbook/text.ts';
import type { RunRecord } from '../runs/types.ts';
import type { OwnNews } from '../store/kinds.ts';
import { detached } from '../telemetry.ts';
import { withTimeout } from '../timers.ts';
import { overruledIn } from './holds.ts';
import { mayContradict } from './likeness.ts';
import { newsTagOf, type Proposals } from './proposals.ts';

export interface OwnLesson {
  /** As `ownIdOf` makes it. */
  id: string;
  content: string;
  createdAt: string;
}

interface Copy {
  tag: string;
  /** The version of the scope's playbook up to which it is known to be current. */
  version: number;
  lessons: OwnLesson[];
  /** Those that may be sent beside the shared bullets of these revisions. */
  usable?: { beside: string; lessons: OwnLesson[] };
}

interface NewsCopy {
  version: number;
  news: Promise<OwnNews | undefined>;
  /** No user of the scope has ever had a lesson of their own. */
  isNone?: boolean;
}

const none: Copy = { tag: '', version: 0, lessons: [] };
const restMs = 5000;

/** Up to twice as many are held. */
const maxCopies = 10_000;

const besideOf = (chain: Chain): string => scopeKey(chain.scope) + chain.states.map(({ revision }) => revision).join();

/** Several users may share a proposal, and `forget` takes it from one of them. */
export const ownIdOf = (id: string, userKey: string): string => `${id}/${newsTagOf(userKey)}`;

export const ownPartOf = (lessons: OwnLesson[]): RunRecord['ownLessons'] =>
  lessons.length === 0
    ? undefined
    : {
        text: lessons.map(({ content }) => `- ${escapeLine(content)}`).join('\n'),
        bulletIds: lessons.map(({ id }) => id),
      };

/** Whether a shared bullet says the same already or may say otherwise, or a person has retired one like it. */
export async function isOutranked(chain: Chain, content: string): Promise<boolean> {
  const fingerprint = fingerprintOf(content);
  const same = chain.states.flatMap(({ index }) => [...(index.idsByFingerprint.get(fingerprint) ?? [])]);
  if (same.some((id) => chain.isActive(id))) return true;
  const [profile, pause] = [profileOf(content), pacer()];
  for (const entry of chain.visible()) {
    const paused = pause();
    if (paused) await paused;
    if (mayContradict(profile, entryProfile(entry))) return true;
  }
  return overruledIn(chain, content) !== undefined;
}

/** This process's copies of users' own lessons. A copy is read again only when the scope's news names its user. */
export class OwnLessons {
  readonly #proposals: Proposals;
  readonly #copies = new QuickLRU<string, Copy>({ maxSize: maxCopies });
  readonly #news = new WeakMap<PlaybookState, NewsCopy>();
  #restsUntil = 0;

  constructor(proposals: Proposals) {
    this.#proposals = proposals;
  }

  /** What the user's runs in this scope are sent, as of the chain's versions. */
  async of(chain: Chain, userId: string): Promise<OwnLesson[]> {
    const states = chain.states;
    const lessons: OwnLesson[] = [];
    for (const state of states) {
      const copy = state.version > 0 ? await this.#copyOf(state, userId) : undefined;
      if (!copy || copy.lessons.length === 0) continue;
      const beside = besideOf(chain);
      if (copy.usable?.beside !== beside) {
        const usable: OwnLesson[] = [];
        for (const lesson of copy.lessons) if (!(await isOutranked(chain, lesson.content))) usable.push(lesson);
        copy.usable = { beside, lessons: usable };
      }
      lessons.push(...copy.usable.lessons);
    }
    return lessons;
  }

  /** For the request path. While the store is slow or down, requests do not wait for it one after another. */
  async recent(chain: Chain, userId: string, timeoutMs: number): Promise<OwnLesson[]> {
    const states = chain.states.filter(({ version }) => version > 0);
    for (const state of states) state.onAdvance ??= () => detached(() => void this.#readAhead(state));
    const copies = this.#currentCopies(chain, userId);
    const beside = besideOf(chain);
    const known = copies.map((copy) =>
      copy?.lessons.length === 0 ? [] : copy?.usable?.beside === beside && copy.usable.lessons,
    );
    if (known.every(Array.isArray) || Date.now() < this.#restsUntil) return known.flatMap((lessons) => lessons || []);
    return withTimeout(() => this.of(chain, userId), timeoutMs).catch((error: unknown) => {
      this.#restsUntil = Date.now() + restMs;
      throw error;
    });
  }

  /** All of the user's lessons that `recent` has just chosen from, or nothing if the store has not given them. */
  known(chain: Chain, userId: string): OwnLesson[] | undefined {
    const copies = this.#currentCopies(chain, userId);
    const beside = besideOf(chain);
    const isReady = copies.every((copy) => copy && (copy.lessons.length === 0 || copy.usable?.beside === beside));
    return isReady ? copies.flatMap((copy) => copy?.lessons ?? []) : undefined;
  }

  #currentCopies(chain: Chain, userId: string): (Copy | undefined)[] {
    return chain.states.map((state) => {
      if (state.version === 0) return none;
      const [copy, news] = [this.#copies.get(scopeKey(state.scope) + userId), this.#news.get(state)];
      return copy?.version === state.version ? copy : news?.version === state.version && news.isNone ? none : undefined;
    });
  }

  async #copyOf(state: PlaybookState, userId: string): Promise<Copy | undefined> {
    const { scope, version } = state;
    const key = scopeKey(scope) + userId;
    const known = this.#copies.get(key);
    if (known?.version === version) return known;
    const news = await this.#newsOf(state);
    if (!news) return void this.#copies.delete(key);
    const hasChanged = (copy: Copy): boolean =>
      copy.version < news.since ||
      news.changes.some((change) => change.tag === copy.tag && change.version > copy.version);
    if (known && !hasChanged(known)) return Object.assign(known, { version });
    const userKey = userKeyOf(userId);
    const lessons = (await this.#proposals.ownOf(userKey, scope)).map(({ id, content, createdAt }) => ({
      id: ownIdOf(id, userKey),
      content,
      createdAt,
    }));
    const copy = { tag: newsTagOf(userKey), version, lessons };
    this.#copies.set(key, copy);
    return copy;
  }

  /**
   * Spares the next user's request the read. It is kept only once it has arrived, since a host may freeze it halfway.
   * If it fails, that request reads for itself and reports the store's trouble.
   */
  async #readAhead(state: PlaybookState): Promise<void> {
    const { scope, version } = state;
    await this.#proposals.news(scope).then(
      (stored) => {
        if (state.version !== version) return;
        this.#news.set(state, { version, news: Promise.resolve(stored?.value), isNone: !stored });
      },
      () => undefined,
    );
  }

  #newsOf(state: PlaybookState): Promise<OwnNews | undefined> {
    const known = this.#news.get(state);
    if (known?.version === state.version) return known.news;
    const copy: NewsCopy = {
      version: state.version,
      news: this.#proposals.news(state.scope).then((stored) => stored?.value),
    };
    this.#news.set(state, copy);
    copy.news.then(
      (news) => (copy.isNone = !news),
      () => this.#news.delete(state),
    );
    return copy.news;
  }
}
