import type { Step } from '@ace/core';
import { type PromptMessage, partsOf, type ToolOutput } from './protocol.ts';

export interface ToolCall {
  toolCallId?: string | undefined;
  toolName?: string | undefined;
  input?: unknown;
}

export interface ToolResult extends ToolCall {
  output?: unknown;
  error?: string | undefined;
}

/** Some providers repeat tool call ids, between steps and within one, so a step's id is its call's position. */
export function toolSteps(step: number, calls: ToolCall[], results: ToolResult[]): Step[] {
  const open = new Set(calls.keys());
  return results.map(({ toolCallId, toolName, output, error }) => {
    const position = calls.findIndex(
      (call, index) => open.has(index) && call.toolCallId === toolCallId && call.toolName === toolName,
    );
    open.delete(position);
    return {
      type: 'tool',
      id: `tool-${step}-${position === -1 ? toolCallId : position}`,
      name: toolName ?? '',
      input: calls[position]?.input,
      ...(error === undefined ? { output } : { error }),
    };
  });
}

/** The results that answer the prompt's last reply. Earlier ones were recorded by earlier steps. */
export function latestToolSteps(step: number, prompt: PromptMessage[]): Step[] {
  const index = prompt.findLastIndex(({ role }) => role === 'assistant');
  const calls = partsOf(prompt[index]).filter(({ type }) => type === 'tool-call');
  const results = prompt
    .slice(index + 1)
    .flatMap(partsOf)
    .flatMap(({ toolCallId, toolName, output }) => (output ? { toolCallId, toolName, ...readOutput(output) } : []));
  return toolSteps(step, calls, results);
}

export function errorText(error: unknown): string {
  const text = error instanceof Error ? error.message : typeof error === 'string' ? error : JSON.stringify(error);
  return text || 'The tool failed.';
}

function readOutput({ type, value, reason }: ToolOutput): ToolResult {
  if (type === 'error-text' || type === 'error-json') return { error: errorText(value) };
  // A person's refusal is not the agent's error, so alone it starts no learning.
  if (type === 'execution-denied') return { output: { denied: true, reason } };
  return { output: value };
}
