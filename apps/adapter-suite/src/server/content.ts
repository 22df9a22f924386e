import type { Part } from './types.ts';

export type Content = string | { text?: string }[] | null | undefined;

function textsOf(content: Content): string[] {
  const texts = typeof content === 'string' ? [content] : (content ?? []).map(({ text }) => text ?? '');
  return texts.filter((text) => text !== '');
}

export function textParts(role: Part['role'] | 'developer', content: Content): Part[] {
  return textsOf(content).map((text) => ({ role: role === 'developer' ? 'system' : role, type: 'text', text }));
}

export const toolCallPart = (name: string): Part => ({ role: 'assistant', type: 'tool-call', text: name });

export const toolResultPart = (content: Content): Part => ({
  role: 'tool',
  type: 'tool-result',
  text: textsOf(content).join(''),
});

/** Providers split a tool's arguments anywhere. */
export function argumentChunks(input: unknown): string[] {
  const json = JSON.stringify(input);
  return [json.slice(0, 4), json.slice(4)];
}
