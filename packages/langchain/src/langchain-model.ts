import { isRefusedRequest, orMisplacedAnswer, withSchemaFallback } from '@ace/adapter-kit';
import { textOf } from '@ace/adapter-kit/codecs/langchain';
import { AceError, type Model, type ModelReply, type ModelRequest } from '@ace/core';
import { assertKeys } from '@ace/core/adapter';
import { BaseCallbackHandler } from '@langchain/core/callbacks/base';
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import {
  AIMessage,
  type AIMessageChunk,
  type BaseMessage,
  HumanMessage,
  SystemMessage,
} from '@langchain/core/messages';
import type { LLMResult } from '@langchain/core/outputs';
import type { RunnableConfig } from '@langchain/core/runnables';
import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons';
import { finishReasonOf, givenReasonsOf, isClaude, replyIn, usageOf } from './messages.ts';
import { providerError } from './provider-error.ts';

interface ChatModel {
  invoke(messages: BaseMessage[], config?: RunnableConfig): Promise<BaseMessage>;
}

export interface LangchainModelOptions {
  /** `false` never sends a schema. By default one is sent unless the provider refuses it. */
  structuredOutput?: boolean | undefined;
}

/**
 * A LangChain chat model as the model that ACE learns with.
 *
 * @example
 * createAce({ name: 'support', store, model: langchainModel(new ChatAnthropic('claude-sonnet-4-6')) });
 */
export function langchainModel(model: ChatModel, options: LangchainModelOptions = {}): Model {
  assertKeys(options, ['structuredOutput'], 'An option of langchainModel');
  // Learning may start inside a user's run, whose stream, callbacks and signal it would otherwise inherit.
  const send = (request: ModelRequest): Promise<ModelReply> =>
    AsyncLocalStorageProviderSingleton.runWithConfig({}, () => ask(model, request));
  return withSchemaFallback(send, {
    ...namesOf(model),
    // The results of `withRetry` and `withFallbacks` lack the method.
    structuredOutput: options.structuredOutput !== false && 'withStructuredOutput' in model,
    mayBeRefusal: (error) => error instanceof UnsupportedSchema || isRefusedRequest(error),
  });
}

/** `withRetry` and `withFallbacks` hold the model in a field, and `initChatModel` only its settings. */
function namesOf(model: object): Omit<Model, 'generate'> {
  const { bound, runnable, _defaultConfig: settings, modelName, model: id = modelName } = Object(model);
  if (bound ?? runnable) return namesOf(bound ?? runnable);
  if (settings) return { provider: settings.modelProvider, modelId: settings.model };
  return { provider: (model as Partial<BaseChatModel>)._llmType?.(), modelId: typeof id === 'string' ? id : undefined };
}

class UnsupportedSchema extends Error {}

/** Keeps the reply that LangChain's parser may throw on, as ACE repairs it. */
class ReplyCatcher extends BaseCallbackHandler {
  name = 'ace-reply';
  override awaitHandlers = true;
  /** Unless it streams, OpenAI's client throws on a cut-off reply before any callback sees it. */
  lc_prefer_streaming = true;
  reply: BaseMessage | undefined;

  override handleLLMEnd(result: LLMResult): void {
    this.reply = replyIn(result);
  }
}

async function ask(
  model: ChatModel,
  { system, examples = [], prompt, schema, signal }: ModelRequest,
): Promise<ModelReply> {
  const messages = [
    ...(system === '' ? [] : [new SystemMessage(system)]),
    ...examples.flatMap((example) => [new HumanMessage(example.prompt), new AIMessage(example.reply)]),
    new HumanMessage(prompt),
  ];
  const config = { configurable: { ace: { enabled: false } }, ...(signal && { signal }) };
  const catcher = new ReplyCatcher();
  try {
    if (!schema) return toReply(await model.invoke(messages, config), false);
    const parsed = await structured(model, schema).invoke(messages, { ...config, callbacks: [catcher] });
    return catcher.reply ? toReply(catcher.reply) : { text: JSON.stringify(parsed) };
  } catch (error) {
    if (catcher.reply) return toReply(catcher.reply);
    throw providerError(error, 'model-failed', model, [system, examples, prompt]);
  }
}

function structured(model: ChatModel, schema: object): Pick<BaseChatModel, 'invoke'> {
  try {
    // By default it would force a tool call, which Claude refuses when it thinks.
    const method = isClaude(model) && { method: 'jsonSchema' };
    return (model as BaseChatModel).withStructuredOutput(schema, { name: 'reply', ...method }) as never;
  } catch (cause) {
    throw new UnsupportedSchema('The model has no structured output.', { cause });
  }
}

function toReply(message: BaseMessage, hasSchema = true): ModelReply {
  const { tool_call_chunks: chunks, tool_calls: calls, invalid_tool_calls: invalid } = message as AIMessageChunk;
  // The text as it was written comes first: LangChain completes arguments that were cut off.
  const written = chunks?.[0]?.args || invalid?.[0]?.args || JSON.stringify(calls?.[0]?.args);
  // LangChain drops the error that OpenRouter puts inside a choice.
  if (givenReasonsOf(message).includes('error'))
    throw new AceError('model-failed', 'The provider failed in mid-reply.');
  const { reasoning_content: thought, stop_details: details } = {
    ...message.response_metadata,
    ...message.additional_kwargs,
  } as Record<string, unknown>;
  const reply: ModelReply = {
    text: written || textOf(message),
    refusalCategory: Object(details).category ?? undefined,
    usage: usageOf(message),
    finishReason: finishReasonOf(message),
  };
  return orMisplacedAnswer(reply, typeof thought === 'string' ? thought : undefined, hasSchema);
}
