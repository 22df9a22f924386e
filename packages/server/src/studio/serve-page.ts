import { decodeBase64 } from 'hono/utils/encode';
import { getMimeType } from 'hono/utils/mime';

type Files = Record<string, string>;

const headers = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'x-frame-options': 'DENY',
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
};

const notBuilt = "Studio's page has not been built. In the ACE repository, run `npm run build`, then start again.\n";

/** A module and not a folder, so that every bundler takes the page along. */
const builtFiles = async (): Promise<Files> => (await import('#studio-page')).files;

/** Gives `undefined` for a request that is for no file of the page. */
export async function servePage(
  { url, method }: Request,
  basePath = '',
  load: () => Promise<Files> = builtFiles,
): Promise<Response | undefined> {
  const { pathname } = new URL(url);
  if (!['GET', 'HEAD'].includes(method) || !`${pathname}/`.startsWith(`${basePath}/`)) return undefined;
  const path = pathname.slice(basePath.length + 1) || 'index.html';
  const files = await load().catch(() => undefined);
  if (!files) return path === 'index.html' ? new Response(notBuilt, { status: 503 }) : undefined;
  if (!Object.hasOwn(files, path)) return undefined;

  const bytes = decodeBase64(files[path] as string);
  // Next.js takes the slash off `/ace/`, after which the page's relative links would miss that folder.
  const body =
    pathname === basePath
      ? new TextDecoder().decode(bytes).replaceAll('="./', `="./${basePath.split('/').at(-1)}/`)
      : bytes;
  return new Response(method === 'HEAD' ? null : body, {
    headers: {
      ...headers,
      'content-type': getMimeType(path) ?? 'text/plain; charset=utf-8',
      // Only the files under assets/ have their hash in their name.
      'cache-control': path.startsWith('assets/') ? 'private, max-age=31536000, immutable' : 'private, no-cache',
    },
  });
}
