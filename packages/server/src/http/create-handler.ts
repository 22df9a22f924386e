import type { Ace } from '@ace/core';
import { versionOf } from '@ace/core/inspect';
import { type Context, Hono } from 'hono';
import { etag } from 'hono/etag';
import { sha256 } from 'hono/utils/crypto';
import { z } from 'zod';
import { Agent } from '../agent/agent.ts';
import { parse, Refusal, toRefusal } from '../agent/failures.ts';
import { errorStatuses } from '../api/error-schema.ts';
import { openApiDocument } from '../api/open-api.ts';
import { type Route, roles } from '../api/route.ts';
import { type RouteName, routes } from '../api/routes.ts';
import type { Call } from './actions/action.ts';
import { actions } from './actions.ts';
import { type Access, type ApiKey, accessSchema, authenticator, type Caller, keysSchema } from './keys.ts';
import { assertSameOrigin, jsonBodyOf, queryOf, scopeFor } from './read-request.ts';
import { streamLines } from './stream-lines.ts';

export interface HandlerOptions {
  ace: Ace;
  keys?: ApiKey[] | undefined;
  /** What a request without a key may do. Set it only behind your own authentication and check of `Host`. */
  anonymous?: Access | undefined;
  /** What comes before `/v1` in the path, such as `/api/ace`. */
  basePath?: string | undefined;
  /** Default 1 MiB. */
  maxBodyBytes?: number | undefined;
}

export type Handler = (request: Request) => Promise<Response>;

export const apiSchema = z.strictObject({
  ace: z.custom<Ace>((ace) => typeof Object(ace).startRun === 'function', 'must come from createAce'),
  basePath: z
    .string()
    .regex(/^(\/[\w.~-]+)*\/?$/, 'must be a plain path such as /api/ace')
    .transform((path) => path.replace(/\/$/, ''))
    .default(''),
  maxBodyBytes: z
    .int()
    .min(1)
    .default(2 ** 20),
});

const optionsSchema = apiSchema
  .extend({ keys: keysSchema.default([]), anonymous: accessSchema.optional() })
  .refine(({ keys, anonymous }) => keys.length > 0 || anonymous, 'It needs `keys`, or `anonymous` to run without any');

type Env = { Bindings: { identify(): Promise<Caller>; original: Request } };

/** Answers that can be large, and that change only when the playbook's version does. */
const versioned: RouteName[] = ['getPlaybook', 'listConflicts', 'listHistory', 'getDiff'];

export function errorResponse({ code, message }: Refusal): Response {
  const headers = code === 'unauthorized' ? { 'www-authenticate': 'Bearer' } : {};
  return Response.json({ error: { code, message } }, { status: errorStatuses[code], headers });
}

/**
 * The HTTP API as a function from a request to a response. It never rejects.
 *
 * @example
 * const handler = createHandler({ ace, keys: [{ key, role: 'write', scope: ['acme'] }], basePath: '/api/ace' });
 * export { handler as GET, handler as POST };
 */
export function createHandler(options: HandlerOptions): Handler {
  const { keys, anonymous, ...settings } = parse(optionsSchema, options, 'The configuration of the API');
  const [api, authenticate] = [createApi(settings), authenticator(keys, anonymous)];
  return (request) => api(request, () => authenticate(request.headers.get('authorization')));
}

export function createApi({
  ace,
  basePath,
  maxBodyBytes,
}: z.output<typeof apiSchema>): (request: Request, identify: () => Promise<Caller>) => Promise<Response> {
  const openApi = (): Record<string, unknown> => openApiDocument(basePath);
  let instance: string | undefined;

  /** Told from the version, so that a poll does not build the answer. Others are hashed once built. */
  async function versionTag(name: RouteName, { access, agent, scope }: Call, input: unknown): Promise<string> {
    // Another instance may have other settings, or a new store in memory.
    instance ??= crypto.randomUUID();
    return `"${await sha256(JSON.stringify([instance, name, access, agent.userId, scope, input, await versionOf(ace, scope)]))}"`;
  }

  async function readInput(context: Context, route: Route, query: unknown): Promise<unknown> {
    if (route.method === 'GET') return parse(route.input, query, 'The query');
    // A misspelt `scope` must not fall back on the key's own.
    parse(z.strictObject({}), query, 'The query');
    return parse(route.input, await jsonBodyOf(context, maxBodyBytes), 'The body');
  }

  async function answer(context: Context<Env>, name: RouteName): Promise<Response> {
    const route: Route = routes[name];
    const request = context.req.raw;
    assertSameOrigin(request);
    const { countsAs, hasKey, name: by, ...access } = await context.env.identify();
    if (roles.indexOf(access.role) < roles.indexOf(route.role)) {
      throw new Refusal('forbidden', `This needs the role ${route.role}, and the key has ${access.role}.`);
    }
    const { scope: asked, ...query } = queryOf(request);
    const scope = scopeFor(access, asked);
    const playbook = ace.playbook(scope);
    const input = await readInput(context, route, query);

    const [isTied, isAdmin] = [access.userId !== undefined, access.role === 'admin'];
    const agent = new Agent(ace, {
      scope,
      isScopeNamed: asked !== undefined,
      countsAs,
      isTied,
      isAdmin,
      mayNameUsers: !isTied && (hasKey || isAdmin),
    });
    const call: Call = { ace, access, scope, playbook, agent, by, id: context.req.param('id') ?? '', openApi };
    if (route.isStreamed) {
      return streamLines((lines) => actions[name]({ ...call, lines }, input as never), {
        signal: context.env.original.signal,
        parse: (line) => route.output.parse(line),
        lineOf: (error) => ({ type: 'error', error: toRefusal(ace, error) }),
      });
    }
    // The scopes below have versions of their own.
    const isVersioned = versioned.includes(name) && !Object(input).includeBelow;
    const headers = isVersioned ? { etag: await versionTag(name, call, input) } : undefined;
    if (headers && request.headers.get('if-none-match')?.includes(headers.etag)) {
      return new Response(null, { status: 304, headers });
    }
    // Parsing drops each field that the schema does not name, so nothing that core adds gets out unnoticed.
    return Response.json(route.output.parse(await actions[name](call, input as never)), { headers: { ...headers } });
  }

  const app = new Hono<Env>().use(etag());
  for (const name of Object.keys(routes) as RouteName[]) {
    app.on(routes[name].method, basePath + routes[name].path, (context) => answer(context, name));
  }
  app.notFound(() =>
    errorResponse(new Refusal('not-found', `There is no such route. See ${basePath}/v1/openapi.json.`)),
  );
  app.onError((error) => errorResponse(toRefusal(ace, error)));

  return (original, identify) => respond(original, (request) => app.fetch(request, { identify, original }));
}

export async function respond(
  { url, method, headers, body }: Request,
  fetch: (request: Request) => Response | Promise<Response>,
): Promise<Response> {
  // Hosts hand over look-alikes and proxies of Request, which the body limit could not copy.
  const init = method === 'POST' ? { method, headers, body, duplex: 'half' as const } : { method, headers };
  let response: Response;
  try {
    response = await fetch(new Request(url, init));
  } catch {
    response = errorResponse(new Refusal('invalid-input', 'The method or the URL is not supported.'));
  }
  response.headers.set('cache-control', 'no-store');
  response.headers.set('x-content-type-options', 'nosniff');
  return response;
}
