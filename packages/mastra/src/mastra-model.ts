import {
  endingOf,
  failureInBody,
  isRefusedRequest,
  orMisplacedAnswer,
  providerFailure,
  withSchemaFallback,
} from '@ace/adapter-kit';
import { AceError, type Model, type ModelReply, type ModelRequest } from '@ace/core';
import { assertKeys, retryAfterMsOf } from '@ace/core/adapter';
import { type MastraModelConfig, resolveModelConfig } from '@mastra/core/llm';
import type { ProcessLLMRequestArgs } from '@mastra/core/processors';
import pRetry from 'p-retry';
import type { Prompt } from './inject-block.ts';
import { usageOf } from './usage.ts';

export interface MastraModelOptions {
  temperature?: number | undefined;
  providerOptions?: Record<string, Record<string, unknown>> | undefined;
  /** `false` never sends a schema. By default one is sent unless the provider refuses it. */
  structuredOutput?: boolean | undefined;
}

/** A provider that asks for a longer wait is left to ACE, which pauses all learning for it. */
const retryMs = 1000;

/**
 * A router id, a model config or an AI SDK model, as the model that ACE learns with.
 *
 * @example
 * createAce({ name: 'support', store, model: mastraModel('anthropic/claude-sonnet-4-6') });
 */
export function mastraModel(config: MastraModelConfig, options: MastraModelOptions = {}): Model {
  assertKeys(options, ['temperature', 'providerOptions', 'structuredOutput'], 'An option of mastraModel');
  const send = (request: ModelRequest): Promise<ModelReply> =>
    // Mastra retries in its agents, and not in its models.
    pRetry(() => ask(config, request, options), {
      retries: 2,
      signal: request.signal,
      shouldRetry: ({ error }) => Object(error).isRetryable === true && (retryAfterMsOf(error) ?? 0) <= retryMs,
      minTimeout: retryMs,
    }).catch((error: unknown) => Promise.reject(failureOf(error, config, request)));
  return withSchemaFallback(send, {
    ...namesOf(config),
    structuredOutput: options.structuredOutput,
    mayBeRefusal: (error) => isRefusedRequest(error) || Object(error).name === 'AI_UnsupportedFunctionalityError',
  });
}

function namesOf(config: MastraModelConfig): Omit<Model, 'generate'> {
  const {
    id = '',
    providerId,
    provider = providerId,
    modelId,
  } = typeof config === 'string' ? { id: config } : Object(config);
  if (modelId) return { provider: provider?.split('.')[0], modelId };
  const [first, ...rest] = id.split('/');
  return { provider: first, modelId: rest.join('/') };
}

/** Not through an agent, whose structured output throws on the very replies that ACE repairs. */
async function ask(
  config: MastraModelConfig,
  request: ModelRequest,
  { temperature, providerOptions }: MastraModelOptions,
): Promise<ModelReply> {
  const model = await resolveModelConfig(config);
  if (model.specificationVersion === 'v1') {
    throw new AceError('unsupported-model', 'mastraModel needs a model of AI SDK 5 or later.');
  }
  const { stream, ...whole } = await (model as ProcessLLMRequestArgs['model']).doGenerate({
    prompt: promptOf(request),
    temperature,
    maxOutputTokens: request.maxOutputTokens,
    abortSignal: request.signal,
    responseFormat: request.schema && { type: 'json', schema: request.schema },
    // A model that has ACE's middleware must not inject or record here.
    providerOptions: { ...providerOptions, ace: { enabled: false } },
  } as never);

  const failure = failureInBody(Object(whole).response?.body);
  if (failure) throw failure;

  const reply: ModelReply = { text: '' };
  let thought = '';
  for await (const part of stream) {
    if (part.type === 'error') throw part.error;
    if (part.type === 'text-delta') reply.text += part.delta;
    if (part.type === 'reasoning-delta') thought += part.delta;
    if (part.type === 'finish') Object.assign(reply, endingOf(part), { usage: usageOf(part.usage) });
  }
  return orMisplacedAnswer(reply, thought, !!request.schema);
}

function promptOf({ system, examples = [], prompt }: ModelRequest): Prompt {
  const turn = (role: 'user' | 'assistant', text: string): Prompt[number] => ({
    role,
    content: [{ type: 'text', text }],
  });
  return [
    ...(system === '' ? [] : [{ role: 'system', content: system } as const]),
    ...examples.flatMap((example) => [turn('user', example.prompt), turn('assistant', example.reply)]),
    turn('user', prompt),
  ];
}

/** A provider's error carries the whole request, so only its message and status go on. */
function failureOf(error: unknown, config: MastraModelConfig, request: ModelRequest): unknown {
  if (!(error instanceof Error) || !('statusCode' in error)) return error;
  const keys = [Object(config).apiKey];
  const { message, statusCode: status } = error;
  return providerFailure(
    { message, status },
    { code: 'model-failed', host: 'the model', keys, sent: request, original: error },
  );
}
