import {
  clientOfOtherServer,
  isOtherServer,
  isRefusedRequest,
  optionsFor,
  providerFailure,
  withSchemaFallback,
} from '@ace/adapter-kit';
import { AceError, type JsonSchema, type Model, type ModelReply, type ModelRequest } from '@ace/core';
import { assertKeys, Prefixes } from '@ace/core/adapter';
import Anthropic from '@anthropic-ai/sdk';
import { jsonSchemaOutputFormat } from '@anthropic-ai/sdk/helpers/json-schema';
import { usageOf } from './reply.ts';

type Body = Anthropic.MessageCreateParamsNonStreaming;

export interface AnthropicModelOptions {
  model: string;
  /** Your own client, with its retries and timeouts. Give this, or `baseURL` and `apiKey`. */
  client?: Anthropic | undefined;
  baseURL?: string | undefined;
  /** Defaults to the SDK's own credentials, such as `ANTHROPIC_API_KEY`, unless `baseURL` names another server. */
  apiKey?: string | undefined;
  /** `false` puts the schema in the prompt, for a gateway that drops `output_config`. Defaults to `true`. */
  structuredOutput?: boolean | undefined;
  /** More fields for every request, such as `thinking` or `output_config.effort`. */
  parameters?: Omit<Body, 'model' | 'messages' | 'system' | 'stream' | 'max_tokens'> | undefined;
}

const defaultMaxOutputTokens = 8192;
const finishReasons: Partial<Record<Anthropic.StopReason, ModelReply['finishReason']>> = {
  end_turn: 'stop',
  stop_sequence: 'stop',
  max_tokens: 'length',
  model_context_window_exceeded: 'length',
  refusal: 'refusal',
};

/**
 * Claude, through the Messages API.
 *
 * @example
 * const model = anthropicModel({ model: 'claude-sonnet-4-6' });
 */
export function anthropicModel(options: AnthropicModelOptions): Model {
  assertKeys(
    options,
    ['model', 'client', 'baseURL', 'apiKey', 'structuredOutput', 'parameters'],
    'An option of anthropicModel',
  );
  const client = clientFor(options);
  const prefixes = new Prefixes();

  async function send(request: ModelRequest): Promise<ModelReply> {
    // The client may be the app's own, from `withAce`. Without a stated timeout the SDK refuses a large
    // `max_tokens`, however short the reply would be.
    const settings = { ...optionsFor({ enabled: false }), signal: request.signal, timeout: client.timeout };
    const body = toBody(options, request, prefixes.isWorthCaching(request.system));
    return toReply(await client.messages.create(body, settings));
  }

  const model = withSchemaFallback(send, {
    structuredOutput: options.structuredOutput,
    mayBeRefusal: (error) => error instanceof UnsupportedSchema || isRefusedRequest(error),
  });

  return {
    provider: 'anthropic',
    modelId: options.model,
    async generate(request) {
      try {
        return await model.generate(request);
      } catch (error) {
        request.signal?.throwIfAborted();
        const sent = [request.system, request.examples, request.prompt];
        throw providerFailure(error, {
          code: 'model-failed',
          host: 'Claude',
          keys: [client.apiKey, client.authToken],
          sent,
        });
      }
    },
  };
}

function clientFor({ model, client, baseURL, apiKey }: AnthropicModelOptions): Anthropic {
  if (typeof model !== 'string' || model === '') throw new AceError('invalid-input', '`model` must be a model id.');
  if (client && (baseURL !== undefined || apiKey !== undefined)) {
    throw new AceError('invalid-input', 'Give either `client`, or `baseURL` and `apiKey`.');
  }
  if (baseURL !== undefined && !(/^https?:\/\/[^/@]+(\/|$)/i.test(baseURL) && URL.canParse(baseURL))) {
    throw new AceError('invalid-input', '`baseURL` must be an http or https URL, without a user name or password.');
  }
  if (isOtherServer(baseURL, 'api.anthropic.com')) {
    return clientOfOtherServer((key) => new Anthropic({ baseURL, apiKey: key }), apiKey);
  }
  return client ?? new Anthropic({ baseURL, apiKey });
}

class UnsupportedSchema extends Error {}

/** The SDK moves limits that the API lacks into descriptions. It throws on a schema that the API cannot express. */
function toFormat(schema: JsonSchema): Anthropic.JSONOutputFormat {
  try {
    return { type: 'json_schema', schema: jsonSchemaOutputFormat(schema as { type: 'object' }).schema };
  } catch {
    throw new UnsupportedSchema();
  }
}

function toBody({ model, parameters }: AnthropicModelOptions, request: ModelRequest, isMarked: boolean): Body {
  const { system, schema, examples = [], maxOutputTokens = defaultMaxOutputTokens } = request;
  return {
    ...parameters,
    model,
    // Thinking counts against it, and Claude refuses a cap that is not above the budget.
    max_tokens: maxOutputTokens + (parameters?.thinking?.type === 'enabled' ? parameters.thinking.budget_tokens : 0),
    ...(system && {
      system: [{ type: 'text', text: system, ...(isMarked && { cache_control: { type: 'ephemeral' } }) }],
    }),
    messages: [
      ...examples.flatMap(({ prompt, reply }): Body['messages'] => [
        { role: 'user', content: prompt },
        { role: 'assistant', content: reply },
      ]),
      { role: 'user', content: request.prompt },
    ],
    ...(schema && { output_config: { ...parameters?.output_config, format: toFormat(schema) } }),
  };
}

function toReply(message: Anthropic.Message): ModelReply {
  if (!Array.isArray(message?.content)) throw new Error('The reply is not a message. Check `baseURL`.');
  const { content, usage, stop_reason: stopReason } = message;
  return {
    text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    usage: usageOf(usage),
    finishReason: (stopReason && finishReasons[stopReason]) ?? 'other',
    refusalCategory: message.stop_details?.category ?? undefined,
  };
}
