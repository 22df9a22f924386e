import type { Message } from '@ace/adapter-kit/codecs/openai-chat';
import type { WireTool } from '@ace/adapter-kit/codecs/openai-content';
import type OpenAI from 'openai';

// Compatible servers leave out much of what the SDK's types promise, so these ask for less.

export interface Choice {
  index?: number;
  message?: Message;
  delta?: Message;
  finish_reason?: string | null | undefined;
}

export interface Completion {
  id?: string | undefined;
  choices?: Choice[];
  usage?: OpenAI.CompletionUsage | null | undefined;
  error?: unknown;
  /** Ours: a stream that has stopped short. */
  isUnfinished?: boolean;
}

export interface ChatBody {
  model?: string;
  messages: Message[];
  tools?: WireTool[] | null;
  /** The older form of `tools`. */
  functions?: WireTool[] | null;
  response_format?: { json_schema?: { schema?: unknown } } | null;
  stream?: unknown;
}
