import type { ParsedElementInfo } from '@streamparser/json';
import { isMessageList } from './messages/payloads.ts';

/** Under which a page of an API, or a batch, has its rows. */
export const listNames: string[] = 'data runs post patch traces conversations rows items results'.split(' ');

/** The items of the lists that make one JSON object as long as a whole export. */
export const longListPaths: string[] = [
  ...[...listNames, 'resourceSpans', 'batches', 'resourceLogs'].map((name) => `$.${name}.*`),
  '$.resourceSpans.*.scopeSpans.*.spans.*',
];

/**
 * Given an item that has just been parsed, takes those before it out of its list. It gives them in a
 * copy of the objects around them, and so in the file's own shape.
 */
export function takeEarlierItems({ parent, stack, value }: ParsedElementInfo): unknown {
  if (!Array.isArray(parent) || parent.length < 2 || typeof value !== 'object') return undefined;
  const [, root, , batch] = stack;
  // An object with messages is one conversation.
  if (Object.values(Object(root?.value)).some(isMessageList)) return undefined;
  // A span needs its resource, which may come after it.
  if (batch && !Object(batch.value).resource) return undefined;
  const items = parent.splice(0, parent.length - 1);
  const { resource } = Object(batch?.value);
  return { [String(root?.key)]: batch ? [{ resource, scopeSpans: [{ spans: items }] }] : items };
}
