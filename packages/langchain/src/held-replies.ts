import { guard } from '@ace/adapter-kit';
import type { BaseMessage } from '@langchain/core/messages';
import { Invocation } from './invocation.ts';
import { handlerIn } from './invocation-handler.ts';
import { stampOf } from './messages.ts';
import type { Adapter, Config } from './types.ts';

/** An agent that fails or is interrupted never comes back for its reply. */
const maxHeld = 1000;

/** A provider's ids may repeat, so the id of the message before goes with them. */
const keyOf = (before: BaseMessage | undefined, reply: BaseMessage): string => `${before?.id} ${reply.id}`;

/** Without `withAce`, each model call is an invocation. Its reply waits here until the app's hooks have had it. */
export class HeldReplies {
  readonly #adapter: Adapter;
  readonly #held = new Map<string, Invocation>();

  constructor(adapter: Adapter) {
    this.#adapter = adapter;
  }

  hold(invocation: Invocation, state: BaseMessage[], reply: BaseMessage): void {
    this.#held.set(keyOf(state.at(-1), reply), invocation);
    if (this.#held.size > maxHeld) this.#held.delete(this.#held.keys().next().value as string);
    // If a hook throws, nothing else would store the run and let `waitUntil` go.
    invocation.latest?.stream(() => undefined);
    invocation.latest?.stall();
  }

  /** The agent asks the model again. */
  release(state: BaseMessage[]): void {
    guard(this.#adapter.ace, () => this.#take(state)?.release(state, 'paused'));
  }

  async end(state: { messages: BaseMessage[] }, config: Config): Promise<void> {
    const { messages } = state;
    let invocation = this.#take(messages);
    if (!invocation) {
      // Another process had the reply, before an interrupt.
      const since = messages.slice(messages.findLastIndex(({ type }) => type === 'human') + 1);
      const resumes = since.map(stampOf).findLast(Boolean)?.runId;
      if (resumes === undefined) return;
      invocation = new Invocation(this.#adapter, handlerIn(config)?.invocation, { resumes });
      await invocation.begin(messages, config);
    }
    invocation.end(state);
  }

  #take(state: BaseMessage[]): Invocation | undefined {
    const key =
      state.map((message, at) => keyOf(state[at - 1], message)).findLast((each) => this.#held.has(each)) ?? '';
    const invocation = this.#held.get(key);
    this.#held.delete(key);
    return invocation;
  }
}
