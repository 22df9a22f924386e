import type { Ace, Outcome, Run, StartRunOptions } from '@ace/core';
import { AIMessage, type BaseMessage } from '@langchain/core/messages';
import { type AceCallContext, type Identity, identityOf } from './identity.ts';
import { injectBlock, type MarkBlock } from './inject-block.ts';
import { conversationOf, finishReasonOf, stampOf, textOf, thinkingAliases, turnStart } from './messages.ts';
import { Trajectory } from './trajectory.ts';

export interface Adapter {
  ace: Ace;
  identity: Identity;
}

interface Ending {
  /** Where it is left out, the last message decides. */
  outcome?: Outcome | undefined;
  messages?: BaseMessage[];
  structuredResponse?: unknown;
}

/** One run, which starts with the first request to the model. No method throws or rejects. */
export class Recorder {
  /** The checkpoint that LangGraph resumes from. It is an alias of the run that was interrupted there. */
  resumedFrom: string | undefined;
  run: Run | undefined;
  /** Whether a run has started here, or in something wrapped that this call holds. */
  isUsed = false;
  readonly #adapter: Adapter;
  readonly #ids: Pick<StartRunOptions, 'id' | 'newId'>;
  readonly #parent: Recorder | undefined;
  #starting: Promise<void> | undefined;
  #trajectory: Trajectory | undefined;
  #reply: AIMessage | undefined;
  #hasFailed = false;
  #isOver = false;

  /** The app may already hold the id. It becomes an alias if an earlier run is resumed. */
  constructor(adapter: Adapter, parent: Recorder | undefined, ids: Pick<StartRunOptions, 'id' | 'newId'> = {}) {
    this.#adapter = adapter;
    this.#parent = parent;
    this.#ids = ids;
  }

  async start(messages: BaseMessage[], context: AceCallContext): Promise<void> {
    if (context.configurable.ace?.enabled === false) return;
    this.#starting ??= this.#start(messages, context).catch((error) => this.#adapter.ace.reportError(error));
    await this.#starting;
  }

  /** Gives the messages for the model: the very same list if there is nothing to add. */
  async prepare(messages: BaseMessage[], context: AceCallContext, mark?: MarkBlock): Promise<BaseMessage[]> {
    await this.start(messages, context);
    this.#guard(() => this.#trajectory?.observe(messages));
    return this.#guard(() => this.run && injectBlock(messages, this.run, mark)) ?? messages;
  }

  onReply(reply: unknown): void {
    this.#hasFailed = false;
    if (!AIMessage.isInstance(reply)) return;
    this.#reply = reply;
    this.#guard(() => this.#trajectory?.addReply(reply));
  }

  /** Middleware may turn a provider's failure into an apology, which is no answer to learn from. */
  onModelError(): void {
    this.#hasFailed = true;
  }

  end({ outcome, messages = [], structuredResponse }: Ending): void {
    this.#isOver = true;
    this.#guard(() => {
      this.#trajectory?.observe(messages);
      const last = messages.slice(turnStart(messages) + 1).at(-1);
      const answer = last ?? this.#reply;
      const isWaiting = AIMessage.isInstance(last) && Boolean(last.tool_calls?.length);
      const isCutOff = this.#reply && finishReasonOf(this.#reply) !== 'stop';
      const ending =
        outcome ?? (this.#hasFailed ? 'failed' : isWaiting ? 'waiting' : isCutOff ? 'cut-off' : 'completed');
      // A chain's structured output may have come as a tool call.
      const call = !last && ending === 'completed' ? this.#reply?.tool_calls?.[0]?.args : undefined;
      void this.run?.end({ outcome: ending, output: structuredResponse ?? ((answer && textOf(answer)) || call) });
    });
  }

  async #start(messages: BaseMessage[], context: AceCallContext): Promise<void> {
    const start = turnStart(messages);
    const isSubAgent = this.#parent !== undefined;
    const { id, newId } = this.#ids;
    this.#markUsed();
    const run = await this.#adapter.ace.startRun({
      ...conversationOf(messages),
      ...identityOf({ ...this.#adapter.identity, scope: this.#scope() }, context, isSubAgent),
      context,
      id: this.#runToResume(messages.slice(start + 1)) ?? this.resumedFrom ?? id,
      newId,
      previousRunId: isSubAgent ? undefined : stampOf(messages.slice(0, Math.max(start, 0)).findLast(stampOf)),
      pinTo: messages.flatMap(thinkingAliases).at(-1),
    });
    const heldId = id ?? newId;
    if (heldId !== undefined && heldId !== run.id) run.alias(heldId);
    this.run = run;
    this.#trajectory = new Trajectory(run);
    // An abort ends the call at once, but stops neither this nor a step that is on its way here.
    if (this.#isOver) void run.end({ outcome: 'aborted' });
  }

  /** Without its parent's scope, a sub-agent would teach every tenant from one tenant's conversation. */
  #scope(): Identity['scope'] {
    const { ace, identity } = this.#adapter;
    const parent = this.#parent;
    return identity.scope === undefined && parent && parent.#adapter.ace === ace ? parent.#scope() : identity.scope;
  }

  #markUsed(): void {
    this.isUsed = true;
    if (this.#parent) this.#parent.#markUsed();
  }

  /** A turn may also hold the reply of another agent, which has finished or is waiting for this one. */
  #runToResume(turn: BaseMessage[]): string | undefined {
    const latest = turn.findLast(stampOf) as AIMessage | undefined;
    const runId = stampOf(latest);
    return (latest?.tool_calls?.length || this.resumedFrom) && !this.#isAncestor(runId) ? runId : undefined;
  }

  #isAncestor(runId: string | undefined): boolean {
    const parent = this.#parent;
    return parent !== undefined && (parent.run?.id === runId || parent.#isAncestor(runId));
  }

  #guard<Value>(action: () => Value): Value | undefined {
    try {
      return action();
    } catch (error) {
      this.#adapter.ace.reportError(error);
      return undefined;
    }
  }
}
