import { carrierOf, hasRoomForCacheMark, joinBlock, markedPieces } from '@ace/adapter-kit';
import { partsOf } from '@ace/adapter-kit/codecs/langchain';
import type { Call } from '@ace/core';
import { withoutBlock } from '@ace/core/adapter';
import { type BaseMessage, SystemMessage } from '@langchain/core/messages';
import type { ModelRequest } from 'langchain';
import { copyOf } from './messages.ts';

export interface Target {
  modelId?: unknown;
  /** For Claude the block is a part of its own. */
  isClaude?: boolean;
  /** Given where the request is final, so that a cache mark cannot clash with a later one. */
  request?: ModelRequest | undefined;
}

export function injectBlock(original: BaseMessage[], call: Call, target: Target = {}): BaseMessage[] {
  const messages = withoutBlocks(original);
  const hasSystemText = messages.some(({ type }) => type === 'system');
  const user = original[carrierOf(call, { modelId: target.modelId, hasSystemText }) ?? -1];
  if (!user && messages[0]?.type !== 'system') messages.unshift(new SystemMessage(''));
  const lastSystem = messages.findIndex((_, index) => messages[index + 1]?.type !== 'system');
  const index = user ? messages.lastIndexOf(user) : lastSystem;
  const carrier = messages[index] as BaseMessage;
  const mark =
    target.isClaude && call.isWorthCaching && target.request && cacheMark(target.request, messages.slice(index + 1));
  const apart = [
    ...partsOf(carrier),
    ...markedPieces(call.block, !!target.isClaude && !user, mark).map((piece) => ({ type: 'text', ...piece })),
  ];
  const joined = target.isClaude ? undefined : withEnd(carrier, (text) => joinBlock(text, call.block));
  return messages.with(index, joined ?? copyOf(carrier, { content: apart }));
}

/** A parent agent or another process may have left a block at the end of the system text. */
export function withoutBlocks(messages: BaseMessage[]): BaseMessage[] {
  return messages.flatMap((message) => {
    // Twice, since a block may be in two parts.
    const strip = (each: BaseMessage): BaseMessage => withEnd(each, withoutBlock) ?? each;
    const rest = message.type === 'system' ? strip(strip(message)) : message;
    return rest !== message && rest.content.length === 0 ? [] : rest;
  });
}

/** Edits the text that ends a message, if text does. A string stays a string. */
function withEnd(message: BaseMessage, edit: (text: string) => string): BaseMessage | undefined {
  if (typeof message.content === 'string') return copyOf(message, { content: edit(message.content) });
  const parts = partsOf(message);
  const last = parts.at(-1);
  if (last?.type !== 'text') return undefined;
  const text = edit(last.text ?? '');
  return copyOf(message, { content: text ? parts.with(-1, { ...last, text }) : parts.slice(0, -1) });
}

/** The fields that mark the block for Anthropic's cache, if they cost the app nothing. */
function cacheMark(request: ModelRequest, following: BaseMessage[]): object | undefined {
  const model = Object(request.model);
  // A mark on the request as a whole falls on its last block.
  const settings = [request.modelSettings, model.config, model.kwargs, model.invocationKwargs, model._defaultConfig];
  const tools = request.tools.flatMap((tool) => [tool, Object(tool).extras]);
  const all = [...settings, ...tools, request.systemMessage, ...request.messages].flatMap(marksOn);
  const later = [...settings, ...following].flatMap(marksOn);
  return hasRoomForCacheMark(all, later) ? { cache_control: { type: 'ephemeral' } } : undefined;
}

function marksOn(holder: unknown): { ttl?: unknown }[] {
  const { cache_control: mark, content } = Object(holder);
  return [...(mark ? [mark] : []), ...(Array.isArray(content) ? content.flatMap(marksOn) : [])];
}
