interface Keyed {
  key: string;
}

/** What the reviewer sees. News from the server never reorders it, and never changes which item is open. */
export interface Queue<Item extends Keyed> {
  items: Item[];
  open: string | undefined;
  /** The open item has left the server's list. It stays on show until the reviewer moves on. */
  isGone: boolean;
  /** Decided here, though an answer that was already on its way may still list them. */
  decided: string[];
}

export const emptyQueue: Queue<never> = { items: [], open: undefined, isGone: false, decided: [] };

export function refreshed<Item extends Keyed>(queue: Queue<Item>, listed: Item[]): Queue<Item> {
  const live = new Map(listed.map((item) => [item.key, item]));
  const decided = queue.decided.filter((key) => live.has(key));
  const known = new Set([...decided, ...queue.items.map(({ key }) => key)]);
  const kept = queue.items.flatMap((item) => live.get(item.key) ?? (item.key === queue.open ? item : []));
  const items = [...kept, ...listed.filter(({ key }) => !known.has(key))];
  const open = queue.open ?? items[0]?.key;
  return { items, open, isGone: open !== undefined && !live.has(open), decided };
}

export function opened<Item extends Keyed>(queue: Queue<Item>, key: string | undefined): Queue<Item> {
  if (key === undefined || key === queue.open) return queue;
  const items = queue.items.filter((item) => !queue.isGone || item.key !== queue.open);
  return { ...queue, items, open: key, isGone: false };
}

export const stepped = <Item extends Keyed>(queue: Queue<Item>, step: 1 | -1): Queue<Item> =>
  opened(queue, queue.items[queue.items.findIndex(({ key }) => key === queue.open) + step]?.key);

/** Takes an item out. If it was open, the next one opens, or else the one before. */
export function without<Item extends Keyed>(queue: Queue<Item>, key: string): Queue<Item> {
  const index = queue.items.findIndex((item) => item.key === key);
  const rest = { ...queue, items: queue.items.filter((item) => item.key !== key), decided: [...queue.decided, key] };
  return key === queue.open ? { ...rest, open: (rest.items[index] ?? rest.items.at(-1))?.key, isGone: false } : rest;
}
