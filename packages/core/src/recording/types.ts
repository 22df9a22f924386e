import type { Usage } from '../model.ts';
import type { Scope } from '../playbook/types.ts';
import type { Outcome, Placement, RunIdentity, ToolDefinition } from '../runs/types.ts';

/** Text, or the kind of an attachment, such as `{ file: 'image/png' }`. */
export type ContentPart = string | { file: string };

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
}

export interface ToolResult {
  callId: string;
  /** What the tool returned or threw, as the host has it. The recorder reads MCP's results and leaves out binary data. */
  output: unknown;
  /** `true` where the host says that the tool failed. Left out, the output decides. `false` is for the app's own verdict. */
  isError?: boolean | undefined;
  /** A person refused the call. `output` is their reason, if they gave one. */
  isDeclined?: boolean | undefined;
}

/** Put it on a reply where the host keeps metadata, and hand it back with that reply in later transcripts. */
export interface Stamp {
  runId: string;
  step?: number | undefined;
}

/** A message, or a piece of one. */
export type TranscriptEntry =
  | { role: 'system'; parts: ContentPart[] }
  | {
      role: 'user';
      parts: ContentPart[];
      /** Its place in the host's own list, for `carrier`. By default, its place among the entries. */
      index?: number | undefined;
    }
  | {
      role: 'assistant';
      parts: ContentPart[];
      calls?: ToolCall[] | undefined;
      /** Of reasoning that the provider has signed over all that came before it, the block included. */
      signatures?: string[] | undefined;
      stamp?: Stamp | undefined;
    }
  | ({ role: 'tool' } & ToolResult);

/** A request to the model, in no host's terms. */
export interface Transcript {
  entries: TranscriptEntry[];
  tools?: ToolDefinition[] | undefined;
  /** The JSON Schema that the answer has to fit. */
  outputSchema?: unknown;
  /** Set where the server holds the conversation, so that a request has only what is new. */
  held?:
    | {
        /** The reply that this request follows. */
        previousReplyId?: string | undefined;
        /** The server's name for the conversation. */
        conversationId?: string | undefined;
        /** Whether the server goes on showing the block that it had for that reply. */
        keepsBlock?: boolean | undefined;
      }
    | undefined;
}

export interface Reply {
  /** The provider's. It becomes an alias of the run, which a held conversation needs. */
  id?: string | undefined;
  text: string;
  calls?: ToolCall[] | undefined;
  /** The calls of further choices, any of which the app may go on with. */
  alternatives?: ToolCall[][] | undefined;
  /** Of the tools that the provider ran itself. */
  results?: ToolResult[] | undefined;
  signatures?: string[] | undefined;
  usage?: Usage | undefined;
  /**
   * `stop` by default, also on a tool call. `cut-off` is a token limit, a content filter or a refusal. After `paused`
   * the app asks again with nothing new. `unfinished` is a stream so far.
   */
  finish?: 'stop' | 'cut-off' | 'paused' | 'failed' | 'aborted' | 'unfinished' | undefined;
}

/** What an app may set for one call, in each adapter's own place. */
export interface CallOptions {
  /** `false` runs the call without ACE. */
  enabled?: boolean | undefined;
  /** Your own name for the run, which works wherever its id does. If you use it again, it names the latest answer. */
  runId?: string | undefined;
  /** The whole path. It must be the adapter's scope or lie below it. */
  scope?: Scope;
  userId?: string | undefined;
  conversationId?: string | undefined;
}

export interface BeginCallOptions<Context = undefined> {
  /** If a function throws, that is reported, and the call runs without ACE. */
  transcript: Transcript | (() => Transcript);
  /** The adapter's settings, and what the functions among them are called with. */
  identity?: RunIdentity<Context> | undefined;
  context?: Context;
  /** The app's `CallOptions`, unchecked. */
  options?: unknown;
  /** Who the host takes the user and the conversation to be, where the app does not say. */
  defaults?: { userId?: string | undefined; conversationId?: string | undefined } | undefined;
  /** Until the reply, an abort ends the call. */
  signal?: AbortSignal | null | undefined;
  /**
   * Where the adapter sits; `framework` by default. A call that repeats the request of one in flight further out is
   * that same call, and so gets no block and is not recorded.
   */
  layer?: 'framework' | 'model' | 'client' | undefined;
  /** The call before this one, where the host knows that both are steps of one run. */
  previous?: Call | undefined;
  /** The call whose tool makes this one, where the host knows it. Its scope and user stand in for any that are missing. */
  parent?: Call | undefined;
  /** An alias of a waiting run that the host says it is resuming, such as a checkpoint's id. */
  resumes?: string | undefined;
  /** An id that the adapter has made up and already shown to the app. It is the new run's, or an alias of a resumed one. */
  newId?: string | undefined;
  /** The call gets its block, and is not recorded. */
  isReadOnly?: boolean | undefined;
}

/** One request to the model, and the tools that its reply calls. No method throws, or waits for the store. */
export interface Call {
  /** Both are absent when the call has opted out, is read-only, or is recorded by a layer further out. */
  readonly runId: string | undefined;
  readonly stamp: Required<Stamp> | undefined;
  /** Absent when the call runs without ACE. */
  readonly scope: Scope | undefined;
  /** The text to add to the request, or `''`. */
  readonly block: string;
  readonly placement: Placement;
  /** The `index` of the user message that takes the block in `user` placement. */
  readonly carrier: number | undefined;
  /**
   * The request is the same up to the block's end as others of late, so a cache mark there is likely to pay.
   * Read it only for a model that takes marks: the first read works it out, and counts as a use.
   */
  readonly isWorthCaching: boolean;
  /** Gives the run another name, of up to 256 characters. */
  alias(name: string): void;
  /** `options.runId`, for a host that tells it only once the model replies. The store is not asked for its earlier run. */
  setRunId(name: string): void;
  /** For a host that shows the request's tools only after the call has begun. It must come before any other news. */
  setTools(tools: ToolDefinition[]): void;
  /** A stream has begun to reach the app. `soFar` is asked for what it has said if it breaks, stalls or is aborted. */
  stream(soFar: () => Reply | undefined): void;
  /** Nobody is reading the stream. What it has said is stored, and `waitUntil` is let go. The call may still go on. */
  stall(): void;
  /** Sets the run's outcome too. Call it again to revise the reply, as after the app's middleware has redacted it. */
  reply(reply: Reply): void;
  /** Revises the run's replies before this one, oldest first, with their results. Another process may have had them. */
  reviseEarlier(replies: Pick<Reply, 'text' | 'calls' | 'results'>[]): void;
  /** For results that no further request may bring. One that comes both ways is recorded once. */
  toolResults(results: ToolResult[]): void;
  /** The host has refused the answer, as for not fitting the app's output schema. That is a signal. */
  refuseOutput(reason: unknown): void;
  /** The request failed, or was aborted. It does nothing once there is a reply, or a second time. */
  fail(error?: unknown): void;
  /** Sets the outcome, for what only the host knows: a loop that was stopped, an abort inside a tool, a guardrail's answer. */
  end(ending: { outcome: Outcome; output?: unknown }): void;
}
