import { useMemo, useSyncExternalStore } from 'react';
import { useLocation } from 'react-router';

// Session storage outlives a reload and a new key. Local storage would mix two tabs' drafts, and keep users' text for good.

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** A place in storage for this view, scope and subject, whatever filters the address holds. */
export function useSlot(name: string): string {
  const { pathname, search } = useLocation();
  const query = new URLSearchParams(search);
  return `ace-draft:${JSON.stringify([location.pathname, pathname, query.getAll('scope'), query.get('id'), name])}`;
}

export function keep(slot: string, value: unknown): void {
  if (value === undefined) sessionStorage.removeItem(slot);
  else sessionStorage.setItem(slot, JSON.stringify(value));
  for (const listener of listeners) listener();
}

/** As `useState`, for JSON that lasts as long as the tab. The components of one view share it by name. */
export function useKept<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const slot = useSlot(name);
  const text = useSyncExternalStore(subscribe, () => sessionStorage.getItem(slot));
  const value = useMemo(() => (text === null ? undefined : (JSON.parse(text) as Value)), [text]);
  return [value ?? initial, (next) => keep(slot, next === initial ? undefined : next)];
}
