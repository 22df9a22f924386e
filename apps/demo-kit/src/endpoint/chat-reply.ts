import { randomUUID } from 'node:crypto';
import { AceError, type ModelReply } from '@ace/core';

interface ToolCall {
  index: number;
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
}

export interface ChatReply {
  message: { role: 'assistant'; content: string | null; tool_calls?: ToolCall[] };
  finishReason: 'stop' | 'length' | 'tool_calls';
  usage: { prompt_tokens: number; completion_tokens: number; total_tokens: number };
}

export interface ChatError {
  status: 400 | 500;
  body: { error: { message: string; type: string; param: null; code: string | null } };
}

export function toChatReply(reply: ModelReply, isToolCall: boolean): ChatReply {
  const { inputTokens = 0, outputTokens = 0 } = reply.usage ?? {};
  const usage = {
    prompt_tokens: inputTokens,
    completion_tokens: outputTokens,
    total_tokens: inputTokens + outputTokens,
  };
  const finishReason = reply.finishReason === 'length' ? 'length' : 'stop';
  // A call that was cut off cannot be run, so it goes back as text.
  if (!isToolCall || finishReason === 'length') {
    return { message: { role: 'assistant', content: reply.text }, finishReason, usage };
  }
  const written = JSON.parse(reply.text) as { name: string; arguments: unknown };
  const call: ToolCall = {
    index: 0,
    id: `call_${randomUUID()}`,
    type: 'function',
    function: { name: written.name, arguments: JSON.stringify(written.arguments) },
  };
  return { message: { role: 'assistant', content: null, tool_calls: [call] }, finishReason: 'tool_calls', usage };
}

export function toChatError(error: unknown): ChatError {
  const code = AceError.is(error, 'context-exceeded') ? 'context_length_exceeded' : null;
  const status = code || AceError.is(error, 'invalid-input') ? 400 : 500;
  const type = status === 400 ? 'invalid_request_error' : 'server_error';
  const message = error instanceof Error ? error.message : String(error);
  return { status, body: { error: { message, type, param: null, code } } };
}
