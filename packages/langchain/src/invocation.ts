import { guard } from '@ace/adapter-kit';
import { textOf } from '@ace/adapter-kit/codecs/langchain';
import { type BeginCallOptions, beginCall, type Call, type Outcome, type Transcript } from '@ace/core';
import { type BaseMessage, ToolMessage } from '@langchain/core/messages';
import { setMetadata } from './messages.ts';
import { entryOf, noteDeclined, replyOf, resultOf } from './transcript.ts';
import type { AceCallContext, Adapter, Config } from './types.ts';

interface Ending {
  /** Where it is left out, the last message decides. */
  outcome?: Outcome | undefined;
  messages?: BaseMessage[];
  structuredResponse?: unknown;
}

/**
 * The model calls of one invocation of an agent, a graph or a chain, which are one run. A reply's text is held back
 * until it returns as state, since the app may redact it on the way. Only `release` may throw.
 */
export class Invocation {
  readonly adapter: Adapter;
  readonly outer: Invocation | undefined;
  readonly options: Pick<BeginCallOptions, 'newId' | 'resumes' | 'signal'> & { runId?: string | undefined };
  latest: Call | undefined;
  resumedWith: unknown;
  /** Whether a call has begun here, or in something wrapped that this one holds. */
  isUsed = false;
  /** The calls that have not ended, each with the reply that is held back. */
  readonly #open = new Map<Call, BaseMessage | undefined>();
  /** Parallel branches begin one after the other, so that each knows the call before it. */
  #queue: Promise<unknown> = Promise.resolve();
  #failed: Call | undefined;
  #isOver = false;

  constructor(adapter: Adapter, outer: Invocation | undefined, options: Invocation['options']) {
    this.adapter = adapter;
    this.outer = outer;
    this.options = options;
  }

  /** `messages` are searched for the replies so far, and are the request unless there is a `transcript`. */
  begin(messages: BaseMessage[], config: Config, transcript?: () => Transcript): Promise<Call> {
    const beginning = this.#queue.then(async () => {
      guard(this.adapter.ace, () => {
        noteDeclined(messages, this.resumedWith);
        this.release(messages, 'paused');
      });
      const call = await beginCall(this.adapter.ace, {
        ...this.#callerOf({ context: config.context ?? {}, configurable: config.configurable ?? {} } as AceCallContext),
        transcript: transcript ?? (() => ({ entries: messages.flatMap(entryOf) })),
        previous: this.latest,
      });
      this.latest = call;
      // An abort ends the invocation at once, but does not stop a step that is on its way here.
      if (this.#isOver) call.end({ outcome: 'aborted' });
      else this.#open.set(call, undefined);
      return call;
    });
    this.#queue = beginning;
    return beginning;
  }

  receive(call: Call, reply: BaseMessage | undefined): void {
    if (!reply || this.#isOver) return;
    // A retry or a fallback behind `addPlaybook` answers a call that has failed.
    this.#failed = undefined;
    this.#open.set(call, reply);
    guard(this.adapter.ace, () => {
      putStamp(reply, call);
      if (!reply.id) reply._updateId(crypto.randomUUID());
      const withheld = replyOf(reply, undefined);
      // The recorder has to know that tools are running. One that records nothing only waits for the reply.
      if (withheld.calls?.length || !call.stamp) call.reply(withheld);
    });
  }

  fail(call: Call, error: unknown): void {
    const { aiMessage: reply = this.#open.get(call) } = Object(error);
    if (this.#isOver || !this.#open.delete(call)) return;
    this.#failed = call;
    if (isMisfit(error)) {
      const said = reply && guard(this.adapter.ace, () => replyOf(reply, this.adapter.mayRedact ? undefined : reply));
      call.reply(said ?? { text: '' });
      if (said?.finish !== 'cut-off') call.refuseOutput(error);
    }
    call.fail(error);
  }

  /** A parser may be another model's, so only the text that it quotes ties its error to a call. */
  failParser(error: unknown): void {
    for (const [call, reply] of this.#open) if (reply && reply.text === Object(error).llmOutput) this.fail(call, error);
  }

  end({ outcome, messages = [], structuredResponse }: Ending): void {
    this.#isOver = true;
    const call = this.latest;
    if (!call) return;
    guard(this.adapter.ace, () => {
      for (const [other, reply] of this.#open) if (!reply && other !== call) other.fail();
      const reply = this.#open.get(call);
      const last = messages.at(-1)?.type === 'human' ? undefined : messages.at(-1);
      const { calls = [], finish } = reply ? replyOf(reply, reply) : {};
      // An interrupt may come ahead of the middleware that redacts.
      this.release(outcome && this.adapter.mayRedact ? [] : messages, outcome && 'paused');
      const since = reply ? messages.slice(messages.findLastIndex(({ id }) => id === reply.id) + 1) : [];
      const results = since
        .filter(ToolMessage.isInstance)
        .filter((each) => calls.some(({ id }) => id === each.tool_call_id));
      if (results.length > 0) call.toolResults(results.map(resultOf));

      // Middleware may turn a provider's failure into an apology, which is no answer to learn from.
      if (call === this.#failed && (outcome ?? 'failed') === 'failed') return;
      if (outcome) call.end({ outcome });
      else if (!reply || structuredResponse || (last ? last.id !== reply.id : calls.length > 0)) {
        // The answer is a tool's, a guardrail's, or structured output that came as a tool call.
        const output = structuredResponse ?? (last ? textOf(last) : calls[0]?.input);
        call.end({ outcome: finish === 'cut-off' ? finish : 'completed', output });
      }
    });
  }

  /** Hands over the replies that were held back, the latest first, so that it alone sets the outcome. */
  release(state: BaseMessage[], finish: 'paused' | undefined): void {
    for (const [call, reply] of [...this.#open].reverse()) {
      if (!reply) continue;
      this.#open.delete(call);
      const shown = state.findLast(({ id }) => id === reply.id) ?? (this.adapter.mayRedact ? undefined : reply);
      // A hook that redacts makes a new message, which may lack the metadata.
      if (shown && shown !== reply) putStamp(shown, call);
      call.reply({ ...replyOf(reply, shown), ...(finish && { finish }) });
    }
  }

  #callerOf(context: AceCallContext): Omit<BeginCallOptions<AceCallContext>, 'transcript'> {
    const { runId, ...hints } = this.options;
    const { ace: given = {}, thread_id: thread } = context.configurable;
    let { identity } = this.adapter;
    let parent: Call | undefined;
    this.isUsed = true;
    for (let outer = this.outer; outer; outer = outer.outer) {
      outer.isUsed = true;
      if (outer.latest?.scope) parent ??= outer.latest;
      // A graph that only routes has no call to inherit the tenant from.
      const { scope, userId } = outer.adapter.identity;
      if (!parent) identity = { ...identity, scope: identity.scope ?? scope, userId: identity.userId ?? userId };
    }
    // A sub-agent inherits the thread, but its task is not the user's next message.
    const defaults = { conversationId: this.outer ? undefined : thread?.toString() };
    return { ...hints, identity, context, options: isMalformed(given) ? given : { ...given, runId }, defaults, parent };
  }
}

function putStamp(message: BaseMessage, { stamp }: Call): void {
  if (stamp) setMetadata(message, { ace_run_id: stamp.runId, ace_step: stamp.step });
}

/** Such options stay as they are, to be reported. */
export const isMalformed = (options: unknown): boolean => typeof options !== 'object' || Array.isArray(options);

/** The errors of an agent's `responseFormat`, of an output parser, and of the parser in OpenAI's client. */
function isMisfit(error: unknown): boolean {
  const { toolName, errors, llmOutput, message } = Object(error);
  return Boolean((toolName && errors) || llmOutput || /invalid structured output/.test(message));
}
