import type { ContentPart, Stamp, ToolCall, ToolResult, TranscriptEntry } from '@ace/core';
import { signaturesIn } from '../sdk-prompt/read-request.ts';
import type { SdkPart } from '../sdk-prompt/types.ts';

export interface PromptPart extends SdkPart {
  toolCallId?: string | undefined;
  toolName?: string | undefined;
  input?: unknown;
  mediaType?: string | undefined;
  output?: { type: string; value?: unknown; reason?: string | undefined } | undefined;
}

/** A message of a model's prompt, or one that an app gives the SDK. */
export interface Message {
  role: string;
  content: string | PromptPart[];
}

const contentOf = (parts: PromptPart[]): ContentPart[] =>
  parts.flatMap(({ type, text, mediaType }): ContentPart | [] =>
    type === 'file' || type === 'image' ? { file: mediaType ?? type } : (type === 'text' && text) || [],
  );

export const callsIn = (parts: Omit<PromptPart, 'output'>[]): ToolCall[] =>
  parts
    .filter(({ type }) => type === 'tool-call')
    .map(({ toolCallId = '', toolName = '', input }) => ({ id: toolCallId, name: toolName, input }));

function resultOf({ toolCallId: callId = '', output }: PromptPart): TranscriptEntry[] {
  if (!output) return [];
  const { type, value, reason } = output;
  if (type === 'execution-denied') return [{ role: 'tool', callId, output: reason, isDeclined: true }];
  // The recorder reads a list of parts under the name that MCP gives it.
  const said = type === 'content' ? { content: value } : value;
  return [{ role: 'tool', callId, output: said, isError: type.startsWith('error') || undefined }];
}

export function entriesOf({ role, content }: Message, index: number, stamp?: Stamp): TranscriptEntry[] {
  const given = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
  if (role === 'tool') return given.flatMap(resultOf);
  const parts = contentOf(given);
  if (role === 'system') return [{ role, parts }];
  if (role === 'user') return [{ role, parts, index }];
  return [
    { role: 'assistant', parts, calls: callsIn(given), signatures: signaturesIn(given), stamp },
    // A tool that the provider ran has its result inside the reply.
    ...given.flatMap(resultOf),
  ];
}

/** A tool call in a UI message, which Mastra stores too. It holds what came of it. */
export interface Invocation {
  toolCallId: string;
  state?: string | undefined;
  result?: unknown;
  isError?: boolean | undefined;
  errorText?: string | undefined;
  approval?: { reason?: string | undefined } | undefined;
}

export function resultOfInvocation(invocation: Invocation): ToolResult[] {
  const { toolCallId: callId, state, result, isError, errorText, approval } = invocation;
  if (state === 'output-denied') return [{ callId, output: approval?.reason, isDeclined: true }];
  // As earlier versions of Mastra put it.
  if (result === 'Tool call was not approved by the user') return [{ callId, output: undefined, isDeclined: true }];
  if (state === 'output-error') return [{ callId, output: errorText || result, isError: true }];
  return state === 'result' || state === 'output-available'
    ? [{ callId, output: result, isError: isError || undefined }]
    : [];
}
