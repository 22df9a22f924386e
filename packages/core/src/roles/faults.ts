import { AceError } from '../errors.ts';
import { causeOf, knownCauseIn } from '../safety/cause.ts';
import { isTimeout } from '../timers.ts';

/** `unclear`, as a 500 or a timeout is, may be either: only how other runs fare can tell. */
export type Fault = 'outage' | 'run' | 'unclear';

/** Anthropic, OpenAI and Google answer 400, as if the request were at fault, for no credit, a spending cap or a bad key. */
const accountWording =
  /credit balance|usage limits|billing[ _](?:hard[ _]limit|error|not[ _]active)|insufficient[ _](?:quota|credit|balance)|api[ _]key[ _](?:not valid|invalid|expired)/i;
/** OpenAI's 429 for one request that is over the limit for a whole minute. No wait will help. */
const tooLargeWording = /request too large/i;

/** The error and those that it wraps. */
function layersOf(error: unknown, depth = 0): Record<string, unknown>[] {
  if (!error || depth > 5) return [];
  const layer = Object(error);
  return [layer, ...layersOf(layer.lastError ?? layer.cause ?? layer.error, depth + 1)];
}

export const statusIn = (error: unknown): number | undefined =>
  layersOf(error)
    .flatMap(({ status, statusCode }) => [status, statusCode])
    .find((value) => typeof value === 'number');

export const wordingOf = (error: unknown): string =>
  layersOf(error)
    .flatMap(({ message, code, type }) => [message, code, type])
    .filter((text) => typeof text === 'string')
    .join('\n');

function cureFor(status: number, wording: string): string | undefined {
  if (status === 402 || accountWording.test(wording)) {
    return /api[ _]key/i.test(wording) ? 'Check the API key.' : "Check the account's credit and spending limit.";
  }
  if (tooLargeWording.test(wording)) return "One request is over the plan's limit. Use a higher plan or another model.";
  if (status === 401 || status === 403) return 'Check the API key, and that it may use this model.';
  if (status === 404) return "Check the model's id and the base URL.";
  if (status === 429) return 'That is a rate limit. If it lasts, lower `concurrency`.';
  return status >= 500 ? 'The provider is in trouble. Nothing is to be done unless it lasts.' : undefined;
}

/** The cause and its cure. Providers quote keys and prompts in their messages, so few are passed on. */
export function describeFailure(error: unknown, prompt?: string): string {
  const [status, wording] = [statusIn(error), wordingOf(error)];
  const code = /\b(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ECONNRESET|ETIMEDOUT|EHOSTUNREACH)\b/.exec(wording)?.[0];
  const told = AceError.is(error) ? error.message : undefined;
  const sentences = (cause: string, cure: string | undefined): string =>
    cure ? `${(told ?? cause).replace(/\.?$/, '.')} ${cure}` : (told ?? cause);
  if (status !== undefined) return sentences(`HTTP ${status}.`, cureFor(status, wording) ?? knownCauseIn(wording));
  if (code) return sentences(`It cannot be reached (${code}).`, 'Check the base URL, and that the server is running.');
  if (isTimeout(error)) return 'It timed out. If the model is only slow, raise `modelTimeoutMs`.';
  if (/api[ _-]?key|credentials/i.test(wording) && /missing|not (?:found|set)|could not|must be/i.test(wording)) {
    const variable = /\b[A-Z][A-Z_]{2,40}_(?:KEY|TOKEN)\b/.exec(wording)?.[0];
    return sentences('It has no API key.', variable ? `Set ${variable}.` : 'Give it one.');
  }
  return told ?? knownCauseIn(wording) ?? causeOf(error, prompt);
}

export function faultOf(error: AceError): Fault {
  if (['store-failed', 'incompatible-store', 'budget-spent'].includes(error.code)) return 'outage';
  if (AceError.is(error.cause, 'closed')) return 'outage';
  // A `metric` may call a model of its own.
  if (error.code !== 'model-failed' && error.code !== 'callback-failed') return 'run';
  if (AceError.is(error.cause, 'context-exceeded')) return 'run';
  const [status = 0, wording] = [statusIn(error.cause), wordingOf(error.cause)];
  if (status === 429 && tooLargeWording.test(wording)) return 'run';
  if ([401, 402, 429, 503, 529].includes(status) || (status > 0 && accountWording.test(wording))) return 'outage';
  return error.code === 'callback-failed' || [400, 413, 422].includes(status) ? 'run' : 'unclear';
}

/** Whether other runs may meet the same failure. */
export const isOutage = (error: AceError): boolean => faultOf(error) !== 'run';
