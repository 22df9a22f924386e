import type { Part } from './types.ts';

const lifeMs = 300_000;
/** How many parts before a mark Anthropic searches for a prefix that it holds. */
const lookback = 20;
const prices = { fresh: 1, written: 1.25, read: 0.1 };

export const tokensOf = (parts: Part[]): number => parts.reduce((sum, { text }) => sum + Math.ceil(text.length / 4), 0);

/** Anthropic's five-minute cache, without its least length: a prefix is read only if it was written at a mark. */
export function cacheBill(): (parts: Part[], now: number) => { cost: number; cachedTokens: number } {
  const expiries = new Map<string, number>();
  return (parts, now) => {
    const keyOf = (length: number): string =>
      JSON.stringify(parts.slice(0, length).map(({ role, text }) => [role, text]));
    const marks = parts.flatMap(({ isCacheMarked }, index) => (isCacheMarked ? index + 1 : []));
    const held = marks
      .flatMap((mark) => Array.from({ length: Math.min(mark, lookback) }, (_, back) => mark - back))
      .filter((length) => (expiries.get(keyOf(length)) ?? 0) > now);
    const [read, written] = [Math.max(0, ...held), Math.max(0, ...marks)];
    for (const length of [read, ...marks]) expiries.set(keyOf(length), now + lifeMs);
    const cachedTokens = tokensOf(parts.slice(0, read));
    const cost =
      prices.read * cachedTokens +
      prices.written * tokensOf(parts.slice(read, written)) +
      prices.fresh * tokensOf(parts.slice(written));
    return { cost, cachedTokens };
  };
}
