const minRepeats = 3;
/** The Reflector is shown fewer lessons than this. */
const maxTags = 16;

/**
 * A weak model that is held to a schema may go on with a list until it is cut off: it repeats items, or tags ids that
 * it makes up. The list is the last field of each role's reply, so the reply is whole up to there. This gives it,
 * closed, or nothing if it holds no such loop.
 */
export function withoutLoop(reply: string): string | undefined {
  const seen = new Set<string>();
  let repeats: number[] = [];
  for (const { 0: item, index } of reply.matchAll(/,\s{0,40}\{[^{}]*\}/g)) {
    repeats = seen.has(item) ? [...repeats, index] : [];
    seen.add(item);
    if (repeats.length === minRepeats) return `${reply.slice(0, repeats[0])}]}`;
    if (seen.size === maxTags && /"tag"\s*:/.test(item)) return `${reply.slice(0, index)}]}`;
  }
  return undefined;
}
