import type { Run } from '@ace/core';
import { AIMessage, type BaseMessage, ToolMessage } from '@langchain/core/messages';
import { stamp, stampOf, textOf, thinkingAliases, turnStart, usageOf } from './messages.ts';

/**
 * Turns messages into a run's steps. Tool callbacks would miss bad arguments and unknown tools, and would see text
 * that the app's middleware goes on to redact. For that reason too, a reply is recorded when it comes back as state.
 */
export class Trajectory {
  readonly #run: Run;
  readonly #replies = new Map<string, AIMessage>();
  readonly #recorded = new Set<string>();

  constructor(run: Run) {
    this.#run = run;
  }

  addReply(reply: AIMessage): void {
    stamp(reply, this.#run.id);
    for (const alias of thinkingAliases(reply)) this.#run.alias(alias);
    if (!reply.id) reply._updateId(crypto.randomUUID());
    this.#replies.set(`model:${reply.id}`, reply);
  }

  /** Records what is new among `messages`, then the replies that are not among them. */
  observe(messages: BaseMessage[]): void {
    const start = turnStart(messages);
    const isOurs = (message: BaseMessage): boolean => stampOf(message) === this.#run.id;
    // What comes before the latest reply of a resumed run was recorded then.
    const resumedAt = this.#replies.size === 0 ? messages.findLastIndex(isOurs) : -1;
    let caller: { id: string; message: AIMessage } | undefined;

    for (const [index, message] of messages.entries()) {
      if (AIMessage.isInstance(message)) {
        const id = `model:${message.id ?? index}`;
        const belongs = isOurs(message) || this.#replies.has(id) || (index > start && !stampOf(message));
        caller = belongs ? { id, message } : undefined;
        if (belongs && this.#isNew(id) && index >= resumedAt) this.#recordReply(id, message);
      } else if (caller && ToolMessage.isInstance(message)) {
        const id = `${caller.id}:${message.tool_call_id}`;
        if (this.#isNew(id) && index >= resumedAt) this.#recordResult(id, message, caller.message);
      }
    }
    for (const [id, reply] of this.#replies) if (this.#isNew(id)) this.#recordReply(id, reply);
  }

  #isNew(id: string): boolean {
    return this.#recorded.size < this.#recorded.add(id).size;
  }

  #recordReply(id: string, message: AIMessage): void {
    const calls = [...(message.tool_calls ?? []), ...(message.invalid_tool_calls ?? [])];
    this.#run.record({
      type: 'model',
      id,
      text: textOf(message) || undefined,
      toolCalls: calls.length > 0 ? calls.map(({ name = '', args }) => ({ name, input: args })) : undefined,
      usage: usageOf(this.#replies.get(id) ?? message),
    });
  }

  #recordResult(id: string, message: ToolMessage, caller: AIMessage): void {
    const call = caller.tool_calls?.find((each) => each.id === message.tool_call_id);
    const text = textOf(message);
    const result = message.status === 'error' ? { error: withoutBoilerplate(text) } : { output: text };
    this.#run.record({ type: 'tool', id, name: call?.name ?? message.name ?? 'unknown', input: call?.args, ...result });
  }
}

/** LangChain adds a stack trace and a plea to a tool's error, and a small model would make a lesson of them. */
const withoutBoilerplate = (error: string): string =>
  error.replace(/\n {4}at .*/g, '').replace(/\n? ?Please fix (your mistakes|the error and try again)\.$/, '');
