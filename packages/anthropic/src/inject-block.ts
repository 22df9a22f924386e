import { hasRoomForCacheMark } from '@ace/core/adapter';
import { type Block, blocksOf, type MessagesBody } from './blocks.ts';

type Mark = NonNullable<Block['cache_control']>;

export function injectBlock(body: MessagesBody, text: string, carrier: number | undefined): MessagesBody {
  // A thread keeps the system text that it was created with. A user part would stay in it for good, turn after turn.
  if (body.thread?.previous_message_id) return body;
  const user = carrier === undefined || body.thread ? undefined : body.messages[carrier];

  const later = user ? body.messages.slice(Number(carrier) + 1) : body.messages;
  // The request's own `cache_control` falls on its last block.
  const all = marksIn([body, body.tools, body.system, body.messages]);
  const block: Block = { type: 'text', text };
  if (hasRoomForCacheMark(all, marksIn([body, later]))) block.cache_control = { type: 'ephemeral' };

  if (!user) return { ...body, system: [...blocksOf(body.system), block] };
  const content = [...blocksOf(user.content), block];
  return { ...body, messages: body.messages.map((message) => (message === user ? { ...user, content } : message)) };
}

/** Blocks nest in tool results and documents. A tool's input and schema are the app's data, and are not searched. */
function marksIn(holder: unknown): Mark[] {
  if (Array.isArray(holder)) return holder.flatMap(marksIn);
  if (typeof holder !== 'object' || holder === null) return [];
  const { cache_control: mark, content, source } = holder as Partial<Block>;
  return [...(mark ? [mark] : []), ...marksIn(content), ...marksIn(source)];
}
