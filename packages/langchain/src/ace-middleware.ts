import { carrierOf, guard, joinBlock, orWithoutThinking } from '@ace/adapter-kit';
import type { Ace, Call, RunIdentity } from '@ace/core';
import { assertAce, withoutBlock } from '@ace/core/adapter';
import { AIMessage, type BaseMessage, type SystemMessage } from '@langchain/core/messages';
import { type AgentMiddleware, createMiddleware, type ModelRequest } from 'langchain';
import { HeldReplies } from './held-replies.ts';
import { injectBlock, withoutBlocks } from './inject-block.ts';
import { Invocation } from './invocation.ts';
import { handlerIn } from './invocation-handler.ts';
import { isClaude, withoutThinking } from './messages.ts';
import { type ResponsesApi, responsesApiOf } from './responses-api.ts';
import { entryOf, toolOf } from './transcript.ts';
import type { AceCallContext, Adapter } from './types.ts';

export const middlewareName = 'AceMiddleware';

/**
 * Adds the playbook to each request of a `createAgent` agent, and records each run. Put it last. It takes one step
 * of `recursionLimit`, and sees no error outside a model call; `withAce` has neither limit.
 *
 * @example
 * const agent = createAgent({ model, tools, middleware: [aceMiddleware(ace)] });
 */
export function aceMiddleware<Context = Record<string, unknown>>(
  ace: Ace,
  identity: RunIdentity<AceCallContext<Context>> = {},
): AgentMiddleware<undefined, undefined, unknown> {
  assertAce(ace);
  // A middleware cannot see the others.
  const adapter = { ace, identity: identity as Adapter['identity'], isAgent: true, mayRedact: true };
  const held = new HeldReplies(adapter);
  return { ...middlewareFor(adapter, held), afterAgent: (state, runtime) => held.end(state, runtime) };
}

/** It has no other hook: `wrapToolCall` makes a tool's error fatal, and the rest count against `recursionLimit`. */
export function middlewareFor(adapter: Adapter, held?: HeldReplies): AgentMiddleware<undefined, undefined, unknown> {
  return createMiddleware({
    name: middlewareName,
    async wrapModelCall(request, handler) {
      const { runtime, systemMessage, responseFormat } = request;
      const around = handlerIn(runtime)?.invocation;
      const isWrapped = around?.adapter === adapter;
      const invocation = isWrapped ? around : new Invocation(adapter, around, { signal: runtime.signal });
      held?.release(request.state.messages);
      const messages = systemMessage.text === '' ? request.messages : [systemMessage, ...request.messages];
      const api = await responsesApiOf(request).catch((error) => void adapter.ace.reportError(error));
      const call = await invocation.begin([...request.state.messages, ...messages], runtime, () => ({
        entries: [{ role: 'system', parts: api?.instructions ? [api.instructions] : [] }, ...messages.flatMap(entryOf)],
        tools: request.tools.map(toolOf),
        // Redacted text need not fit, and LangChain tells of a misfit anyway.
        outputSchema: adapter.mayRedact ? undefined : Object(responseFormat).schema,
        held: api?.held,
      }));
      // The tool strategy answers a misfit with a result that no tool has put its name to.
      const last = messages.at(-1);
      if (responseFormat && last?.type === 'tool' && !last.name) call.refuseOutput(last.text);

      const sent = call.block && guard(adapter.ace, () => inject(request, messages, { call, api, isWrapped }));
      try {
        const response = await orWithoutThinking(
          sent || request,
          (refused) => ({ ...refused, messages: refused.messages.map(withoutThinking) }),
          handler,
        );
        // With `responseFormat`, the last response is not the message that its type claims.
        const state = AIMessage.isInstance(response) ? { messages: [response] } : Object(response);
        const reply = state.messages?.[0];
        invocation.receive(call, reply);
        if (held && reply) held.hold(invocation, request.state.messages, reply);
        else if (!isWrapped) invocation.end(state);
        return response;
      } catch (error) {
        invocation.fail(call, error);
        throw error;
      }
    },
  });
}

function inject<Request extends ModelRequest>(
  request: Request,
  messages: BaseMessage[],
  { call, api, isWrapped }: { call: Call; api: ResponsesApi | undefined; isWrapped: boolean },
): Request {
  const model = Object(request.model);
  const modelId = model._defaultConfig?.model ?? model.model;
  const isAlone = messages[0]?.type !== 'system' && carrierOf(call, { modelId, hasSystemText: false }) === undefined;
  // Messages that the server holds come back in every later call. `instructions` do not, so blocks never pile up.
  if (api && (api.held || isAlone)) {
    const instructions = joinBlock(withoutBlock(api.instructions ?? ''), call.block);
    return { ...withMessages(request, withoutBlocks(messages)), model: api.modelWith(instructions) };
  }
  const target = { modelId, isClaude: isClaude(model), request: isWrapped ? request : undefined };
  return withMessages(request, injectBlock(messages, call, target));
}

/** Setting `systemPrompt` instead would flatten the parts and drop their cache marks. */
function withMessages<Request extends ModelRequest>(request: Request, messages: BaseMessage[]): Request {
  const [first, ...rest] = messages;
  if (first?.type === 'system') return { ...request, systemMessage: first as SystemMessage, messages: rest };
  return { ...request, messages, systemPrompt: '' };
}
