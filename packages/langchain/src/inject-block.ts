import type { Run } from '@ace/core';
import { type BaseMessage, SystemMessage } from '@langchain/core/messages';
import { copyOf, ownParts, type Part, partsOf, thinkingAliases } from './messages.ts';

/** Gives further fields for the block, from the messages that follow it. */
export type MarkBlock = (following: BaseMessage[]) => object;

export function injectBlock(request: BaseMessage[], run: Run, mark?: MarkBlock): BaseMessage[] {
  if (run.playbookText === '') return request;
  const messages = request.flatMap(withoutBlock);
  const userIndex = run.placement === 'user' ? carrierIndex(messages) : -1;
  // It joins the app's system message, as some providers take only one.
  const index = userIndex === -1 ? leadingSystemCount(messages) - 1 : userIndex;
  const block = { type: 'text', text: run.playbookText, ...mark?.(messages.slice(index + 1)) };
  const carrier = messages[index];
  if (!carrier) return [new SystemMessage({ content: [block] }), ...messages];
  return messages.with(index, copyOf(carrier, { content: [...partsOf(carrier), block] }));
}

function withoutBlock(message: BaseMessage): BaseMessage[] {
  const content: Part[] = ownParts(message);
  if (content.length === partsOf(message).length) return [message];
  return content.length === 0 ? [] : [copyOf(message, { content })];
}

function leadingSystemCount(messages: BaseMessage[]): number {
  const firstOther = messages.findIndex(({ type }) => type !== 'system');
  return firstOther === -1 ? messages.length : firstOther;
}

/** The latest user message, or the one that carried the block when the first replayed thinking was signed. */
function carrierIndex(messages: BaseMessage[]): number {
  const thinking = messages.findIndex((message) => thinkingAliases(message).length > 0);
  return messages.findLastIndex(({ type }, index) => type === 'human' && (thinking === -1 || index < thinking));
}
