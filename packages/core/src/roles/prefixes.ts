import QuickLRU from 'quick-lru';

/** How long Claude keeps a prefix. */
const cacheMs = 300_000;
/** After one, the next is too often more than five minutes away. */
const minEarlierUses = 2;

/**
 * Says which prompts are worth a cache mark. Claude bills a quarter more for all that comes before a mark, which pays
 * only if the same text is soon sent again. That it has just been sent twice is the sign of that.
 */
export class Prefixes {
  readonly #usedAt = new QuickLRU<string, number[]>({ maxSize: 200, maxAge: cacheMs });

  /** The later steps of a run are no new use: a loop's length says nothing about the next run. */
  isWorthCaching(prefix: string, isNewUse = true): boolean {
    const now = Date.now();
    const earlier = (this.#usedAt.get(prefix) ?? []).filter((time) => now - time < cacheMs);
    const uses = isNewUse ? [...earlier, now].slice(-minEarlierUses - 1) : earlier;
    this.#usedAt.set(prefix, uses);
    return uses.length > minEarlierUses;
  }
}
