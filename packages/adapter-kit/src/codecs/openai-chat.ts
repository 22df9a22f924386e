import type { ToolCall, TranscriptEntry } from '@ace/core';
import { parseLoosely } from '@ace/core/adapter';
import { type Content, type IsToolError, isSystem, partsOf, textOf } from './openai-content.ts';

// Compatible servers leave out much of what the SDK's types promise, so these ask for less.

export interface WireCall {
  index?: number | undefined;
  id?: string | null;
  function?: { name?: string; arguments?: string };
  custom?: { name?: string; input?: string };
}

interface Thinking {
  type?: string;
  format?: string;
  signature?: string;
  data?: string;
}

export interface Message {
  role?: string;
  content?: Content;
  refusal?: string | null;
  tool_calls?: WireCall[] | null;
  tool_call_id?: string;
  /** The older form of a call, which has no id. */
  function_call?: WireCall['function'] | null;
  /** Gateways pass Claude's thinking in one of these two. */
  thinking_blocks?: Thinking[] | null;
  reasoning_details?: Thinking[] | null;
}

export function wireCallsOf({ tool_calls: calls, function_call: older }: Message): WireCall[] {
  return calls?.length ? calls : older ? [{ function: older }] : [];
}

export function callsOf(message: Message | undefined): ToolCall[] {
  return wireCallsOf(message ?? {}).map((call) => ({
    id: call.id ?? '',
    name: call.function?.name ?? call.custom?.name ?? '',
    input: call.custom ? call.custom.input : parseLoosely(call.function?.arguments || '{}'),
  }));
}

export function signaturesOf(message: Message): string[] {
  const thinking = [...(message.thinking_blocks ?? []), ...(message.reasoning_details ?? [])];
  return thinking.flatMap(
    ({ format = 'anthropic', signature, data }) => (/^anthropic/.test(format) && (signature || data)) || [],
  );
}

export function entryOf(message: Message, index: number, isToolError?: IsToolError): TranscriptEntry {
  const parts = partsOf(message.content);
  if (isSystem(message)) return { role: 'system', parts };
  if (message.role === 'user') return { role: 'user', parts, index };
  if (message.role === 'assistant')
    return { role: 'assistant', parts, calls: callsOf(message), signatures: signaturesOf(message) };
  const output = textOf(message.content, '\n');
  return { role: 'tool', callId: message.tool_call_id ?? '', output, isError: isToolError?.(output) };
}
