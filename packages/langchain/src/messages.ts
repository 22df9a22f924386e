import { partsOf } from '@ace/adapter-kit/codecs/langchain';
import type { Stamp, Usage } from '@ace/core';
import type { BaseMessage } from '@langchain/core/messages';
import type { ChatGeneration, LLMResult } from '@langchain/core/outputs';

/** The app's own message may be in a checkpoint, and its model is shared, so neither is ever edited. */
export function copyOf<Kind extends { lc_kwargs: object }>(original: Kind, fields: object): Kind {
  const lc_kwargs = { ...original.lc_kwargs, ...fields };
  return Object.assign(Object.create(Object.getPrototypeOf(original)), original, fields, { lc_kwargs });
}

/** Checkpoints keep `response_metadata`, and providers are not sent it. */
export function setMetadata(reply: BaseMessage, fields: object): void {
  reply.response_metadata = { ...reply.response_metadata, ...fields };
  reply.lc_kwargs.response_metadata = reply.response_metadata;
}

export function stampOf(message: { response_metadata?: unknown }): Stamp | undefined {
  const { ace_run_id: runId, ace_step: step } = Object(message.response_metadata);
  return typeof runId === 'string' ? { runId, step: Number.isInteger(step) ? step : undefined } : undefined;
}

/** When `invoke` streams for a callback, OpenAI's finish reason is on the generation and never reaches the message. */
const generationInfo = new WeakMap<BaseMessage, object | undefined>();

export function replyIn({ generations }: LLMResult): BaseMessage | undefined {
  const generation = generations[0]?.[0] as Partial<ChatGeneration> | undefined;
  if (generation?.message) generationInfo.set(generation.message, generation.generationInfo);
  return generation?.message;
}

/** Not every provider gives LangChain's normalised reason yet. */
const reasons = [
  'normalized_finish_reason',
  'finish_reason',
  'finishReason',
  'stop_reason',
  'stopReason',
  'done_reason',
];

export function givenReasonsOf(message: BaseMessage): string[] {
  const fields: Record<string, unknown> = { ...generationInfo.get(message), ...message.response_metadata };
  return reasons.flatMap((name) => (fields[name] ? String(fields[name]) : []));
}

export function finishReasonOf(message: BaseMessage): 'stop' | 'length' | 'refusal' {
  const [reason = ''] = givenReasonsOf(message);
  if (/length|max_tokens|context_/i.test(reason)) return 'length';
  const isRefused = /content_filter|refusal|safety|guardrail/i.test(reason) || message.additional_kwargs.refusal;
  return isRefused ? 'refusal' : 'stop';
}

export function usageOf(message: BaseMessage): Usage | undefined {
  const usage = Object(message).usage_metadata;
  return (
    usage && {
      inputTokens: usage.input_tokens,
      cachedTokens: usage.input_token_details?.cache_read,
      outputTokens: usage.output_tokens,
    }
  );
}

export const isClaude = (model: object): boolean =>
  Object(model).getName?.() === 'ChatAnthropic' || Object(model)._defaultConfig?.modelProvider === 'anthropic';

export const withoutThinking = (message: BaseMessage): BaseMessage =>
  message.type === 'ai' && typeof message.content !== 'string'
    ? copyOf(message, { content: partsOf(message).filter(({ type = '' }) => !/thinking|reasoning/.test(type)) })
    : message;
