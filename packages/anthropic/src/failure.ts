import { AceError } from '@ace/core';
import type Anthropic from '@anthropic-ai/sdk';

// Read by shape, since a client that is passed in may come from another copy of the SDK.
interface Failure {
  status?: number;
  message?: string;
  error?: unknown;
}

export function isBadRequest(error: unknown): boolean {
  const { status } = error as Failure;
  return status === 400 || status === 422;
}

export function isContextOverflow(error: unknown): boolean {
  return isBadRequest(error) && /prompt is too long|context (limit|window)/i.test(String(error));
}

/** Keeps the HTTP status. A gateway may quote a bad key back, so it is masked, and a cause that holds it is left out. */
export function toAceError(error: unknown, client: Anthropic): AceError {
  const { status, message = String(error), error: body } = error as Failure;
  const mask = (text: string): string =>
    [client.apiKey, client.authToken]
      .reduce<string>((masked, key) => (key ? masked.replaceAll(key, '[key]') : masked), text)
      .replace(/\bsk-[\w*-]{8,}/g, '[key]');
  const everything = `${message} ${JSON.stringify(body)}`;
  const failure = new AceError(
    isContextOverflow(error) ? 'context-exceeded' : 'model-failed',
    `The call to Claude failed: ${mask(message)}`,
    mask(everything) === everything ? { cause: error } : {},
  );
  return Object.assign(failure, { status });
}
