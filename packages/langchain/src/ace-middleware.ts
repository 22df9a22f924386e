import { type Ace, AceError, type RunIdentity } from '@ace/core';
import { AIMessage, type BaseMessage, type SystemMessage } from '@langchain/core/messages';
import { type AgentMiddleware, createMiddleware, type ModelRequest } from 'langchain';
import { cacheMark } from './cache-mark.ts';
import { callIn, outcomeOf } from './call.ts';
import { type AceCallContext, contextOf, type Identity } from './identity.ts';
import { stampOf } from './messages.ts';
import { type Adapter, Recorder } from './recorder.ts';

export const middlewareName = 'AceMiddleware';

/**
 * Adds the playbook to each request of a `createAgent` agent, and records each run. Put it last. It sees only model
 * calls; `withAce` also sees how a run ends.
 *
 * @example
 * const agent = createAgent({ model, tools, middleware: [aceMiddleware(ace)] });
 */
export function aceMiddleware<Context = Record<string, unknown>>(
  ace: Ace,
  identity: RunIdentity<AceCallContext<Context>> = {},
): AgentMiddleware<undefined, undefined, unknown> {
  if (typeof ace?.startRun !== 'function') throw new AceError('invalid-input', '`ace` must come from createAce.');
  return middlewareFor({ ace, identity: identity as Identity });
}

/** It has no other hook: `wrapToolCall` makes a tool's error fatal, and the rest count against `recursionLimit`. */
export function middlewareFor(adapter: Adapter): AgentMiddleware<undefined, undefined, unknown> {
  return createMiddleware({
    name: middlewareName,
    async wrapModelCall(request, handler) {
      const call = callIn(request.runtime);
      const isWrapped = call?.wrapper === adapter;
      const recorder = isWrapped ? call.recorder : new Recorder(adapter, call?.recorder);
      const prepared = await prepare(recorder, request, isWrapped);
      try {
        const response = await handler(prepared);
        // With `responseFormat`, the last response is not the message that its type claims.
        const ending = AIMessage.isInstance(response) ? { messages: [response] } : Object(response);
        recorder.onReply(ending.messages?.[0]);
        if (!isWrapped) recorder.end(ending);
        return response;
      } catch (error) {
        recorder.onModelError();
        if (isWrapped) throw error;
        // A retry of the first request comes under a new id.
        if (!request.messages.some((message) => stampOf(message) === recorder.run?.id)) recorder.run?.discard();
        else recorder.end({ outcome: request.runtime.signal?.aborted ? 'aborted' : outcomeOf(error) });
        throw error;
      }
    },
  });
}

async function prepare<Request extends ModelRequest>(
  recorder: Recorder,
  request: Request,
  isLast: boolean,
): Promise<Request> {
  const hasSystem = request.systemMessage.text !== '';
  const original = hasSystem ? [request.systemMessage, ...request.messages] : request.messages;
  // Middleware after ours could add a mark that clashes, or change the provider.
  const mark = isLast ? (following: BaseMessage[]): object => cacheMark(request, following) : undefined;
  const messages = await recorder.prepare(original, contextOf(request.runtime), mark);
  if (messages === original) return request;
  // Setting `systemPrompt` instead would flatten the parts and drop their cache marks.
  const [first, ...rest] = messages;
  if (first?.type === 'system') return { ...request, systemMessage: first as SystemMessage, messages: rest };
  return { ...request, messages, systemPrompt: hasSystem ? '' : request.systemPrompt };
}
