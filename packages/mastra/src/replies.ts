import { signaturesIn } from '@ace/adapter-kit';
import type { ToolCall, ToolResult } from '@ace/core';
import type { MastraDBMessage } from '@mastra/core/agent';

type Part = MastraDBMessage['content']['parts'][number];
type Invocation = Extract<Part, { type: 'tool-invocation' }>['toolInvocation'];

/** What the model wrote, and what became of its tool calls. */
export interface Said {
  text: string;
  calls: ToolCall[];
  results: ToolResult[];
  signatures: string[];
}

function resultOf(invocation: Invocation): ToolResult[] {
  const { toolCallId: callId, state, result, isError, errorText, approval } = invocation;
  if (state === 'output-denied') return [{ callId, output: approval?.reason, isDeclined: true }];
  // As earlier versions of Mastra put it.
  if (result === 'Tool call was not approved by the user') return [{ callId, output: undefined, isDeclined: true }];
  if (state === 'output-error') return [{ callId, output: errorText || result, isError: true }];
  return state === 'result' ? [{ callId, output: result, isError: isError || undefined }] : [];
}

export function saidIn(parts: Part[]): Said {
  const invocations = parts.flatMap((part) => (part.type === 'tool-invocation' ? part.toolInvocation : []));
  return {
    text: parts.map((part) => (part.type === 'text' ? part.text : '')).join(''),
    calls: invocations.map(({ toolCallId, toolName, args }) => ({ id: toolCallId, name: toolName, input: args })),
    results: invocations.flatMap(resultOf),
    signatures: signaturesIn(parts),
  };
}

/** Earlier versions of Mastra store a tool's error as its result. Only a chunk tells, which gives these ids. */
export const withError = <Result extends ToolResult>(result: Result, failedIds: Set<string>): Result =>
  failedIds.has(result.callId) ? { ...result, isError: true } : result;

/** Mastra joins the replies of a tool loop into one message. It also marks a step after a tool that the provider ran. */
export function splitSteps({ content }: MastraDBMessage): Part[][] {
  const steps: Part[][] = [[]];
  for (const part of content.parts) {
    if (part.type === 'step-start') steps.push([]);
    else if (['text', 'tool-invocation', 'reasoning'].includes(part.type)) steps.at(-1)?.push(part);
  }
  return steps.filter((parts) => parts.length > 0);
}
