import type { Outcome, Step } from '@ace/core';
import type { MastraDBMessage } from '@mastra/core/agent';
import type { OutputResult } from '@mastra/core/processors';
import { isRecord } from './is-record.ts';
import { usageOf } from './usage.ts';

type Invocation = Extract<MastraDBMessage['content']['parts'][number], { type: 'tool-invocation' }>['toolInvocation'];

/** What one call of the model wrote, and what became of its tool calls. */
export interface Reply {
  id: string;
  text: string;
  calls: Invocation[];
}

const outcomes = new Map<string, Outcome>([
  ['error', 'failed'],
  ['aborted', 'aborted'],
  ['abort', 'aborted'],
  ['tripwire', 'aborted'],
  ['length', 'cut-off'],
  ['content-filter', 'cut-off'],
]);

const isSettled = ({ state }: Invocation): boolean => ['result', 'output-error', 'output-denied'].includes(state);

/** Mastra joins the replies of a tool loop into one message. */
export function splitReplies(messages: MastraDBMessage[]): Reply[] {
  const replies: Omit<Reply, 'id'>[] = [];
  for (const { content } of messages) {
    let reply: Omit<Reply, 'id'> | undefined;
    for (const part of content.parts) {
      if (part.type === 'step-start') reply = undefined;
      if (part.type !== 'tool-invocation' && !(part.type === 'text' && part.text)) continue;
      if (!reply) {
        reply = { text: '', calls: [] };
        replies.push(reply);
      }
      if (part.type === 'text') reply.text += part.text;
      else reply.calls.push({ ...part.toolInvocation });
    }
  }
  return replies.map((reply, index) => ({ ...reply, id: `model:${reply.calls[0]?.toolCallId ?? index}` }));
}

/** A durable agent gives the payload of a tool call in place of its chunk. */
const idOf = (call: unknown): unknown => (isRecord(call) ? (idOf(call.payload) ?? call.toolCallId) : undefined);

export function stepsOf({ id, text, calls }: Reply, results: OutputResult['steps'] = []): Step[] {
  const result = results.findLast(({ toolCalls }) => idOf(toolCalls?.[0]) === calls[0]?.toolCallId);
  const toolCalls = calls.map(({ toolName, args }) => ({ name: toolName, input: args }));
  return [
    {
      type: 'model',
      id,
      text: text || undefined,
      toolCalls: calls.length > 0 ? toolCalls : undefined,
      usage: result && usageOf(result.usage),
    },
    ...calls.filter(isSettled).map(toolStep),
  ];
}

function toolStep(call: Invocation): Step {
  const error = errorOf(call);
  const ending = error === undefined ? { output: call.result } : { error };
  return { type: 'tool', id: `tool:${call.toolCallId}`, name: call.toolName, input: call.args, ...ending };
}

function errorOf({ state, result, isError, errorText, approval }: Invocation): string | undefined {
  if (state === 'output-denied') return ['The call was declined.', approval?.reason].filter(Boolean).join(' ');
  // Arguments that fail validation come back as a result.
  if (isRecord(result) && result.error === true && typeof result.message === 'string') return result.message;
  if (state !== 'output-error' && !isError) return undefined;
  return errorText || (typeof result === 'string' ? result : JSON.stringify(result)) || 'The tool failed.';
}

export function outcomeOf(finishReason: string, last: Reply | undefined): Outcome {
  const outcome = outcomes.get(finishReason);
  if (outcome) return outcome;
  if (last?.calls.some((call) => !isSettled(call))) return 'waiting';
  return finishReason === 'tool-calls' ? 'cut-off' : 'completed';
}
