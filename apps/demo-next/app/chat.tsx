'use client';

import { useChat } from '@ai-sdk/react';
import { isToolUIPart, type UIMessage } from 'ai';
import type { ReactNode } from 'react';
import { Rating } from './rating.tsx';

const textOf = ({ parts }: UIMessage): string => parts.map((part) => (part.type === 'text' ? part.text : '')).join('');

export function Chat(): ReactNode {
  const { messages, sendMessage, setMessages, status, error } = useChat();
  const isBusy = status === 'submitted' || status === 'streaming';
  return (
    <>
      {messages.map((message) => (
        <article key={message.id} className={message.role}>
          {message.parts.filter(isToolUIPart).map(({ toolCallId, input }) => (
            <p key={toolCallId} className="hint">
              Looked up {JSON.stringify(input)}
            </p>
          ))}
          <p>{textOf(message)}</p>
          {message.role === 'assistant' && !(isBusy && message === messages.at(-1)) && <Rating message={message} />}
        </article>
      ))}
      {error && <p role="alert">The assistant could not answer. See the server's log.</p>}
      <form className="row" action={(form) => void sendMessage({ text: String(form.get('text')) })}>
        <input name="text" aria-label="Message" autoComplete="off" required />
        <button type="submit" disabled={isBusy}>
          Send
        </button>
        <button type="button" disabled={isBusy} onClick={() => setMessages([])}>
          New chat
        </button>
      </form>
    </>
  );
}
