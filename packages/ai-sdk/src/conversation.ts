import type { Message, StartRunOptions } from '@ace/core';
import type { PromptMessage } from './protocol.ts';

/** Splits a prompt at the latest user message, which belongs to neither side. */
export function splitTurn(prompt: PromptMessage[]): {
  earlier: PromptMessage[];
  request: PromptMessage | undefined;
  turn: PromptMessage[];
} {
  const index = prompt.findLastIndex(({ role }) => role === 'user');
  return { earlier: prompt.slice(0, Math.max(index, 0)), request: prompt[index], turn: prompt.slice(index + 1) };
}

export function conversationOf(prompt: PromptMessage[]): Pick<StartRunOptions, 'input' | 'history' | 'instructions'> {
  const { earlier, request } = splitTurn(prompt);
  const history = earlier.flatMap((message): Message[] => {
    const { role } = message;
    const text = textOf(message);
    return text && (role === 'user' || role === 'assistant') ? [{ role, text }] : [];
  });
  const instructions = prompt.filter(({ role }) => role === 'system').map(textOf);
  return { input: request ? textOf(request) : '', history, instructions: instructions.join('\n\n') || undefined };
}

function textOf({ content }: PromptMessage): string {
  if (typeof content === 'string') return content;
  return content
    .flatMap((part) => {
      if (part.type === 'file') return `[file: ${part.mediaType}]`;
      return (part.type === 'text' && part.text) || [];
    })
    .join('\n');
}
