import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';

const self = ["'self'"];
const none = ["'none'"];
const headers = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: none,
    scriptSrc: self,
    styleSrc: self,
    fontSrc: self,
    imgSrc: self,
    connectSrc: self,
    baseUri: none,
    formAction: none,
    frameAncestors: none,
  },
  xFrameOptions: 'DENY',
  strictTransportSecurity: false,
});

const notBuilt = "Studio's page has not been built. In the ACE repository, run `npm run build`, then reload.\n";

export function servePage(root: string): (request: Request) => Promise<Response | undefined> {
  let app: Hono | undefined;
  return async (request) => {
    const { pathname } = new URL(request.url);
    if (!existsSync(join(root, 'index.html'))) {
      return pathname === '/' ? new Response(notBuilt, { status: 503 }) : undefined;
    }
    // Made late, since `serveStatic` logs an error for a folder that is missing.
    app ??= new Hono().use(headers, serveStatic({ root }));
    const response = await app.fetch(request);
    if (response.status === 404) return undefined;
    // Only the files under assets/ have their hash in their name.
    response.headers.set('cache-control', pathname.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache');
    return response;
  };
}
