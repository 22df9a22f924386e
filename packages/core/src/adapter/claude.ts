const maxCacheMarks = 4;

/**
 * Claude refuses a replayed thinking block once the text before it has changed. So an adapter gives the run that
 * wrote the block this alias, and pins later turns to it. The form is stored, and is the same in every adapter.
 */
export const thinkingAlias = (signature: string): string => `thinking:${signature.slice(-96)}`;

/**
 * Whether a five-minute cache mark on the block costs the app nothing, given all the request's marks and those that
 * follow the block. Anthropic takes four, and refuses a five-minute mark ahead of a one-hour one.
 */
export function hasRoomForCacheMark(all: readonly unknown[], following: readonly { ttl?: unknown }[]): boolean {
  return all.length < maxCacheMarks && following.every(({ ttl }) => ttl !== '1h');
}
