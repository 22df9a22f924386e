import { guard } from '@ace/adapter-kit';
import type { Call, Outcome } from '@ace/core';
import { sha256Of } from '@ace/core/adapter';
import { BaseCallbackHandler } from '@langchain/core/callbacks/base';
import type { Serialized } from '@langchain/core/load/serializable';
import { BaseMessage } from '@langchain/core/messages';
import type { LLMResult } from '@langchain/core/outputs';
import * as langgraph from '@langchain/langgraph';
import {
  type GraphInterruptEvent,
  type GraphResumeEvent,
  isCommand,
  isGraphBubbleUp,
  isGraphInterrupt,
  isParentCommand,
} from '@langchain/langgraph';
import type { Invocation } from './invocation.ts';
import { replyIn } from './messages.ts';
import { toolOf } from './transcript.ts';
import type { Config } from './types.ts';

/** LangChain keeps keys with this prefix out of traces and checkpoints. */
export const handlerKey = '__ace_handler';

// Early versions of LangGraph 1 tell no callback of an interrupt or a resume. There the thread stands for the checkpoint.
const tellsOfInterrupts = 'GraphCallbackHandler' in langgraph;
const Base: typeof langgraph.GraphCallbackHandler = Object(langgraph).GraphCallbackHandler ?? BaseCallbackHandler;

/** It may come from another copy of this package. */
export function handlerIn(config: Config | undefined): InvocationHandler | undefined {
  const handler = config?.configurable?.[handlerKey] as InvocationHandler | undefined;
  return typeof handler?.watch === 'function' ? handler : undefined;
}

/** Follows one invocation of something wrapped. Only callbacks tell of every way in which it can end. */
export class InvocationHandler extends Base {
  override name = 'ace';
  override awaitHandlers = true;
  readonly invocation: Invocation;
  /** The requests of `addPlaybook`, by the metadata of their last message. Each is told the class of its model. */
  readonly expected = new WeakMap<object, (modelName: unknown) => Call>();
  /** Inside another graph our top run has a parent, so it is known by coming first. */
  topRunId: string | undefined;
  readonly #config: Config;
  readonly #signals = new Set<AbortSignal>();
  readonly #modelRuns = new Map<string, Call>();
  #interruptedAt: string | undefined;
  #isOver = false;

  constructor(invocation: Invocation, config: Config) {
    super();
    this.invocation = invocation;
    this.#config = config;
  }

  get runId(): string | undefined {
    const { latest, options } = this.invocation;
    return latest ? latest.runId : this.#isOver || this.#isOff ? undefined : options.newId;
  }

  get #isOff(): boolean {
    return Object(this.#config.configurable?.ace).enabled === false;
  }

  get #threadAlias(): string | undefined {
    const { thread_id: thread, checkpoint_ns: namespace = '' } = this.#config.configurable ?? {};
    return tellsOfInterrupts || thread === undefined ? undefined : `thread:${sha256Of([thread, namespace])}`;
  }

  noteInput(input: unknown): void {
    if (isCommand(input)) this.invocation.resumedWith = input.resume;
    const isResume = input === null || this.invocation.resumedWith !== undefined;
    if (isResume && this.#config.configurable?.checkpoint_id === undefined)
      this.invocation.options.resumes ??= this.#threadAlias;
  }

  /** A chain's stream ends without a callback when it is aborted, and a graph's hides the reason. */
  watch(signal: AbortSignal | undefined): void {
    if (!signal || signal.aborted || this.#isOver) return;
    this.#signals.add(signal);
    signal.addEventListener('abort', this.abort);
  }

  readonly abort = (): void => {
    if (this.#close()) this.invocation.end({ outcome: 'aborted' });
  };

  override handleChatModelStart(
    ...[model, prompts, runId, _parent, extra]: [Serialized, BaseMessage[][], string, string?, Record<string, unknown>?]
  ): void {
    for (const { response_metadata: tag } of prompts.flat()) {
      const call = this.expected.get(tag)?.(model.id.at(-1));
      if (!call) continue;
      this.#modelRuns.set(runId, call);
      guard(this.invocation.adapter.ace, () => call.setTools(Object(extra?.options).tools?.map(toolOf) ?? []));
    }
  }

  override handleLLMEnd(result: LLMResult, runId: string): void {
    const [call, reply] = [this.#modelRuns.get(runId), replyIn(result)];
    if (call) this.invocation.receive(call, reply);
  }

  override handleLLMError(error: unknown, runId: string): void {
    const call = this.#modelRuns.get(runId);
    if (call) this.invocation.fail(call, error);
  }

  override handleChainStart(_chain: unknown, _inputs: unknown, runId: string): void {
    this.topRunId ??= runId;
  }

  override handleResume({ runId, checkpointId }: GraphResumeEvent): void {
    // Each replay from a chosen checkpoint, as for a "regenerate" button, is a run of its own.
    const isReplay = this.#config.configurable?.checkpoint_id !== undefined;
    if (runId === this.topRunId && !isReplay) this.invocation.options.resumes = checkpointId;
  }

  override handleInterrupt({ runId, checkpointId }: GraphInterruptEvent): void {
    if (runId === this.topRunId) this.#interruptedAt = checkpointId;
  }

  override async handleChainEnd(output: Record<string, unknown>, runId: string): Promise<void> {
    if (runId === this.topRunId) await this.#end(this.#interruptedAt ? 'waiting' : undefined, output);
  }

  override async handleChainError(error: unknown, runId: string): Promise<void> {
    this.invocation.failParser(error);
    if (isGraphInterrupt(error)) this.#interruptedAt ??= this.#threadAlias;
    if (runId === this.topRunId) await this.#end(outcomeOf(error), {});
  }

  async #end(outcome: Outcome | undefined, output: Record<string, unknown>): Promise<void> {
    if (!this.#close()) return;
    const { invocation } = this;
    const state = BaseMessage.isInstance(output) ? [output] : output?.messages;
    const messages = Array.isArray(state) ? state.filter((each) => BaseMessage.isInstance(each)) : [];
    // A guardrail may answer, and a resumed invocation may finish, without the model.
    const isRun = invocation.options.resumes || (invocation.adapter.isAgent && messages.length > 0);
    if (isRun && !invocation.latest) await invocation.begin(messages, this.#config);
    if (this.#interruptedAt) invocation.latest?.alias(this.#interruptedAt);
    invocation.end({ outcome, messages, structuredResponse: output?.structuredResponse });
    if (!outcome && !this.#isOff) invocation.adapter.onCompleted?.(invocation.isUsed);
  }

  #close(): boolean {
    if (this.#isOver) return false;
    this.#isOver = true;
    for (const signal of this.#signals) signal.removeEventListener('abort', this.abort);
    return true;
  }
}

/** A nested graph throws to hand an interrupt or a command to its parent. */
function outcomeOf(error: unknown): Outcome {
  if (isParentCommand(error)) return 'completed';
  if (isGraphBubbleUp(error)) return 'waiting';
  const { name } = Object(error);
  if (name === 'GraphRecursionError') return 'cut-off';
  return name === 'AbortError' || name === 'ModelAbortError' ? 'aborted' : 'failed';
}
