import type { ContentPart } from '@ace/core/adapter';

interface Part {
  type?: string;
  text?: string;
  refusal?: string;
}

export type Content = string | Part[] | null | undefined;

export const isSystem = ({ role }: { role?: string }): boolean => role === 'system' || role === 'developer';

export function partsOf(content: Content): ContentPart[] {
  if (!Array.isArray(content)) return content ? [content] : [];
  // Some compatible servers give a model's thinking as parts of its reply.
  return content
    .filter(({ type }) => type !== 'thinking' && type !== 'reasoning')
    .map(({ type = 'file', text, refusal }) => text ?? refusal ?? { file: type.replace(/^input_|_url$/, '') });
}

export function textOf(content: Content, separator: string = ''): string {
  return partsOf(content)
    .map((part) => (typeof part === 'string' ? part : `[file: ${part.file}]`))
    .join(separator);
}

interface Message {
  role?: string;
  content?: Content;
}

export function withTextPart<Item extends Message>(items: Item[], index: number, type: string, text: string): Item[] {
  const item = items[index] as Item;
  const { content } = item;
  const parts = Array.isArray(content) ? content : content ? [{ type, text: content }] : [];
  return items.with(index, { ...item, content: [...parts, { type, text }] });
}

/** After the app's leading system messages, and in their role. Some servers refuse one that comes later. */
export function withSystemMessage<Item extends Message>(items: Item[], text: string): Item[] {
  const firstOther = items.findIndex((item) => !isSystem(item));
  const index = firstOther === -1 ? items.length : firstOther;
  return items.toSpliced(index, 0, { role: items[index - 1]?.role ?? 'system', content: text } as Item);
}
