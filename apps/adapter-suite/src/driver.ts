import type { Ace, Scope } from '@ace/core';
import type { z } from 'zod';

export type Protocol = 'openai-chat' | 'openai-responses' | 'anthropic';
export type Mode = 'generate' | 'stream';

/**
 * - `tool-errors`: tell ACE that a tool failed. Without it, the error's message still goes back as the tool's result.
 * - `thinking`: replay Claude's signed thinking in later requests. Only asked of the `anthropic` protocol.
 * - `wrap-twice`: apply the adapter to something that already has it.
 */
export type Ability = 'tool-errors' | 'thinking' | 'wrap-twice';

/** A small app on one framework and one protocol, written as a user would write it. */
export interface Driver {
  name: string;
  protocol: Protocol;
  /** The tests that need one of these are skipped, with the reason given here. */
  cannot?: Partial<Record<Ability, string>>;
  createAgent(setup: AgentSetup): Agent | Promise<Agent>;
}

export interface AgentSetup {
  /** Such as `http://127.0.0.1:4321`. Every path is under `/v1`, which some providers want appended. Turn retries off. */
  origin: string;
  modelId: string;
  /** `undefined` builds the same agent without the adapter, to compare with. */
  ace: Ace | undefined;
  wrapTwice: boolean;
  /** The system text. */
  instructions: string;
  /** May be empty. A tool that throws does not end the loop: the model is told. Allow at least five steps. */
  tools: Tool[];
  /**
   * The app's database: a restart builds a new agent on the same map. Keep conversations here, under any keys,
   * as lists of messages, a checkpointer or a memory store.
   */
  storage: Map<string, unknown>;
}

export interface Tool {
  name: string;
  description: string;
  schema: z.ZodObject<{ order: z.ZodNumber }>;
  execute(input: { order: number }): Promise<string>;
}

export interface Agent {
  /** One user turn, with its whole tool loop. It rejects when the model fails; after an abort it may do either. */
  send(turn: Turn): Promise<Reply>;
  /** All that the app has stored of a conversation. The suite searches its JSON. */
  stored(conversationId: string): Promise<unknown>;
}

export interface Turn {
  input: string;
  mode: Mode;
  /** Turns with one id are one conversation: the earlier ones are replayed, thinking and tool calls included. */
  conversationId: string;
  /** The tenant, to be given in the adapter's per-call way. Many turns with different scopes share one agent. */
  scope?: Scope | undefined;
  signal?: AbortSignal | undefined;
  /** In `stream` mode, call it for every chunk as soon as it is read. */
  onChunk?: ((chunk: Chunk) => void) | undefined;
}

export interface Chunk {
  /** The framework's own name for this kind of chunk. */
  type: string;
  /** Only for a piece of the answer's text. */
  text?: string | undefined;
}

export interface Reply {
  /** The final answer. */
  text: string;
  /** The adapter's `runIdOf`, on the result or the stream. */
  runId(): Promise<string>;
}
