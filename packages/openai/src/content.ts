import { joinBlock } from '@ace/adapter-kit';
import { type Content, isSystem } from '@ace/adapter-kit/codecs/openai-content';
import { withoutBlock } from '@ace/core/adapter';

interface Message {
  role?: string;
  content?: Content;
}

/** A string stays a string, and a list of parts a list. */
export function withText<Item extends Message>(items: Item[], index: number, type: string, text: string): Item[] {
  const item = items[index] as Item;
  const { content } = item;
  return items.with(index, {
    ...item,
    content: Array.isArray(content) ? [...content, { type, text }] : joinBlock(content, text),
  });
}

function withoutOldBlock(content: Content): Content {
  if (!Array.isArray(content)) return content && withoutBlock(content);
  return content.flatMap((part) =>
    part.text ? (withoutBlock(part.text) ? { ...part, text: withoutBlock(part.text) } : []) : part,
  );
}

/** At the end of the app's leading system text, since some servers refuse a second system message. */
export function withSystemText<Item extends Message>(items: Item[], type: string, text: string): Item[] {
  const firstOther = items.findIndex((item) => !isSystem(item));
  const index = (firstOther === -1 ? items.length : firstOther) - 1;
  const system = items[index];
  if (!system) return [{ role: 'system', content: text } as Item, ...items];
  return withText(items.with(index, { ...system, content: withoutOldBlock(system.content) }), index, type, text);
}
