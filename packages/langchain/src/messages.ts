import type { Message, StartRunOptions, Usage } from '@ace/core';
import { isPlaybookText, thinkingAlias } from '@ace/core/adapter';
import type { BaseMessage } from '@langchain/core/messages';
import type { ChatGeneration, LLMResult } from '@langchain/core/outputs';

export type Part = { type?: string; text?: string } & Record<string, unknown>;

const filePattern = /^(image|audio|video|file|document)/;

export function partsOf({ content }: BaseMessage): Part[] {
  if (typeof content !== 'string') return content as Part[];
  return content === '' ? [] : [{ type: 'text', text: content }];
}

/** The message's parts, less a block that an outer adapter has added. A user's first part is the user's own. */
export function ownParts(message: BaseMessage): Part[] {
  const mayBeBlock = (index: number): boolean => message.type === 'system' || (message.type === 'human' && index > 0);
  return partsOf(message).filter(({ text }, index) => !(mayBeBlock(index) && text && isPlaybookText(text)));
}

export function textOf(message: BaseMessage): string {
  const texts = ownParts(message).flatMap(({ type = '', text }) => {
    if (type === 'text' || type === 'text_delta') return text || [];
    return filePattern.test(type) ? `[${type}]` : [];
  });
  // A reply is split in mid-sentence around its citations.
  return texts.join(message.type === 'ai' ? '' : '\n');
}

/** The app's own message may be in a checkpoint, so it is never edited. */
export function copyOf<Kind extends BaseMessage>(message: Kind, fields: object): Kind {
  const lc_kwargs = { ...message.lc_kwargs, ...fields };
  return Object.assign(Object.create(Object.getPrototypeOf(message)), message, fields, { lc_kwargs });
}

/** The index of the latest user message, or -1. */
export const turnStart = (messages: BaseMessage[]): number => messages.findLastIndex(({ type }) => type === 'human');

export function conversationOf(messages: BaseMessage[]): Pick<StartRunOptions, 'input' | 'history' | 'instructions'> {
  const start = turnStart(messages);
  const request = messages[start];
  const history = messages.slice(0, Math.max(start, 0)).flatMap((message): Message[] => {
    const text = message.type === 'human' || message.type === 'ai' ? textOf(message) : '';
    return text ? [{ role: message.type === 'ai' ? 'assistant' : 'user', text }] : [];
  });
  const instructions = messages.flatMap((message) => (message.type === 'system' && textOf(message)) || []);
  return { input: request ? textOf(request) : '', history, instructions: instructions.join('\n\n') || undefined };
}

/** Checkpoints keep `response_metadata`, and providers are not sent it. */
export function stamp(message: BaseMessage, runId: string): void {
  message.response_metadata = { ...message.response_metadata, ace_run_id: runId };
  message.lc_kwargs.response_metadata = message.response_metadata;
}

export function stampOf(message: { response_metadata?: unknown } | undefined): string | undefined {
  const runId: unknown = Object(message?.response_metadata).ace_run_id;
  return typeof runId === 'string' ? runId : undefined;
}

/** Covers Anthropic's own blocks, LangChain's standard ones and Bedrock's. */
export function thinkingAliases(message: BaseMessage): string[] {
  return partsOf(message).flatMap((part) => {
    const block = Object(part.type === 'non_standard' ? part.value : part);
    if (!/thinking|reasoning/.test(block.type)) return [];
    const signature: unknown = block.signature || block.data || block.reasoningText?.signature || block.redactedContent;
    return signature && typeof signature === 'string' ? thinkingAlias(signature) : [];
  });
}

/** When `invoke` streams for a callback, OpenAI's finish reason is on the generation and never reaches the message. */
const generationInfo = new WeakMap<BaseMessage, object | undefined>();

export function replyIn({ generations }: LLMResult): BaseMessage | undefined {
  const generation = generations[0]?.[0] as Partial<ChatGeneration> | undefined;
  if (generation?.message) generationInfo.set(generation.message, generation.generationInfo);
  return generation?.message;
}

/** Not every provider gives LangChain's normalised reason yet. */
export function finishReasonOf(message: BaseMessage): 'stop' | 'length' | 'refusal' {
  const fields: Record<string, unknown> = { ...generationInfo.get(message), ...message.response_metadata };
  const names = [
    'normalized_finish_reason',
    'finish_reason',
    'finishReason',
    'stop_reason',
    'stopReason',
    'done_reason',
  ];
  const reason = String(names.map((name) => fields[name]).find(Boolean));
  if (/length|max_tokens|context_/i.test(reason)) return 'length';
  return /content_filter|refusal|safety|guardrail/i.test(reason) || message.additional_kwargs.refusal
    ? 'refusal'
    : 'stop';
}

export function usageOf(message: BaseMessage): Usage | undefined {
  const usage = Object(message).usage_metadata;
  return usage && { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens };
}
