import type { Ace } from '@ace/core';
import { createHandler } from '@ace/server';
import { type Listener, listen } from '@ace/server/node';
import { studioAssets } from '@ace/server/studio';

export const keys = { admin: `admin+/=${'a'.repeat(32)}`, read: 'r'.repeat(32), acme: 't'.repeat(32) };

/** The page beside the API on loopback, as `ace studio` serves them. */
export function serveStudio(ace: Ace, port = 0): Promise<Listener> {
  const api = createHandler({
    ace,
    keys: [
      { key: keys.admin, role: 'admin', scope: [], wholeStore: true },
      { key: keys.read, role: 'read', scope: [] },
      { key: keys.acme, role: 'admin', scope: ['acme'] },
    ],
  });
  return listen(async (request) => (await studioAssets(request)) ?? api(request), { port });
}
