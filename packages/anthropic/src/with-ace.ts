import { type HttpProtocol, interceptCall, optionsFor } from '@ace/adapter-kit';
import type { CallOptions } from '@ace/core';
import { type Ace, AceError, type RunIdentity } from '@ace/core';
import type Anthropic from '@anthropic-ai/sdk';
import type { BaseAnthropic, Middleware } from '@anthropic-ai/sdk';
import { watchRunners } from './left-runners.ts';
import { messagesProtocol } from './messages-protocol.ts';

type Body = Anthropic.MessageCreateParams | Anthropic.Beta.MessageCreateParams;

/** What the functions given to `withAce` are called with. */
export interface AceCallContext {
  /** What the call gave to `aceOptions`, or an empty object. */
  options: CallOptions;
  /** The request as the app made it. */
  body: Body;
}

/**
 * Request options for one call of a client from `withAce`. They hold for every step of a tool runner.
 *
 * @example
 * await client.messages.create(body, aceOptions({ scope: [tenant], userId }));
 */
export const aceOptions: (options: CallOptions) => { fetchOptions: Record<never, never>; signal?: never } = optionsFor;

// The protocol's own type for the body is a looser reading of the same JSON.
const protocol = messagesProtocol as HttpProtocol<unknown> as HttpProtocol<Body>;

/**
 * A copy of the client whose messages get the playbook and are recorded.
 *
 * @example
 * const anthropic = withAce(new Anthropic(), ace);
 */
export function withAce<Client extends BaseAnthropic>(
  client: Client,
  ace: Ace,
  identity: RunIdentity<AceCallContext> = {},
): Client {
  if (!Array.isArray(client?.middleware) || !ace?.['~internal']) {
    throw new AceError('invalid-input', 'withAce takes an Anthropic client, then the result of createAce.');
  }

  const middleware: Middleware = (request, next, { options }) => {
    if (options?.method !== 'post' || options.path.split('?')[0] !== '/v1/messages') return next(request);
    return interceptCall({ ace, identity, protocol }, request, async (changed, body) => {
      // The SDK's refusal fallback builds its requests from the options. A retry must find them as they were.
      const original = options.body;
      options.body = body ?? original;
      try {
        return await next(changed);
      } finally {
        options.body = original;
      }
    });
  };

  // The SDK's own copy would lose ACE to a `middleware` that is given.
  const withOptions: Client['withOptions'] = (changes) => withAce(client.withOptions(changes), ace, identity);
  // First, so that a middleware which sends several requests for one reply gives one step.
  const copy = client.withOptions({ middleware: [middleware, ...client.middleware], timeout: statedTimeout(client) });
  watchRunners(copy as object);
  return Object.assign(copy, { withOptions });
}

/** A copy would take the default as stated, and so lose the SDK's check that a long reply is streamed. */
function statedTimeout(client: BaseAnthropic): number | undefined {
  const { _options: given, constructor: kind } = client as unknown as {
    _options?: { timeout?: number };
    constructor: typeof BaseAnthropic;
  };
  return given?.timeout === undefined && client.timeout === kind.DEFAULT_TIMEOUT ? undefined : client.timeout;
}
