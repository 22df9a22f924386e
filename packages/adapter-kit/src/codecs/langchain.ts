import type { ContentPart, Stamp, ToolCall, ToolResult, TranscriptEntry } from '@ace/core';

type Call = { id?: string | undefined; name?: string | undefined; args?: unknown };

/** The fields of a message, which a live one and a stored one share. */
export interface Message {
  type: string;
  content: unknown;
  role?: string;
  tool_calls?: Call[] | undefined;
  invalid_tool_calls?: Call[] | undefined;
  tool_call_id?: string;
  status?: string | undefined;
  additional_kwargs?: Record<string, unknown>;
}

export type Part = { type?: string; text?: string } & Record<string, unknown>;

export function partsOf({ content }: Message): Part[] {
  if (typeof content !== 'string') return content as Part[];
  return content === '' ? [] : [{ type: 'text', text: content }];
}

function contentOf(message: Message): ContentPart[] {
  return partsOf(message).flatMap(({ type = '', text, mimeType, mime_type }): ContentPart | [] => {
    if (type === 'text' || type === 'text_delta') return text || [];
    const kind = /^(image|audio|video|file|document)/.exec(type)?.[0];
    return kind ? { file: String(mimeType ?? mime_type ?? kind) } : [];
  });
}

export const textOf = (message: Message): string =>
  contentOf(message)
    .map((part) => (typeof part === 'string' ? part : `[file: ${part.file}]`))
    .join('');

export function callsOf(message: Message): ToolCall[] {
  const { tool_calls: valid = [], invalid_tool_calls: invalid = [] } = message;
  return [...valid, ...invalid].map(({ id = '', name = '', args }) => ({ id, name, input: args }));
}

/** Covers Anthropic's own blocks, LangChain's standard ones and Bedrock's. */
export function signaturesOf(message: Message): string[] {
  return partsOf(message).flatMap((part) => {
    const block = Object(part.type === 'non_standard' ? part.value : part);
    if (!/thinking|reasoning/.test(block.type)) return [];
    const signature: unknown = block.signature || block.data || block.reasoningText?.signature || block.redactedContent;
    return signature && typeof signature === 'string' ? signature : [];
  });
}

export function resultOf(message: Message, isDeclined = false): ToolResult {
  const { tool_call_id: callId = '', content, status } = message;
  // A list of parts is what MCP calls a result's content.
  if (status !== 'error') return { callId, output: typeof content === 'string' ? content : { content } };
  const text = textOf(message);
  if (isDeclined || message.additional_kwargs?.lc_source === 'hitl_interrupt_decision')
    return { callId, output: text, isDeclined: true };
  // LangChain adds a stack trace and a plea to a tool's error, and a small model would make a lesson of them.
  const output = text.replace(/\n {4}at .*|\n? ?Please fix (your mistakes|the error and try again)\.$/g, '');
  return { callId, output, isError: true };
}

/** `known` is what only a live message can tell. */
export function entryOf(
  message: Message,
  index: number,
  known: { stamp?: Stamp | undefined; isDeclined?: boolean } = {},
): TranscriptEntry | [] {
  if (message.type === 'tool') return { role: 'tool', ...resultOf(message, known.isDeclined) };
  const role = message.role ?? message.type;
  const parts = contentOf(message);
  if (role === 'system' || role === 'developer') return { role: 'system', parts };
  if (role === 'human' || role === 'user') return { role: 'user', parts, index };
  if (role !== 'ai' && role !== 'assistant') return [];
  return { role: 'assistant', parts, calls: callsOf(message), signatures: signaturesOf(message), stamp: known.stamp };
}
