import { type Ace, AceError, type AceErrorCode } from '@ace/core';
import type { z } from 'zod';
import type { ErrorCode } from '../api/error-schema.ts';

/** An error whose message is meant for the caller. */
export class Refusal extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

const toldAsTheyAre = [
  'invalid-input',
  'limit-exceeded',
  'not-found',
  'stale-proposal',
  'stale-revision',
  'read-only',
  'still-indexing',
] as const satisfies AceErrorCode[];

/** Core words these itself, without the prompt or the key. */
const modelFaults = [
  'model-failed',
  'unreadable-reply',
  'context-exceeded',
  'embedder-failed',
] satisfies AceErrorCode[];

/** Any other failure may name a host, a path or a query, so it goes to the `error` event and not to the caller. */
export function toRefusal(ace: Ace, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const code = toldAsTheyAre.find((each) => AceError.is(error, each));
  if (code) return new Refusal(code, (error as AceError).message);
  if (AceError.is(error, 'budget-spent')) return new Refusal('limit-exceeded', error.message);
  ace.reportError(error);
  if (modelFaults.some((each) => AceError.is(error, each)))
    return new Refusal('unavailable', (error as AceError).message);
  return AceError.is(error, 'store-failed') || AceError.is(error, 'closed')
    ? new Refusal('unavailable', 'The playbook cannot be reached now, since its store does not answer. Try again.')
    : new Refusal('internal', "The request failed. The server's log says why.");
}

const figure = (limit: number | bigint): string => limit.toLocaleString('en');

/** For the faults that a person makes in a form. Zod's own words do for a program's. */
function plainly(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== 'too_small' && issue.code !== 'too_big') return undefined;
  if (issue.code === 'too_small' && issue.origin === 'string' && issue.minimum === 1) return 'must not be empty';
  const bound = issue.code === 'too_small' ? `at least ${figure(issue.minimum)}` : `at most ${figure(issue.maximum)}`;
  if (issue.origin === 'string') return `must have ${bound} characters`;
  if (issue.origin === 'array') return `must have ${bound} entries`;
  return issue.inclusive ? `must be ${bound}` : undefined;
}

/** Names each field at fault, never its value. */
export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, subject: string): z.output<Schema> {
  const result = schema.safeParse(value, { error: plainly });
  if (result.success) return result.data;
  const issues = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message).slice(0, 300));
  throw new AceError('invalid-input', `${subject} is not valid. ${issues.join('; ')}.`);
}
