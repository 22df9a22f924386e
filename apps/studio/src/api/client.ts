import type { ApiError, ApiInput, ApiOutput, RouteName } from '@ace/server';
import { plainly } from '../errors/plainly.ts';
import { storedKey } from './key.ts';
import type { Scope } from './types.ts';

// The server's own table would bring its schemas, and zod, into the page.
const reads = {
  getAccess: 'access',
  getPlaybook: 'playbook',
  getStory: 'bullets/:id',
  getBulletEvidence: 'bullets/:id/evidence',
  getProposalEvidence: 'proposals/:id/evidence',
  listOwnLessons: 'own-lessons',
  listProposals: 'proposals',
  listConflicts: 'conflicts',
  listHistory: 'history',
  getDiff: 'diff',
  listRuns: 'runs',
  getRun: 'runs/:id',
  listRunLessons: 'runs/:id/lessons',
  getStats: 'stats',
  getToday: 'today',
  listFailures: 'failures',
  listScopes: 'scopes',
  listTenants: 'tenants',
  getElsewhere: 'elsewhere',
  getPolicy: 'policy',
} satisfies Partial<Record<RouteName, string>>;
const writes = {
  applyDelta: 'deltas',
  estimateTry: 'try/estimate',
  approveProposal: 'proposals/:id/approve',
  rejectProposal: 'proposals/:id/reject',
  rollback: 'rollback',
  undoRevision: 'undo',
  giveFeedback: 'runs/:id/feedback',
  withdrawFeedback: 'runs/:id/feedback/withdraw',
  retryRun: 'runs/:id/retry',
} satisfies Partial<Record<RouteName, string>>;

export type Read = keyof typeof reads;
export type Operation = ApiInput<'applyDelta'>['operations'][number];
export interface Target {
  scope?: Scope | undefined;
  id?: string | undefined;
}
export interface Tagged<Body> {
  etag: string | null;
  body: Body;
}

export class RequestError extends Error {
  readonly code: ApiError['error']['code'] | 'unreachable';

  constructor(code: RequestError['code'], message: string) {
    super(message);
    this.code = code;
  }
}

export const hasCode = (error: unknown, code: RequestError['code']): boolean =>
  error instanceof RequestError && error.code === code;

function urlOf(path: string, { scope, id = '' }: Target, query: object = {}): string {
  const entries = Object.entries({ ...query, scope: scope && JSON.stringify(scope) });
  const search = new URLSearchParams(entries.filter((entry): entry is [string, string] => entry[1] !== undefined));
  // From the script's address under assets/, since the page's own may lack its last slash.
  const folder = import.meta.url.replace(/assets\/[^/]*$/, '');
  return `${folder}v1/${path.replace(':id', encodeURIComponent(id))}?${search}`;
}

async function send(url: string, init: RequestInit, headers: Record<string, string>): Promise<Response> {
  const key = storedKey();
  // `fetch` would throw on it, as though the server were gone.
  if (key && /[^ -~]/.test(key)) throw new RequestError('unauthorized', 'The key holds a character that no key has.');
  const response = await fetch(url, {
    ...init,
    signal: init.signal ?? AbortSignal.timeout(60_000),
    cache: 'no-store',
    headers: { ...headers, ...(key && { authorization: `Bearer ${key}` }) },
  }).catch(({ name }) => {
    const why = name === 'TimeoutError' ? 'has not answered for a minute.' : 'does not answer. Is it still running?';
    throw new RequestError('unreachable', `The server ${why}`);
  });
  // A proxy may answer with a page of its own, such as one for signing in.
  const isJson = response.headers.get('content-type')?.includes('json');
  if ((response.ok && isJson) || response.status === 304) return response;
  const body: Partial<ApiError> | undefined = await response.json().catch(() => undefined);
  if (body?.error?.code) throw new RequestError(body.error.code, plainly(body.error.message));
  const cure = response.status >= 500 ? 'Is it still running?' : 'You may need to sign in again.';
  throw new RequestError(
    'unreachable',
    `Something else answered in the server’s place (HTTP ${response.status}). ${cure}`,
  );
}

/** Gives back `known` itself if the answer has not changed, so that a poll costs the page nothing. */
export async function read<Name extends Read>(
  name: Name,
  target: Target,
  query: ApiInput<Name>,
  known: Tagged<ApiOutput<Name>> | undefined,
): Promise<Tagged<ApiOutput<Name>>> {
  const response = await send(
    urlOf(reads[name], target, query),
    {},
    known?.etag ? { 'if-none-match': known.etag } : {},
  );
  return known && response.status === 304 ? known : { etag: response.headers.get('etag'), body: await response.json() };
}

/** An operation that core rejects is an error here, with its reason. */
export async function write<Name extends keyof typeof writes>(
  name: Name,
  target: Target,
  input: ApiInput<Name>,
): Promise<ApiOutput<Name>> {
  const init = { method: 'POST', body: JSON.stringify(input) };
  const body = await (await send(urlOf(writes[name], target), init, { 'content-type': 'application/json' })).json();
  const [rejected] = (body as Partial<ApiOutput<'applyDelta'>>).rejected ?? [];
  if (rejected) throw new RequestError('invalid-input', plainly(rejected.reason));
  return body;
}

export const apply = (scope: Scope, operation: Operation, seen: string): Promise<ApiOutput<'applyDelta'>> =>
  write('applyDelta', { scope }, { operations: [operation], seen });

/** Hands on each line of a try as it arrives. Aborting closes the connection, which stops the server's work. */
export async function streamTry(
  scope: Scope,
  input: ApiInput<'tryChange'>,
  signal: AbortSignal,
  onLine: (line: ApiOutput<'tryChange'>) => void,
): Promise<void> {
  const init = { method: 'POST', body: JSON.stringify(input), signal };
  const { body } = await send(urlOf('try', { scope }), init, { 'content-type': 'application/json' });
  const reader = (body as NonNullable<typeof body>).pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = '', chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) onLine(JSON.parse(line));
  }
}
