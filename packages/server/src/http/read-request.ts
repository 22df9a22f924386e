import type { Scope } from '@ace/core';
import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import { parse, Refusal } from '../agent/failures.ts';
import { name } from '../api/playbook-schemas.ts';
import { type Access, isWithin } from './keys.ts';

const maxDepth = 100;

function parseJson(text: () => string, subject: string): unknown {
  try {
    return JSON.parse(text());
  } catch {
    throw new Refusal('invalid-input', `${subject} is not valid JSON in UTF-8.`);
  }
}

/** Browsers send these two headers, and no page can set them. The second holds where a proxy has changed `Host`. */
export function assertSameOrigin({ headers, url }: Request): void {
  const origin = headers.get('origin');
  if (origin === null || headers.get('sec-fetch-site') === 'same-origin') return;
  if (URL.parse(origin)?.host === (headers.get('host') ?? new URL(url).host)) return;
  throw new Refusal('forbidden', 'Requests from the pages of another origin are refused.');
}

export function queryOf(request: Request): Record<string, string> {
  const parameters = [...new URL(request.url).searchParams];
  // An empty value is usually a variable that was never set, and would be read as 0.
  const [empty] = parameters.find(([field, value]) => field !== 'query' && value.trim() === '') ?? [];
  if (empty !== undefined) throw new Refusal('invalid-input', `The parameter ${empty.slice(0, 50)} is empty.`);
  const query = Object.fromEntries(parameters);
  if (Object.keys(query).length === parameters.length) return query;
  throw new Refusal('invalid-input', 'The query gives a parameter twice.');
}

export function scopeFor(access: Access, text: string | undefined): Scope {
  if (text === undefined) return access.scope;
  const parts = text.startsWith('[') ? parseJson(() => text, 'The scope') : text === '/' ? [] : text.split('/');
  const scope = parse(z.array(name), parts, 'The scope');
  if (isWithin(scope, access.scope)) return scope;
  throw new Refusal('forbidden', 'The key does not cover this scope.');
}

/** A form on another site cannot send this type. */
function assertJson({ headers }: Request): void {
  if (/^application\/json\s*(;|$)/i.test(headers.get('content-type') ?? '')) return;
  throw new Refusal('unsupported-media-type', 'Send "Content-Type: application/json".');
}

const isDeeper = (value: unknown, depth: number): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth === 0 || Object.values(value).some((each) => isDeeper(each, depth - 1)));

export async function jsonBodyOf(context: Context, maxSize: number): Promise<unknown> {
  assertJson(context.req.raw);
  const onError = (): never => {
    throw new Refusal('too-large', `The body is over the limit of ${maxSize} bytes.`);
  };
  await bodyLimit({ maxSize, onError })(context, async () => undefined);
  const bytes = await context.req.raw.arrayBuffer();
  if (bytes.byteLength === 0) return {};
  const body = parseJson(() => new TextDecoder('utf-8', { fatal: true }).decode(bytes), 'The body');
  if (isDeeper(body, maxDepth)) throw new Refusal('invalid-input', `The body is nested more than ${maxDepth} deep.`);
  // Many languages send null for a field that is not set, and `expected` or `output` would keep it as the text "null".
  const fields = z.record(z.string(), z.unknown()).safeParse(body).data;
  return fields ? Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null)) : body;
}
