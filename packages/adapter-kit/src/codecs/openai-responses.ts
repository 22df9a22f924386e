import type { ToolCall, ToolResult, TranscriptEntry } from '@ace/core';
import { parseLoosely } from '@ace/core/adapter';
import { type Content, type IsToolError, isSystem, partsOf, textOf } from './openai-content.ts';

/** An input or output item. There are dozens of kinds, which share their field names. */
export interface Item {
  type?: string;
  id?: string;
  role?: string;
  content?: Content;
  status?: string;
  call_id?: string | null;
  name?: string;
  arguments?: unknown;
  input?: unknown;
  action?: unknown;
  output?: unknown;
  error?: unknown;
  approval_request_id?: string;
  approve?: boolean;
  reason?: string;
}

export function callOf(item: Item): ToolCall | undefined {
  const { type = '', call_id: callId, id, name, arguments: given, ...rest } = item;
  if (!type.endsWith('_call') && type !== 'mcp_approval_request') return undefined;
  const { input, action, actions, operation, queries, code } = rest as Record<string, unknown>;
  const parsed = typeof given === 'string' ? parseLoosely(given || '{}') : given;
  return {
    id: callId ?? id ?? '',
    name: name ?? type.replace(/_call$/, ''),
    input: parsed ?? input ?? action ?? actions ?? operation ?? queries ?? code,
  };
}

export function resultOf(item: Item, isToolError?: IsToolError): ToolResult | undefined {
  const { type = '', call_id: callId, id, status } = item;
  if (type === 'mcp_approval_response') {
    // An approved call has its result in the next reply.
    const callId = item.approval_request_id ?? '';
    return item.approve ? { callId, output: 'Approved.' } : { callId, output: item.reason, isDeclined: true };
  }
  if (!type.endsWith('_output')) return undefined;
  const output = outputText(item.output);
  return { callId: callId ?? id ?? '', output, isError: status === 'failed' || isToolError?.(output) };
}

/** A tool that OpenAI runs itself, such as web search or MCP, has call and result in one item without a `call_id`. */
export function hostedResultOf({ type = '', call_id: callId, id = '', output, error }: Item): ToolResult | undefined {
  if (!type.endsWith('_call') || callId) return undefined;
  return { callId: id, output: outputText(error ?? output), isError: error ? true : undefined };
}

function outputText(output: unknown): string {
  if (typeof output === 'string') return output;
  if (Array.isArray(output) && output.every((part) => part?.type)) return textOf(output, '\n');
  return JSON.stringify(output ?? undefined, (key, value) => (key === 'image_url' ? '[file: image]' : value)) ?? '';
}

export function entryOf(item: Item, index: number, isToolError?: IsToolError): TranscriptEntry | [] {
  if (isSystem(item)) return { role: 'system', parts: partsOf(item.content) };
  if (item.role === 'user') return { role: 'user', parts: partsOf(item.content), index };
  if (item.role === 'assistant') return { role: 'assistant', parts: partsOf(item.content) };
  const call = callOf(item);
  if (call) return { role: 'assistant', parts: [], calls: [call] };
  const result = resultOf(item, isToolError);
  return result ? { role: 'tool', ...result } : [];
}
