import type { Feedback, ToolDefinition, TranscriptEntry } from '@ace/core';

/** What a tool or a field says of a conversation. The value is on a scale of its own. */
export interface Score {
  name: string;
  value?: unknown;
  comment?: string | undefined;
  expected?: unknown;
  /** A model gave it, so its comment is no person's remark. */
  isJudged?: boolean | undefined;
}

export interface Messages {
  entries: TranscriptEntry[];
  tools?: ToolDefinition[] | undefined;
  /** Left out where the messages are plain text, which fits any. */
  shape?: string | undefined;
}

/** What a row has to tell it from others, as the file has it. */
export interface RowIdentity {
  id: unknown;
  messages: unknown[];
  /** A row that has its answer apart from its messages is one call, and cannot grow. */
  reply: unknown;
  /** When the conversation began, in epoch milliseconds. */
  start: number | undefined;
  /** Its scores and feedback. */
  verdict: unknown;
}

/** What every reader gives. */
export interface Conversation extends Messages {
  /** A trace's id, by which a person can find it again. */
  identity: string | RowIdentity;
  scores: Score[];
  /** What is in ACE's own form already. */
  feedback?: Feedback[] | undefined;
  userId?: unknown;
  scope?: unknown;
  conversationId?: unknown;
  date?: unknown;
}

/** Where a reader tells what it did not read. It then goes on, so that one pass finds all of it. */
export interface Notes {
  /** It may carry meaning, so it is refused unless `ignore` names it. */
  unknown(kind: 'field' | 'part' | 'model call', name: string, value?: unknown): void;
  leftOut(reason: string): void;
  /** The field that an option names is in the files. */
  found(name: string): void;
}
