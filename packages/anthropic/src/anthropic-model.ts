import { AceError, type JsonSchema, type Model, type ModelReply, type ModelRequest } from '@ace/core';
import Anthropic from '@anthropic-ai/sdk';
import { jsonSchemaOutputFormat } from '@anthropic-ai/sdk/helpers/json-schema';
import { isBadRequest, isContextOverflow, toAceError } from './failure.ts';

type Body = Anthropic.MessageCreateParamsNonStreaming;

export interface AnthropicModelOptions {
  model: string;
  /** Your own client, with its retries and timeouts. Give this, or `baseURL` and `apiKey`. */
  client?: Anthropic | undefined;
  baseURL?: string | undefined;
  /** Defaults to the SDK's own credentials, such as `ANTHROPIC_API_KEY`. */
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
  const client = clientFor(options);
  const refusedSchemas = new Set<string>();

  async function send(request: ModelRequest, format?: Anthropic.JSONOutputFormat): Promise<ModelReply> {
    // Without a stated timeout the SDK refuses a large `max_tokens`, however short the reply would be.
    const settings = { signal: request.signal, timeout: client.timeout };
    return toReply(await client.messages.create(toBody(options, request, format), settings));
  }

  async function negotiate(request: ModelRequest): Promise<ModelReply> {
    const key = JSON.stringify(request.schema);
    const format = request.schema && options.structuredOutput !== false && toFormat(request.schema);
    if (!format || refusedSchemas.has(key)) return send(request);
    try {
      return await send(request, format);
    } catch (error) {
      // The wording of a refusal may change. The proof is that the same call works without the schema.
      if (!isBadRequest(error) || isContextOverflow(error)) throw error;
      const reply = await send(request);
      refusedSchemas.add(key);
      return reply;
    }
  }

  return {
    async generate(request) {
      try {
        return await negotiate(request);
      } catch (error) {
        request.signal?.throwIfAborted();
        throw toAceError(error, client);
      }
    },
  };
}

function clientFor({ model, client, baseURL, apiKey }: AnthropicModelOptions): Anthropic {
  if (typeof model !== 'string' || model === '') throw new AceError('invalid-input', '`model` must be a model id.');
  if (client && (baseURL !== undefined || apiKey !== undefined)) {
    throw new AceError('invalid-input', 'Give either `client`, or `baseURL` and `apiKey`.');
  }
  if (baseURL !== undefined && !(/^https?:\/\//i.test(baseURL) && URL.canParse(baseURL))) {
    throw new AceError('invalid-input', '`baseURL` must be an http or https URL.');
  }
  return client ?? new Anthropic({ baseURL, apiKey });
}

/** The SDK moves limits that the API lacks into descriptions. It throws on a schema that the API cannot express. */
function toFormat(schema: JsonSchema): Anthropic.JSONOutputFormat | undefined {
  try {
    return { type: 'json_schema', schema: jsonSchemaOutputFormat(schema as { type: 'object' }).schema };
  } catch {
    return undefined;
  }
}

function toBody(
  { model, parameters }: AnthropicModelOptions,
  request: ModelRequest,
  format: Anthropic.JSONOutputFormat | undefined,
): Body {
  const { schema, examples = [], maxOutputTokens = defaultMaxOutputTokens } = request;
  const instruction = schema && !format && `Reply with JSON alone, in this schema: ${JSON.stringify(schema)}`;
  const system = [request.system, instruction].filter(Boolean).join('\n\n');
  return {
    ...parameters,
    model,
    max_tokens: maxOutputTokens,
    // A role's system text is the same from call to call, and Claude caches only what is marked.
    ...(system && { system: [{ type: 'text', text: system, cache_control: { type: 'ephemeral' } }] }),
    messages: [
      ...examples.flatMap(({ prompt, reply }): Body['messages'] => [
        { role: 'user', content: prompt },
        { role: 'assistant', content: reply },
      ]),
      { role: 'user', content: request.prompt },
    ],
    ...(format && { output_config: { ...parameters?.output_config, format } }),
  };
}

function toReply(message: Anthropic.Message): ModelReply {
  if (!Array.isArray(message?.content)) throw new Error('The reply is not a message. Check `baseURL`.');
  const { content, usage, stop_reason: stopReason } = message;
  return {
    text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    usage: usage && {
      inputTokens: usage.input_tokens + (usage.cache_read_input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0),
      outputTokens: usage.output_tokens,
    },
    finishReason: (stopReason && finishReasons[stopReason]) ?? 'other',
  };
}
