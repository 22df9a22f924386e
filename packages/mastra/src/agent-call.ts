import { heldOf, instructionsOf } from '@ace/adapter-kit';
import { type Ace, beginCall, type RunIdentity, type Transcript, type TranscriptEntry } from '@ace/core';
import type { MessageList } from '@mastra/core/agent';
import type { ProcessInputStepArgs, ProcessLLMRequestArgs } from '@mastra/core/processors';
import { type Parent, parentOf } from './delegation.ts';
import { type AceCallContext, type Caller, contextOf, hasBorrowedMemory, isReadOnly } from './identity.ts';
import { type Prompt, promptWithout, type Request, textWithout, withBlock } from './inject-block.ts';
import { ModelCall } from './model-call.ts';
import { recentScope, rememberScope, traceAlias } from './recent-scopes.ts';
import { withError } from './replies.ts';
import { conversationOf, systemTextsOf, toolsOf, waitingRunIn } from './transcript.ts';
import { mayRedact, withholding } from './withholding.ts';

type Beginning = Caller & Pick<ProcessLLMRequestArgs, 'abortSignal' | 'tracingContext'> & { messageList: MessageList };

export type Settings = Pick<ProcessInputStepArgs, 'tools' | 'activeTools' | 'providerOptions' | 'structuredOutput'> &
  Partial<Pick<ProcessInputStepArgs, 'messageList'>>;

/** What a parent forwards is recorded without its block, and without what its memory knows. */
function withoutParent(entries: TranscriptEntry[], { call, unrecorded }: Parent): TranscriptEntry[] {
  return entries.flatMap((entry): TranscriptEntry[] => {
    if (entry.role !== 'system' && entry.role !== 'user') return [entry];
    const parts = entry.parts
      .map((part) => (typeof part === 'string' ? textWithout(part, call.block) : part))
      .filter((part) => part !== '' && !(entry.role === 'system' && unrecorded.includes(part as string)));
    return [{ ...entry, parts }];
  });
}

/** One `generate` or `stream` of an agent, whose requests to the model are the steps of one run. */
export class AgentCall {
  readonly #ace: Ace;
  readonly #identity: RunIdentity<AceCallContext>;
  readonly #failedIds = new Set<string>();
  /** Of the next request. Only an earlier hook is shown them. */
  settings: Settings = {};
  /** An output processor may redact the tool calls. Unknown until the first request. */
  mayRedact: boolean | undefined;
  current: ModelCall | undefined;
  sent: (Parent & { request: Request }) | undefined;

  constructor(ace: Ace, identity: RunIdentity<AceCallContext>) {
    this.#ace = ace;
    this.#identity = identity;
  }

  /** Gives the prompt to send. */
  async request(args: ProcessLLMRequestArgs & Beginning): Promise<Prompt> {
    const { prompt, model, apiProviderId = model.provider, messageList } = args;
    const { tools, providerOptions } = this.settings;
    const request = { prompt, model: { provider: apiProviderId, modelId: model.modelId }, tools, providerOptions };
    const parent = parentOf(args);
    this.mayRedact ??= mayRedact(await args.agent?.listConfiguredOutputProcessors(args.requestContext));
    const { call } = await this.begin(args, args.stepNumber > 0, request);

    const recorded = systemTextsOf(messageList);
    const unrecorded = prompt.flatMap(({ role, content }) =>
      role === 'system' && !recorded.includes(content) ? content : [],
    );
    this.sent = { call, request, unrecorded: [...unrecorded, ...(parent?.unrecorded ?? [])] };
    if (call.block === '') return prompt;
    return withBlock({ ...request, prompt: parent ? promptWithout(prompt, parent.call) : prompt }, call);
  }

  /** Without a request, the call only brings the results of a resumed run's tools. */
  async begin(args: Beginning, hasSteps: boolean, request?: Request): Promise<ModelCall> {
    const previous = this.current?.call;
    this.current?.giveWay();
    const parent = parentOf(args);
    const context = previous?.scope ? undefined : contextOf(args);
    // Steps before the first request come from Mastra's snapshot, so their stamp is no client's.
    const resumes = hasSteps && !previous ? waitingRunIn(args.messageList) : undefined;
    const kept = recentScope(resumes);
    const call = await beginCall(this.#ace, {
      transcript: () => this.#transcriptOf(args.messageList, request, parent),
      // Mastra resumes a sub-agent without a word of its parent, whose scope it may have.
      identity: { ...this.#identity, scope: this.#identity.scope ?? (kept?.length ? kept : undefined) },
      context: context as AceCallContext,
      defaults: { userId: context?.resourceId, conversationId: context?.threadId },
      // It still has to be begun, or ACE on the sub-agent's model would take it for the app's own.
      options: { enabled: !hasBorrowedMemory(args) },
      isReadOnly: previous?.scope ? previous.runId === undefined : isReadOnly(args),
      signal: args.abortSignal,
      previous,
      resumes,
      parent: parent?.call,
    });
    rememberScope(call);
    const span = args.tracingContext?.currentSpan;
    if (span?.isValid && !parent && !previous) {
      call.alias(traceAlias(span.traceId));
      rememberScope(call, traceAlias(span.traceId));
    }
    this.current = new ModelCall(call, this.settings.structuredOutput, this.#failedIds);
    return this.current;
  }

  #transcriptOf(messageList: MessageList, request: Request | undefined, parent: Parent | undefined): Transcript {
    const system = [(request && instructionsOf(request)) ?? [], systemTextsOf(messageList)].flat();
    const entries: TranscriptEntry[] = [
      ...system.map((text) => ({ role: 'system' as const, parts: [text] })),
      ...conversationOf(messageList, request?.prompt ?? []).map((entry) =>
        entry.role === 'tool' ? withError(entry, this.#failedIds) : entry,
      ),
    ];
    const shown = this.mayRedact ? withholding(entries) : entries;
    return {
      entries: parent ? withoutParent(shown, parent) : shown,
      tools: toolsOf(this.settings),
      held: request && heldOf(request),
    };
  }
}
