import type { Outcome } from '@ace/core';
import { BaseMessage } from '@langchain/core/messages';
import type { LLMResult } from '@langchain/core/outputs';
import {
  GraphCallbackHandler,
  type GraphInterruptEvent,
  type GraphResumeEvent,
  isGraphBubbleUp,
  isParentCommand,
} from '@langchain/langgraph';
import type { AceCallContext } from './identity.ts';
import { copyOf, replyIn } from './messages.ts';
import { type Adapter, Recorder } from './recorder.ts';

/** LangChain keeps keys with this prefix out of traces and checkpoints. */
export const callKey = '__ace_call';

export interface Wrapper extends Adapter {
  isAgent: boolean;
  /** Told whether the call that has just completed reached a model through ACE. */
  onCompleted?(hasRun: boolean): void;
}

export function callIn(config: { configurable?: Record<string, unknown> | undefined } | undefined): Call | undefined {
  const call = config?.configurable?.[callKey];
  return call instanceof Call ? call : undefined;
}

/** One call of a wrapped agent, graph or chain. Only callbacks tell of every way in which it can end. */
export class Call extends GraphCallbackHandler {
  override name = 'ace';
  override awaitHandlers = true;
  readonly #wrapper: Wrapper;
  readonly #context: AceCallContext;
  readonly #id: string;
  readonly #recorder: Recorder;
  readonly #signals = new Set<AbortSignal>();
  readonly #tags = new WeakSet<object>();
  readonly #modelRuns = new Set<string>();
  #topRunId: string | undefined;
  #interruptedAt: string | undefined;
  #isOver = false;

  constructor(wrapper: Wrapper, context: AceCallContext, id?: string) {
    super();
    this.#wrapper = wrapper;
    this.#context = context;
    this.#id = id ?? crypto.randomUUID();
    this.#recorder = new Recorder(wrapper, callIn(context)?.recorder, { id, newId: this.#id });
  }

  get wrapper(): Wrapper {
    return this.#wrapper;
  }

  get recorder(): Recorder {
    return this.#recorder;
  }

  get hasStarted(): boolean {
    return this.#topRunId !== undefined;
  }

  get runId(): string | undefined {
    const isComing = !this.#isOver && this.#context.configurable.ace?.enabled !== false;
    return this.#recorder.run?.id ?? (isComing ? this.#id : undefined);
  }

  /** A chain's stream ends without a callback when it is aborted, and a graph's hides the reason. */
  watch(signal: AbortSignal | undefined): void {
    if (!signal || signal.aborted || this.#isOver) return;
    this.#signals.add(signal);
    signal.addEventListener('abort', this.abort);
  }

  readonly abort = (): void => {
    if (this.#close()) this.#recorder.end({ outcome: 'aborted' });
  };

  /** Marks a request, so that its reply can be told from those of the other models that run inside this call. */
  expectReplyTo(messages: BaseMessage[]): BaseMessage[] {
    const last = messages.at(-1);
    if (!last) return messages;
    const tag = { ...last.response_metadata };
    this.#tags.add(tag);
    return messages.with(-1, copyOf(last, { response_metadata: tag }));
  }

  override handleChatModelStart(_model: unknown, prompts: BaseMessage[][], runId: string): void {
    if (prompts.flat().some((message) => this.#tags.has(message.response_metadata))) this.#modelRuns.add(runId);
  }

  override handleLLMEnd(result: LLMResult, runId: string): void {
    const reply = replyIn(result);
    if (this.#modelRuns.delete(runId)) this.#recorder.onReply(reply);
  }

  override handleLLMError(_error: unknown, runId: string): void {
    if (this.#modelRuns.delete(runId)) this.#recorder.onModelError();
  }

  /** Inside another graph our top run has a parent, so it is known by coming first. */
  override handleChainStart(_chain: unknown, _inputs: unknown, runId: string): void {
    this.#topRunId ??= runId;
  }

  override handleResume({ runId, checkpointId }: GraphResumeEvent): void {
    // Each replay from a chosen checkpoint, as for a "regenerate" button, is a run of its own.
    const isReplay = this.#context.configurable.checkpoint_id !== undefined;
    if (runId === this.#topRunId && !isReplay) this.#recorder.resumedFrom = checkpointId;
  }

  override handleInterrupt({ runId, checkpointId }: GraphInterruptEvent): void {
    if (runId === this.#topRunId) this.#interruptedAt = checkpointId;
  }

  override async handleChainEnd(output: Record<string, unknown>, runId: string): Promise<void> {
    if (runId === this.#topRunId) await this.#end(this.#interruptedAt ? 'waiting' : undefined, output);
  }

  override async handleChainError(error: unknown, runId: string): Promise<void> {
    if (runId === this.#topRunId) await this.#end(outcomeOf(error), {});
  }

  async #end(outcome: Outcome | undefined, output: Record<string, unknown>): Promise<void> {
    if (!this.#close()) return;
    const recorder = this.#recorder;
    const state = BaseMessage.isInstance(output) ? [output] : output?.messages;
    const messages = Array.isArray(state) ? state.filter((each) => BaseMessage.isInstance(each)) : [];
    // A guardrail may answer, and a resumed call may finish, without the model.
    if (recorder.resumedFrom || (this.#wrapper.isAgent && messages.length > 0)) {
      await recorder.start(messages, this.#context);
    }
    if (this.#interruptedAt) recorder.run?.alias(this.#interruptedAt);
    recorder.end({ outcome, messages, structuredResponse: output?.structuredResponse });
    if (!outcome && this.#context.configurable.ace?.enabled !== false) this.#wrapper.onCompleted?.(recorder.isUsed);
  }

  #close(): boolean {
    if (this.#isOver) return false;
    this.#isOver = true;
    for (const signal of this.#signals) signal.removeEventListener('abort', this.abort);
    return true;
  }
}

/** A nested graph throws to hand an interrupt or a command to its parent. */
export function outcomeOf(error: unknown): Outcome {
  if (isParentCommand(error)) return 'completed';
  if (isGraphBubbleUp(error)) return 'waiting';
  const { name } = Object(error);
  if (name === 'GraphRecursionError') return 'cut-off';
  return name === 'AbortError' || name === 'ModelAbortError' ? 'aborted' : 'failed';
}
