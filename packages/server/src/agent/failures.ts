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

const callersFaults = [
  'invalid-input',
  'limit-exceeded',
  'not-found',
  'stale-proposal',
  'read-only',
] as const satisfies AceErrorCode[];

/** Any other failure may name a host, a path or a query, so it goes to the `error` event and not to the caller. */
export function toRefusal(ace: Ace, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const code = callersFaults.find((each) => AceError.is(error, each));
  if (code) return new Refusal(code, (error as AceError).message);
  ace.reportError(error);
  return AceError.is(error, 'store-failed') || AceError.is(error, 'closed')
    ? new Refusal('unavailable', 'The playbook cannot be reached now. Try again.')
    : new Refusal('internal', "The request failed. The server's log says why.");
}

/** Names each field at fault, never its value. */
export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, subject: string): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const issues = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message).slice(0, 300));
  throw new AceError('invalid-input', `${subject} is not valid. ${issues.join('; ')}.`);
}
