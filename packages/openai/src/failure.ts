import { AceError, type AceErrorCode } from '@ace/core';
import type OpenAI from 'openai';

// Read by shape, since a client that is passed in may come from another copy of the SDK.
interface Failure {
  status?: number;
  code?: unknown;
  message?: string;
  error?: unknown;
}

export function isBadRequest(error: unknown): boolean {
  const { status } = error as Failure;
  return status === 400 || status === 422;
}

export function isContextOverflow(error: unknown): boolean {
  const { code, message } = error as Failure;
  return isBadRequest(error) && /context[ _](length|size|window)/i.test(`${code} ${message}`);
}

/** Keeps the HTTP status. Servers quote a bad key back, so it is masked, and a cause that holds it is left out. */
export function toAceError(error: unknown, code: AceErrorCode, client: OpenAI): AceError {
  const { status, message = String(error), error: body } = error as Failure;
  const mask = (text: string): string =>
    (client.apiKey ? text.replaceAll(client.apiKey, '[key]') : text).replace(/\bsk-[\w*-]{8,}/g, '[key]');
  const everything = `${message} ${JSON.stringify(body)}`;
  const failure = new AceError(
    isContextOverflow(error) ? 'context-exceeded' : code,
    `The call to ${new URL(client.baseURL).host} failed: ${mask(message)}`,
    mask(everything) === everything ? { cause: error } : {},
  );
  return Object.assign(failure, { status });
}
