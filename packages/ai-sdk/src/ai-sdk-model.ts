import { endingOf, failureInBody, orMisplacedAnswer, withSchemaFallback } from '@ace/adapter-kit';
import type { Model, ModelReply, ModelRequest } from '@ace/core';
import { assertKeys } from '@ace/core/adapter';
import { gateway, generateText, type LanguageModel, type ModelMessage } from 'ai';
import { passOn } from './pass-on.ts';
import type { CallParams, GenerateResult, ModelName, ProviderData } from './protocol.ts';
import { mayBeSchemaRefusal, providerError } from './provider-error.ts';

interface SdkLanguageModel extends ModelName {
  doGenerate(params: never): PromiseLike<GenerateResult>;
}

export interface AiSdkModelOptions {
  temperature?: number | undefined;
  /** For transient errors. The SDK's default is 2. */
  maxRetries?: number | undefined;
  providerOptions?: ProviderData | undefined;
  /** `false` never sends a schema. By default one is sent unless the provider refuses it. */
  structuredOutput?: boolean | undefined;
}

/**
 * An AI SDK language model, or a model id for the default provider, as the model that ACE learns with.
 *
 * @example
 * createAce({ name: 'support', store, model: aiSdkModel(anthropic('claude-sonnet-4-6')) });
 */
export function aiSdkModel(languageModel: SdkLanguageModel | string, options: AiSdkModelOptions = {}): Model {
  assertKeys(options, ['temperature', 'maxRetries', 'providerOptions', 'structuredOutput'], 'An option of aiSdkModel');
  const { structuredOutput, ...settings } = options;
  const resolve = (): SdkLanguageModel =>
    typeof languageModel === 'string'
      ? (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(languageModel)
      : languageModel;
  const isId = typeof languageModel === 'string';
  return withSchemaFallback((request) => ask(resolve(), request, settings), {
    // From an id such as `openai/gpt-5`, or a provider such as `openai.chat`.
    provider: /^[^./:]+/.exec(isId ? languageModel : languageModel.provider)?.[0],
    modelId: isId ? languageModel : languageModel.modelId,
    structuredOutput,
    mayBeRefusal: mayBeSchemaRefusal,
  });
}

/**
 * `generateText` brings the retries. The schema goes in beneath it, because its own structured output differs
 * between majors and throws on the very replies that ACE repairs.
 */
async function ask(model: SdkLanguageModel, request: ModelRequest, settings: AiSdkModelOptions): Promise<ModelReply> {
  let result: GenerateResult | undefined;
  let failure: unknown;
  const { specificationVersion, provider, modelId } = model;
  const format = request.schema && { responseFormat: { type: 'json', schema: request.schema } };

  async function doGenerate(params: CallParams): Promise<GenerateResult> {
    try {
      result = await model.doGenerate(passOn({ ...params, ...format }) as never);
      return result;
    } catch (error) {
      failure = error;
      throw error;
    }
  }

  const examples = (request.examples ?? []).flatMap(({ prompt, reply }): ModelMessage[] => [
    { role: 'user', content: prompt },
    { role: 'assistant', content: reply },
  ]);
  const { text, reasoningText } = await generateText({
    ...(settings as object),
    model: { specificationVersion, provider, modelId, supportedUrls: {}, doGenerate } as unknown as LanguageModel,
    ...(request.system !== '' && { system: request.system }),
    messages: [...examples, { role: 'user', content: request.prompt }],
    ...(request.maxOutputTokens !== undefined && { maxOutputTokens: request.maxOutputTokens }),
    ...(request.signal && { abortSignal: request.signal }),
  }).catch((error: unknown) => {
    // The SDK rewords some failures, such as the gateway's 401, and loses their status.
    throw providerError(request.signal?.aborted || result ? error : (failure ?? error), 'model-failed', request);
  });

  const failed = failureInBody(result?.response?.body);
  if (failed) throw providerError(failed, 'model-failed', request);
  const reply = { text, ...endingOf(result ?? {}) };
  const structured = result?.structuredOutputText;
  return structured === undefined
    ? orMisplacedAnswer(reply, reasoningText, !!request.schema)
    : { ...reply, text: structured };
}
