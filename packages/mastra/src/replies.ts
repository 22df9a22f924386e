import { signaturesIn } from '@ace/adapter-kit';
import { resultOfInvocation } from '@ace/adapter-kit/codecs/ai-sdk';
import type { ToolCall, ToolResult } from '@ace/core';
import type { MastraDBMessage } from '@mastra/core/agent';

type Part = MastraDBMessage['content']['parts'][number];

/** What the model wrote, and what became of its tool calls. */
export interface Said {
  text: string;
  calls: ToolCall[];
  results: ToolResult[];
  signatures: string[];
}

export function saidIn(parts: Part[]): Said {
  const invocations = parts.flatMap((part) => (part.type === 'tool-invocation' ? part.toolInvocation : []));
  return {
    text: parts.map((part) => (part.type === 'text' ? part.text : '')).join(''),
    calls: invocations.map(({ toolCallId, toolName, args }) => ({ id: toolCallId, name: toolName, input: args })),
    results: invocations.flatMap(resultOfInvocation),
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
