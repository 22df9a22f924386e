import { guard, heldOf } from '@ace/adapter-kit';
import type { Ace, RunIdentity } from '@ace/core';
import { assertAce } from '@ace/core/adapter';
import type { Processor } from '@mastra/core/processors';
import { AgentCall } from './agent-call.ts';
import { withDelegation } from './delegation.ts';
import type { AceCallContext } from './identity.ts';
import { viewOfModel } from './inject-block.ts';
import { waitingRunIn } from './transcript.ts';
import { mayRedact } from './withholding.ts';

/** Fits both `inputProcessors` and `outputProcessors`. */
export type AceProcessor = Processor<'ace'> & Required<Pick<Processor, 'processLLMRequest' | 'processOutputResult'>>;

// Beside Mastra's per-call state and not in it, as that passes through workflows and traces. An agent's input and output
// lists may hold different processors, which share that state.
const agentCalls = new WeakMap<object, AgentCall>();

/** The processor for one call's output. Only a memory is shown the output processors that a call brings along. */
export function following(configured: { id: string }[] | undefined, processor: AceProcessor): AceProcessor {
  if (!mayRedact(configured)) return processor;
  return {
    ...processor,
    processOutputStep(args) {
      const agentCall = agentCalls.get(args.state);
      if (agentCall) agentCall.mayRedact = true;
      return processor.processOutputStep?.(args) ?? args.messageList;
    },
  };
}

/**
 * For an agent without memory. As an input processor it adds the playbook, and as an output processor it records the
 * run, so list it as both.
 *
 * @example
 * const processor = aceProcessor(ace);
 * new Agent({ id, name, model, instructions, inputProcessors: [processor], outputProcessors: [processor] });
 */
export function aceProcessor(ace: Ace, identity: RunIdentity<AceCallContext> = {}): AceProcessor {
  assertAce(ace);
  const report = (error: unknown): undefined => void ace.reportError(error);

  function agentCallOf(state: object): AgentCall {
    const agentCall = agentCalls.get(state) ?? new AgentCall(ace, identity);
    agentCalls.set(state, agentCall);
    return agentCall;
  }

  return {
    id: 'ace',
    name: 'ACE playbook',

    processInputStep: (args) =>
      guard(ace, () => {
        const { state, model, providerOptions } = args;
        const agentCall = agentCallOf(state);
        agentCall.settings = args;
        const tools = withDelegation(args, () => agentCall.sent);
        const needsView =
          /^(?:openai|azure)/.test(model.provider) ||
          /claude/.test(model.modelId) ||
          heldOf({ model, providerOptions });
        return { ...(tools && { tools }), ...(needsView && { model: viewOfModel(model, () => agentCall.sent) }) };
      }),

    // Unlike `processInput`, this hook runs after a resume, and what it adds is in no thread or snapshot.
    async processLLMRequest(args) {
      const agentCall = agentCallOf(args.state);
      // Earlier versions of Mastra show the list only to the hook before.
      const { messageList = agentCall.settings.messageList } = args;
      const prompt = messageList && (await agentCall.request({ ...args, messageList }).catch(report));
      return prompt && { prompt };
    },

    async processOutputStream({ state, part }) {
      guard(ace, () => agentCalls.get(state)?.current?.chunk(part));
      return part;
    },

    processOutputStep(args) {
      const agentCall = agentCalls.get(args.state);
      guard(ace, () => agentCall?.current?.step(args, agentCall.mayRedact));
      return args.messageList;
    },

    async processOutputResult(args) {
      const { state, messageList, result } = args;
      try {
        const agentCall = agentCallOf(state);
        // A resumed call that has used up its steps ends without asking the model.
        if (!agentCall.current && waitingRunIn(messageList)) await agentCall.begin(args, true);
        agentCall.current?.finish(messageList, result);
      } catch (error) {
        report(error);
      }
      return messageList;
    },
  };
}
