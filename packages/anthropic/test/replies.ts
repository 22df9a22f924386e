import type { Answer } from '../../openai/test/stub-api.ts';

export const text = (words: string): { type: 'text'; text: string } => ({ type: 'text', text: words });

export const toolUse = (input: object = { order: 1 }): object => ({
  type: 'tool_use',
  id: 'call_1',
  name: 'lookup',
  input,
});

export const messageOf = (content: object[], reason: string | null = 'end_turn', id: string = 'msg_1'): object => ({
  id,
  type: 'message',
  role: 'assistant',
  model: 'm',
  content,
  stop_reason: reason,
  usage: { input_tokens: 10, cache_read_input_tokens: 90, output_tokens: 1 },
});

export const message = (...given: Parameters<typeof messageOf>): Answer => [200, messageOf(...given)];

export const opening = (words: string): Record<string, unknown>[] => [
  { type: 'message_start', message: messageOf([], null) },
  { type: 'ping' },
  { type: 'content_block_start', index: 0, content_block: text('') },
  { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: words } },
];

export const closing = (reason: string = 'end_turn'): Record<string, unknown>[] => [
  { type: 'content_block_stop', index: 0 },
  { type: 'message_delta', delta: { stop_reason: reason }, usage: { input_tokens: null, output_tokens: 7 } },
  { type: 'message_stop' },
];
