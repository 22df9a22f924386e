import { RetryError } from 'ai';
import { isRecord } from './protocol.ts';

/** The SDK hides the status inside a `RetryError`, and its call errors carry the whole request, prompts included. */
export function providerError(thrown: unknown): unknown {
  const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
  if (!(error instanceof Error) || !('statusCode' in error)) return error;
  return Object.assign(new Error(error.message), { name: error.name, statusCode: error.statusCode });
}

export function mayBeSchemaRefusal(error: unknown): boolean {
  if (!isRecord(error)) return false;
  return error.statusCode === 400 || error.statusCode === 422 || error.name === 'AI_UnsupportedFunctionalityError';
}
