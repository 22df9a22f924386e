import type { Message, StartRunOptions } from '@ace/core';
import { isPlaybookText } from '@ace/core/adapter';
import type { MastraDBMessage, MessageList } from '@mastra/core/agent';
import { isRecord } from './is-record.ts';

/** Mastra and its observational memory speak to the model in the user's role. */
export const isReminder = (text: string): boolean => text.trimStart().startsWith('<system-reminder');

function isFromUser(message: MastraDBMessage, messageList: MessageList): boolean {
  const isInput = (): boolean => messageList.getPersisted.input.db().some(({ id }) => id === message.id);
  if (message.role === 'user') return !isReminder(textOf(message)) || isInput();
  const signal = message.content.metadata?.signal;
  return message.role === 'signal' && isRecord(signal) && (signal.type === 'user' || signal.type === 'user-message');
}

/** Mastra writes in the agent's role too, as with the verdict of `isTaskComplete`. */
const isFromAgent = ({ role, content }: MastraDBMessage): boolean =>
  role === 'assistant' && !content.metadata?.completionResult;

/** The agent's messages since the user last spoke. Mastra's own list of responses loses those that it has saved. */
export function repliesIn(messageList: MessageList): MastraDBMessage[] {
  const messages = messageList.get.all.db();
  const index = messages.findLastIndex((message) => isFromUser(message, messageList));
  return messages.slice(index + 1).filter(isFromAgent);
}

export function conversationOf(messageList: MessageList): Pick<StartRunOptions, 'input' | 'history' | 'instructions'> {
  const messages = messageList.get.all.db();
  const index = messages.findLastIndex((message) => isFromUser(message, messageList));
  const request = messages[index];
  const history = messages.slice(0, Math.max(index, 0)).flatMap((message): Message[] => {
    const role = isFromUser(message, messageList) ? 'user' : isFromAgent(message) && 'assistant';
    const text = textOf(message);
    return role && text ? [{ role, text }] : [];
  });
  // Tagged system messages are left out: they hold what memory knows of one user, which is no lesson for all.
  const instructions = messageList
    .getSystemMessages()
    .flatMap(({ content }) => (typeof content === 'string' && !isPlaybookText(content) ? content : []));
  return { input: request ? textOf(request) : '', history, instructions: instructions.join('\n\n') || undefined };
}

function textOf({ content }: MastraDBMessage): string {
  return content.parts
    .flatMap((part, index) => {
      if (part.type === 'file') return `[file: ${part.mimeType}]`;
      return part.type === 'text' && part.text && !(index > 0 && isPlaybookText(part.text)) ? part.text : [];
    })
    .join('\n');
}
