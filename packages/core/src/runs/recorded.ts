import type { Scope } from '../playbook/types.ts';
import type { Feedback, Message, Step, ToolDefinition } from './types.ts';

/** A run that happened elsewhere. */
export interface RecordedRun {
  /** A run whose id the scope already has is not stored, paid for or counted again. */
  id?: string | undefined;
  input: string;
  output: unknown;
  history?: Message[] | undefined;
  instructions?: string | undefined;
  tools?: ToolDefinition[] | undefined;
  steps?: Step[] | undefined;
  /** May be left out where a step holds a tool error, or a `metric` or `judge` is set. */
  feedback?: Feedback | Feedback[] | undefined;
  scope?: Scope | undefined;
  userId?: string | undefined;
  conversationId?: string | undefined;
  /** The user's last message, which was not answered. */
  followUp?: string | undefined;
  /** When it happened, in ISO 8601. Once a user or a scope is forgotten, only a run that is dated later is taken. */
  createdAt?: string | undefined;
}
