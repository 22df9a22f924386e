import { failureInBody, isRefusedRequest, optionsFor, orMisplacedAnswer, withSchemaFallback } from '@ace/adapter-kit';
import { textOf } from '@ace/adapter-kit/codecs/openai-content';
import type { JsonSchema, Model, ModelReply, ModelRequest } from '@ace/core';
import { assertKeys } from '@ace/core/adapter';
import type OpenAI from 'openai';
import { usageOf } from './chat-protocol.ts';
import { type ConnectionOptions, clientFor, failureOf, isOpenAI } from './connection.ts';

type Body = OpenAI.ChatCompletionCreateParamsNonStreaming;
type LimitField = 'max_completion_tokens' | 'max_tokens';

export interface OpenAIModelOptions extends ConnectionOptions {
  /** `false` puts the schema in the prompt, for a server that ignores `response_format`. Defaults to `true`. */
  structuredOutput?: boolean | undefined;
  /** More fields for every request, such as `temperature` or `reasoning_effort`. */
  parameters?: Omit<Body, 'model' | 'messages' | 'response_format' | 'stream' | LimitField> | undefined;
}

const finishReasons: Record<string, ModelReply['finishReason']> = {
  stop: 'stop',
  length: 'length',
  content_filter: 'refusal',
};

/**
 * A model behind OpenAI's chat completions API, or a compatible server.
 *
 * @example
 * const model = openaiModel({ model: 'qwen3:8b', baseURL: 'http://localhost:11434/v1' });
 */
export function openaiModel(options: OpenAIModelOptions): Model {
  assertKeys(
    options,
    ['model', 'client', 'baseURL', 'apiKey', 'structuredOutput', 'parameters'],
    'An option of openaiModel',
  );
  const client = clientFor(options);
  // OpenAI's reasoning models refuse the old name, and some other servers ignore the new one.
  let limitField: LimitField = isOpenAI(client.baseURL) ? 'max_completion_tokens' : 'max_tokens';

  async function send(request: ModelRequest): Promise<ModelReply> {
    // The client may be the app's own, from `withAce`.
    const settings = { ...optionsFor({ enabled: false }), signal: request.signal };
    const create = async (field: LimitField): Promise<ModelReply> => {
      const body = { ...options.parameters, model: options.model, ...toBody(request, field) };
      return toReply(await client.chat.completions.create(body, settings), !!request.schema);
    };
    const field = limitField;
    try {
      return await create(field);
    } catch (error) {
      // A cap that is too large is named too, but with numbers.
      const isAboutField = isRefusedRequest(error) && String(error).includes(field) && !/ \d{4}/.test(String(error));
      if (!isAboutField || request.maxOutputTokens === undefined) throw error;
      const other = field === 'max_tokens' ? 'max_completion_tokens' : 'max_tokens';
      const reply = await create(other);
      limitField = other;
      return reply;
    }
  }

  const model = withSchemaFallback(send, {
    structuredOutput: options.structuredOutput,
    // Some servers refuse a schema with a 500.
    mayBeRefusal: (error) => isRefusedRequest(error) || /response_format|json_schema/.test(String(error)),
  });

  return {
    provider: 'openai',
    modelId: options.model,
    async generate(request) {
      try {
        return await model.generate(request);
      } catch (error) {
        request.signal?.throwIfAborted();
        throw failureOf(error, 'model-failed', client, [request.system, request.examples, request.prompt]);
      }
    },
  };
}

function toBody(request: ModelRequest, limitField: LimitField): Omit<Body, 'model'> {
  const { system, schema, examples = [], maxOutputTokens } = request;
  const body: Omit<Body, 'model'> = {
    messages: [
      ...(system ? [{ role: 'system', content: system } as const] : []),
      ...examples.flatMap(({ prompt, reply }): Body['messages'] => [
        { role: 'user', content: prompt },
        { role: 'assistant', content: reply },
      ]),
      { role: 'user', content: request.prompt },
    ],
  };
  if (maxOutputTokens !== undefined) body[limitField] = maxOutputTokens;
  if (schema) {
    body.response_format = {
      type: 'json_schema',
      json_schema: { name: 'reply', strict: true, schema: strict(schema) },
    };
  }
  return body;
}

/** Strict mode has no `oneOf`, which zod writes for a discriminated union. */
function strict({ $schema, ...schema }: JsonSchema): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (_, value) => {
    if (!Array.isArray(value?.oneOf)) return value;
    const { oneOf, ...rest } = value;
    return { ...rest, anyOf: oneOf };
  });
}

function toReply(completion: OpenAI.ChatCompletion, hasSchema: boolean): ModelReply {
  const choice = completion?.choices?.[0];
  const failure = failureInBody(completion);
  if (failure) throw failure;
  if (!choice?.message) throw new Error('The reply is not a chat completion. Check `baseURL`.');
  const { content, refusal } = choice.message;
  const { reasoning_content: thought, reasoning = thought } = Object(choice.message);
  const reply: ModelReply = {
    text: textOf(content) || refusal || '',
    usage: usageOf(completion.usage),
    finishReason: refusal ? 'refusal' : (finishReasons[choice.finish_reason] ?? 'other'),
  };
  return orMisplacedAnswer(reply, textOf(reasoning), hasSchema);
}
