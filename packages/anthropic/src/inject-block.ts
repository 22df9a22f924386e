import { carrierOf, hasRoomForCacheMark, joinBlock, markedPieces } from '@ace/adapter-kit';
import { type Block, blocksOf, type Content, type MessagesBody } from '@ace/adapter-kit/codecs/anthropic';
import type { Call } from '@ace/core';
import { withoutBlock } from '@ace/core/adapter';

type Mark = NonNullable<Block['cache_control']>;

export function injectBlock(
  body: MessagesBody,
  call: Pick<Call, 'block' | 'placement' | 'carrier' | 'isWorthCaching'>,
): MessagesBody {
  // A thread keeps the system text that it was created with. A user part would stay in it for good, and pile up.
  if (body.thread?.previous_message_id) return body;
  const carrier = body.thread ? undefined : carrierOf(call, { modelId: body.model, hasSystemText: !!body.system });
  const user = body.messages[carrier ?? -1];

  function withBlock(content: Content): Content {
    // To Claude a string is one text block, and only a block can take a cache mark. Other servers keep their string.
    const isClaude = /claude|anthropic/i.test(String(body.model));
    if (!isClaude && !Array.isArray(content)) return joinBlock(content, call.block);
    // The request's own `cache_control` falls on its last block.
    const all = marksIn([body, body.tools, body.system, body.messages]);
    const isMarked = isClaude && call.isWorthCaching && hasRoomForCacheMark(all, marksIn([body, body.messages]));
    const pieces = markedPieces(call.block, isClaude && !user, isMarked && { cache_control: { type: 'ephemeral' } });
    return [...blocksOf(content), ...pieces.map((piece) => ({ type: 'text', ...piece }))];
  }

  if (!user) return { ...body, system: withBlock(withoutOldBlock(body.system)) };
  return { ...body, messages: body.messages.with(Number(carrier), { ...user, content: withBlock(user.content) }) };
}

function withoutOldBlock(system: Content): Content {
  if (!Array.isArray(system)) return system && withoutBlock(system);
  return system
    .map((block) => (block.text ? { ...block, text: withoutBlock(block.text) } : block))
    .filter(({ text }) => text !== '');
}

/** Blocks nest in tool results and documents. A tool's input and schema are the app's data, and are not searched. */
function marksIn(holder: unknown): Mark[] {
  if (Array.isArray(holder)) return holder.flatMap(marksIn);
  if (typeof holder !== 'object' || holder === null) return [];
  const { cache_control: mark, content, source } = holder as Partial<Block>;
  return [...(mark ? [mark] : []), ...marksIn(content), ...marksIn(source)];
}
