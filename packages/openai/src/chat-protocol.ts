import { carrierOf, type HttpProtocol } from '@ace/adapter-kit';
import type { Reply, ToolCall, TranscriptEntry, Usage } from '@ace/core';
import { parseLoosely } from '@ace/core/adapter';
import type OpenAI from 'openai';
import { chatAssembler, wireCallsOf } from './chat-assembler.ts';
import type { ChatBody, Choice, Completion, Message } from './chat-types.ts';
import type { IsToolError } from './content.ts';
import { isSystem, partsOf, textOf, toolOf, withSystemText, withText } from './content.ts';

export function chatProtocol(isToolError: IsToolError): HttpProtocol<ChatBody> {
  function entryOf(message: Message, index: number): TranscriptEntry {
    const parts = partsOf(message.content);
    if (isSystem(message)) return { role: 'system', parts };
    if (message.role === 'user') return { role: 'user', parts, index };
    if (message.role === 'assistant')
      return { role: 'assistant', parts, calls: callsOf(message), signatures: signaturesOf(message) };
    const output = textOf(message.content, '\n');
    return { role: 'tool', callId: message.tool_call_id ?? '', output, isError: isToolError(output) };
  }

  return {
    transcriptOf: ({ messages, tools, functions, response_format: format }) => ({
      entries: messages.map(entryOf),
      tools: (tools ?? functions)?.map(toolOf),
      outputSchema: format?.json_schema?.schema,
    }),
    inject(body, call) {
      const { model, messages } = body;
      const carrier = carrierOf(call, { modelId: model, hasSystemText: messages.some(isSystem) });
      const { block } = call;
      return {
        ...body,
        messages:
          carrier === undefined ? withSystemText(messages, 'text', block) : withText(messages, carrier, 'text', block),
      };
    },
    replyOf: chatReplyOf,
    assembler: chatAssembler,
  };
}

function callsOf(message: Message | undefined): ToolCall[] {
  return wireCallsOf(message ?? {}).map((call) => ({
    id: call.id ?? '',
    name: call.function?.name ?? call.custom?.name ?? '',
    input: call.custom ? call.custom.input : parseLoosely(call.function?.arguments || '{}'),
  }));
}

function signaturesOf(message: Message): string[] {
  const thinking = [...(message.thinking_blocks ?? []), ...(message.reasoning_details ?? [])];
  return thinking.flatMap(
    ({ format = 'anthropic', signature, data }) => (/^anthropic/.test(format) && (signature || data)) || [],
  );
}

export function chatReplyOf(result: unknown): Reply | undefined {
  const { id, choices, usage, error, isUnfinished }: Completion = Object(result);
  if (!Array.isArray(choices) || !choices[0]?.message) return undefined;
  const [{ message = {}, finish_reason: reason } = {}, ...others] = choices;
  const calls = callsOf(message);
  return {
    id,
    text: textOf(message.content) || message.refusal || '',
    calls,
    alternatives: others.map((choice) => callsOf(choice.message)),
    signatures: signaturesOf(message),
    usage: usageOf(usage),
    finish: error ? 'failed' : isUnfinished ? 'unfinished' : finishOf(reason, message),
  };
}

function finishOf(reason: Choice['finish_reason'], { refusal }: Message): Reply['finish'] {
  if (reason === 'error') return 'failed';
  return reason === 'length' || reason === 'content_filter' || refusal ? 'cut-off' : 'stop';
}

export function usageOf(usage: OpenAI.CompletionUsage | null | undefined): Usage | undefined {
  if (!usage) return undefined;
  const cachedTokens = usage.prompt_tokens_details?.cached_tokens;
  return { inputTokens: usage.prompt_tokens, cachedTokens, outputTokens: usage.completion_tokens };
}
