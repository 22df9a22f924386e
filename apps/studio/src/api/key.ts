// Several servers may share an origin under different paths.
const slot = `ace-key:${location.pathname}`;

export const storedKey = (): string | null => sessionStorage.getItem(slot);

export const storeKey = (key: string): void => sessionStorage.setItem(slot, key.trim());

/** Moves the key of a `#key=…` link out of the address, which then ends in `view`, and says whether there was one. */
export function takeKeyFrom(link: string, view = ''): boolean {
  const url = new URL(link);
  // A key may hold a plus sign, which a query would read as a space.
  const key = new URLSearchParams(url.hash.slice(1).replaceAll('+', '%2B')).get('key');
  if (key === null) return false;
  storeKey(key);
  url.hash = view;
  history.replaceState(null, '', url);
  return true;
}
