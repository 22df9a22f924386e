import type { Protocol } from '../driver.ts';

/** One reply of the model, in any protocol. */
export interface ScriptedReply {
  /** A list is streamed as one chunk each. */
  text?: string | string[];
  /** An `id` replaces the unique one that the server would give. */
  toolCalls?: { id?: string; name: string; input: unknown }[];
  /** The `text` is a refusal, marked as each protocol marks one. */
  isRefusal?: boolean;
  /** Only the Anthropic protocol sends it. */
  thinking?: { text: string; signature: string };
  /** Answers with this HTTP error instead. */
  status?: number;
  message?: string;
  refusalCategory?: string;
  usage?: Partial<Completion['usage']>;
  /** Only the chat protocol sends these three. */
  isCutOff?: boolean;
  reasoning?: string;
  choiceError?: { code: number; message: string };
  /** A stream stops after its first text chunk, and any other reply before its start, until this resolves. */
  heldUntil?: Promise<unknown>;
  /** Drops the connection where a held reply would go on. */
  breaks?: boolean;
}

/** A list is used in order, and its last reply repeats. */
export type Script = ScriptedReply[] | ((request: ModelRequest) => ScriptedReply);

/** A message or a part of one. System text comes first, wherever the protocol keeps it. */
export interface Part {
  role: 'system' | 'user' | 'assistant' | 'tool';
  type: 'text' | 'thinking' | 'tool-call' | 'tool-result';
  /** For thinking its signature, and for a tool call its name. */
  text: string;
  isCacheMarked?: boolean;
}

export interface ModelRequest {
  protocol: Protocol;
  path: string;
  headers: Record<string, unknown>;
  body: Record<string, unknown>;
  /** All that the model sees, with what the server holds of the conversation. */
  parts: Part[];
}

/** A reply with its defaults filled in. `id` is unique within the server. */
export interface Completion extends Pick<ScriptedReply, 'refusalCategory' | 'isCutOff' | 'reasoning' | 'choiceError'> {
  usage: { inputTokens: number; cachedTokens: number; outputTokens: number };
  id: string;
  model: unknown;
  chunks: string[];
  /** A call with an `mcpServer` is one that the provider would make itself, and asks approval for. */
  toolCalls: { id: string; name: string; input: unknown; mcpServer?: string | undefined }[];
  thinking: ScriptedReply['thinking'];
  isRefusal?: boolean | undefined;
}

export interface ServerEvent {
  name?: string;
  data: object | string;
  isText?: boolean;
}

export interface Dialect {
  protocol: Protocol;
  read(body: Record<string, unknown>): Part[];
  whole(completion: Completion): object;
  events(completion: Completion, body: Record<string, unknown>): ServerEvent[];
}

export const usage = { inputTokens: 11, outputTokens: 7 };
