import { AceError, type AceErrorCode } from '@ace/core';
import { retryAfterMsOf } from '@ace/core/adapter';

// Read by shape, since a client that is passed in may come from another copy of its SDK.
interface Failure {
  status?: number;
  code?: unknown;
  message?: unknown;
  error?: unknown;
}

export interface FailedCall {
  code: AceErrorCode;
  /** Who was called, for the message. */
  host: string;
  keys: (string | null | undefined)[];
  /** All that was sent, so that a quotation of it is found. */
  sent: unknown;
  /** The SDK's own error, where only an extract of it is passed on. Nothing but `Retry-After` is read from it. */
  original?: unknown;
}

const maxMessageLength = 300;
const maxCauseLength = 2000;
const minQuoteLength = 24;

const hasBadStatus = ({ status }: Failure): boolean => status === 400 || status === 422;

function isContextOverflow(failure: Failure): boolean {
  const wording = /prompt is too long|context[ _](length|limit|size|window)/i;
  return hasBadStatus(failure) && wording.test(`${failure.code} ${failure.message}`);
}

/** Whether the server refused something in the request other than its length, so that another form may work. */
export function isRefusedRequest(error: unknown): boolean {
  return hasBadStatus(Object(error)) && !isContextOverflow(Object(error));
}

/** Servers escape what they quote in many ways, so letters and digits alone are compared. */
const plain = (text: string): string =>
  text
    .replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\[nrt]|[^\p{L}\p{N}]/gu, '');

function withoutSecrets(text: string, maxLength: number, { keys, sent }: FailedCall): string {
  const masked = keys
    .reduce<string>((rest, key) => (key ? rest.replaceAll(key, '[key]') : rest), text)
    .replace(/\bsk-[\w*-]{8,}/g, '[key]');
  const prompt = plain(JSON.stringify(sent) ?? '');
  const shown = masked.slice(0, maxLength);
  for (const { index } of shown.matchAll(/\\u|[\p{L}\p{N}]/gu)) {
    const window = plain(masked.slice(index, index + 8 * minQuoteLength)).slice(0, minQuoteLength);
    if (window.length === minQuoteLength && prompt.includes(window)) return `${shown.slice(0, index)}[the request]`;
  }
  return shown === masked ? masked : `${shown.toWellFormed()}…`;
}

/**
 * An SDK's error with its HTTP status. Servers quote keys and prompts back, so keys are masked, the message stops
 * where a quotation starts, and a cause that may hold either is left out.
 */
export function providerFailure(error: unknown, call: FailedCall): AceError {
  const failure: Failure = Object(error);
  const message = String(failure.message ?? error);
  const everything = `${message} ${JSON.stringify(failure.error)}`;
  const result = new AceError(
    isContextOverflow(failure) ? 'context-exceeded' : call.code,
    `The call to ${call.host} failed: ${withoutSecrets(message, maxMessageLength, call)}`,
    withoutSecrets(everything, maxCauseLength, call) === everything ? { cause: error } : {},
  );
  return Object.assign(result, { status: failure.status, retryAfterMs: retryAfterMsOf(call.original ?? error) });
}

/** A gateway that has already sent its headers puts the provider's failure in the body: OpenRouter, inside the choice. */
export function failureInBody(body: unknown): Error | undefined {
  const { error, choices } = Object(body);
  const { message, code } = Object(error ?? choices?.[0]?.error);
  const status = typeof code === 'number' ? code : undefined;
  return message ? Object.assign(new Error(message), { status, statusCode: status }) : undefined;
}
