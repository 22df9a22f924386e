import { type Ace, AceError, type RunIdentity } from '@ace/core';
import { type HttpCallContext, type HttpProtocol, interceptCall } from '@ace/core/adapter';
import type OpenAI from 'openai';
import type { ClientOptions } from 'openai';
import { chatProtocol } from './chat-protocol.ts';
import { responsesProtocol } from './responses-protocol.ts';
import { looksLikeError } from './tool-errors.ts';

type Fetch = NonNullable<ClientOptions['fetch']>;
type Body = OpenAI.ChatCompletionCreateParams | OpenAI.Responses.ResponseCreateParams;

/** What the functions given to `withAce` are called with. */
export type AceCallContext = HttpCallContext<Body>;

export interface WithAceOptions extends RunIdentity<AceCallContext> {
  /**
   * Whether a tool's result tells of a failure, which is learned from without feedback. By default that is text such
   * as `Error: …`, or JSON with an `error`.
   */
  isToolError?: ((output: string) => boolean) | undefined;
}

/**
 * A copy of the client whose chat completions and responses get the playbook and are recorded.
 *
 * @example
 * const openai = withAce(new OpenAI(), ace);
 */
export function withAce<Client extends OpenAI>(client: Client, ace: Ace, options: WithAceOptions = {}): Client {
  // The SDK has no middleware, and its `fetch` is private in the types alone.
  const next = (client as unknown as { fetch?: Fetch } | undefined)?.fetch;
  if (typeof next !== 'function' || typeof client.withOptions !== 'function' || typeof ace?.startRun !== 'function') {
    throw new AceError('invalid-input', 'withAce takes an OpenAI client, then the result of createAce.');
  }
  const { isToolError = looksLikeError, ...identity } = options;

  function isError(output: string): boolean {
    try {
      return isToolError(output);
    } catch (cause) {
      ace.reportError(new AceError('callback-failed', 'The `isToolError` function failed.', { cause }));
      return false;
    }
  }

  // A protocol's own type for the body is a looser reading of the same JSON.
  const chat = chatProtocol(isError) as HttpProtocol<unknown> as HttpProtocol<Body>;
  const responses = responsesProtocol(isError) as HttpProtocol<unknown> as HttpProtocol<Body>;

  const fetch: Fetch = async (url, init) => {
    const [path = ''] = String(url).split('?');
    const protocol = path.endsWith('/chat/completions') ? chat : path.endsWith('/responses') ? responses : undefined;
    if (!protocol || init?.method !== 'POST') return next(url, init);
    if (new Headers(init.headers).get('authorization')?.startsWith('AWS4-')) {
      const message =
        'The playbook would break the signature of this request, so it ran without ACE. Use a Bedrock API key.';
      ace.reportError(new AceError('unsupported-model', message));
      return next(url, init);
    }
    return interceptCall({ ace, identity, protocol }, init, (request) => next(url, request));
  };
  return client.withOptions({ fetch });
}
