import type { Outcome, Run, Step } from '@ace/core';
import { thinkingAliasesIn } from '@ace/core/adapter';
import type { MessageList } from '@mastra/core/agent';
import type { OutputResult } from '@mastra/core/processors';
import { repliesIn } from './conversation.ts';
import { stamp } from './stamp.ts';
import type { Started } from './start-run.ts';
import { outcomeOf, type Reply, splitReplies, stepsOf } from './trajectory.ts';

/** Follows one call of an agent. The model's text is written only at the end, when the app's processors have had it. */
export class Recorder {
  readonly #started: Started;
  /** Absent while the run waits for its tools. */
  #open: Promise<Run> | undefined;
  /** So that a slow store cannot put `waiting` after the last outcome. */
  #ended: Promise<unknown> = Promise.resolve();
  /** Observational memory may drop replies from the message list in the middle of a loop. */
  readonly #replies = new Map<string, Reply>();
  readonly #aliases = new Set<string>();

  constructor(started: Started) {
    this.#started = started;
    this.#open = Promise.resolve(started.run);
  }

  alias(name: string): void {
    if (this.#aliases.has(name)) return;
    this.#aliases.add(name);
    this.#started.run.alias(name);
  }

  resume(): Promise<Run> {
    this.#open ??= this.#ended.then(this.#started.resume);
    return this.#open;
  }

  /** Notes the tool calls so far, and puts the run id on this call's messages, and so into any snapshot. */
  see(messageList: MessageList): void {
    for (const message of messageList.get.response.db()) {
      if (message.role !== 'assistant') continue;
      stamp(message, this.#started.run.id);
      for (const alias of thinkingAliasesIn(message.content.parts)) this.alias(alias);
    }
    for (const reply of this.#repliesIn(messageList)) {
      if (reply.calls.length > 0) this.#replies.set(reply.id, { ...reply, text: '' });
    }
  }

  /** No hook is told when a tool suspends the call, so the run waits whenever tools are about to run. */
  wait(): Promise<void> {
    // Each step is written when it is new and when it has its results, not on every turn of a long loop.
    return this.#end(
      [...this.#replies.values()].slice(-2).flatMap((reply) => stepsOf(reply)),
      'waiting',
    );
  }

  finish(messageList: MessageList, { finishReason, steps }: OutputResult): Promise<void> {
    this.see(messageList);
    // Not the result's `text`, which the app's processors do not redact.
    const replies = this.#repliesIn(messageList);
    for (const reply of replies) this.#replies.set(reply.id, reply);
    const last = replies.at(-1);
    const recorded = [...this.#replies.values()].flatMap((reply) => stepsOf(reply, steps));
    return this.#end(recorded, outcomeOf(finishReason, last), last?.text);
  }

  #repliesIn(messageList: MessageList): Reply[] {
    const isOwn = ({ id, text }: Reply): boolean =>
      !this.#started.earlier.some((reply) => reply.id === id && reply.text === text);
    return splitReplies(repliesIn(messageList)).filter(isOwn);
  }

  #end(steps: Step[], outcome: Outcome, output?: string): Promise<void> {
    const ended = this.resume().then((run) => {
      for (const step of steps) run.record(step);
      void run.end({ outcome, output: output || undefined });
    });
    this.#open = undefined;
    this.#ended = ended.catch(() => undefined);
    return ended;
  }
}
