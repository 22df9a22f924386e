import { anthropic } from './anthropic.ts';
import { openaiChat } from './openai-chat.ts';
import { openaiResponses } from './openai-responses.ts';
import type { Dialect, ServerEvent } from './types.ts';

/** By the path of the request. */
export const dialects: Record<string, Dialect> = {
  '/v1/chat/completions': openaiChat,
  '/v1/responses': openaiResponses,
  '/v1/messages': anthropic,
};

/** A stream's text up to and including its first piece of the reply, and the rest. */
export function framesOf(events: ServerEvent[]): [first: string, rest: string] {
  const frames = events.map(({ name, data }) => {
    const line = `data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`;
    return name ? `event: ${name}\n${line}` : line;
  });
  const pause = events.findIndex(({ isText }) => isText) + 1;
  return [frames.slice(0, pause).join(''), frames.slice(pause).join('')];
}
