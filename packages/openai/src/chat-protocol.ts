import type { Outcome } from '@ace/core';
import {
  type HttpProtocol,
  type ProtocolReply,
  parseLoosely,
  type ToolCall,
  type TranscriptEntry,
} from '@ace/core/adapter';
import { chatAssembler, wireCallsOf } from './chat-assembler.ts';
import type { ChatBody, Choice, Completion, Message } from './chat-types.ts';
import { isSystem, partsOf, textOf, withSystemMessage, withTextPart } from './content.ts';
import type { IsToolError } from './tool-errors.ts';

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
    transcriptOf: ({ messages }) => ({ entries: messages.map(entryOf) }),
    inject: (body, block, carrier) => ({
      ...body,
      messages:
        carrier === undefined
          ? withSystemMessage(body.messages, block)
          : withTextPart(body.messages, carrier, 'text', block),
    }),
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

export function chatReplyOf(result: unknown): ProtocolReply | undefined {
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
    usage: usage ? { inputTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens } : undefined,
    outcome: error ? 'failed' : isUnfinished ? undefined : outcomeOf(reason, calls),
  };
}

function outcomeOf(reason: Choice['finish_reason'], calls: ToolCall[]): Outcome {
  if (reason === 'error') return 'failed';
  if (reason === 'length' || reason === 'content_filter') return 'cut-off';
  // A forced tool call ends with `stop`, and so does every call on some servers.
  return calls.length > 0 ? 'waiting' : 'completed';
}
