import type { Usage } from '../../model.ts';
import type { Outcome } from '../../runs/types.ts';

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
}

export interface ToolResult {
  callId: string;
  output: string;
  isError: boolean;
}

/** Text, or the kind of an attachment. */
export type ContentPart = string | { file: string };

/** A message or a piece of one. `index` is its place in the request's own list. */
export type TranscriptEntry =
  | { role: 'system'; parts: ContentPart[] }
  | { role: 'user'; parts: ContentPart[]; index: number }
  | { role: 'assistant'; parts: ContentPart[]; calls?: ToolCall[]; signatures?: string[] }
  | ({ role: 'tool' } & ToolResult);

/** A request, in no provider's terms. */
export interface Transcript {
  entries: TranscriptEntry[];
  /** Whether the server will hold this request and its reply, for a later one to follow. */
  isHeld?: boolean | undefined;
  /** The reply that this request follows, where the server holds the conversation up to there. */
  previousReplyId?: string | undefined;
  /** Whether the server goes on showing the block that it had for that reply. */
  keepsBlock?: boolean | undefined;
  /** The server's name for a conversation that it holds. */
  conversationId?: string | undefined;
}

export interface ProtocolReply {
  id: string | undefined;
  text: string;
  calls: ToolCall[];
  /** The calls of the further choices, any of which the app may go on with. */
  alternatives?: ToolCall[][] | undefined;
  /** The results of those calls that the provider ran itself. */
  results?: ToolResult[] | undefined;
  /** Of Claude's thinking blocks. */
  signatures?: string[] | undefined;
  usage: Usage | undefined;
  /** Absent while the reply is unfinished. */
  outcome: Outcome | undefined;
}

/** Puts a stream's events together. */
export interface ReplyAssembler {
  /** Says whether the event was the last. The data is parsed JSON, or text where it was none. */
  add(data: unknown): boolean;
  /** All so far, in the form of a result that was not streamed. */
  result(): unknown;
}

/** Translates one HTTP API. Its methods may throw: that is reported, and the app's call goes on. */
export interface HttpProtocol<Body> {
  transcriptOf(body: Body): Transcript;
  /** A copy with the block. `carrier` is the index of the user message that takes it, if one does. */
  inject(body: Body, block: string, carrier: number | undefined): Body;
  /** `undefined` for a value that is no result of this API. */
  replyOf(result: unknown): ProtocolReply | undefined;
  assembler(): ReplyAssembler;
}
