import { createParser } from 'eventsource-parser';
import type { ReplyAssembler } from './protocol.ts';

export interface BodyReader {
  /** Says whether the reply is over. */
  feed(text: string): boolean;
  result(): unknown;
}

/** JSON's value, or the text itself where it is not JSON. */
export function parseLoosely(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function jsonReader(): BodyReader {
  let body = '';
  return {
    feed(text) {
      body += text;
      return false;
    },
    result: () => parseLoosely(body),
  };
}

export function eventReader(assembler: ReplyAssembler): BodyReader {
  let isOver = false;
  const parser = createParser({
    onEvent({ data }) {
      // Failing to parse OpenAI's last line would cost as much as parsing ten others.
      isOver ||= assembler.add(data === '[DONE]' ? data : parseLoosely(data));
    },
  });
  return {
    feed(text) {
      parser.feed(text);
      return isOver;
    },
    result() {
      // Some servers leave out the blank line after the last event.
      if (!isOver) parser.feed('\n\n');
      return assembler.result();
    },
  };
}
