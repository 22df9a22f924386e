import type { BaseLanguageModelInput } from '@langchain/core/language_models/base';
import { type BaseMessage, coerceMessageLikeToMessage, HumanMessage } from '@langchain/core/messages';
import type { RunnableConfig } from '@langchain/core/runnables';
import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons';
import { callIn } from './call.ts';
import { contextOf } from './identity.ts';

/**
 * The step in front of the model, in a chain or a graph that is wrapped with `withAce`. Elsewhere it adds nothing.
 * Hand its result to the model, and keep it out of the graph's state.
 *
 * @example
 * const chain = withAce(prompt.pipe(addPlaybook).pipe(model), ace);
 * const node = async (state: State) => ({ messages: [await model.invoke(await addPlaybook(state.messages))] });
 */
export async function addPlaybook(input: BaseLanguageModelInput, config?: RunnableConfig): Promise<BaseMessage[]> {
  const messages = toMessages(input);
  const current = config ?? AsyncLocalStorageProviderSingleton.getRunnableConfig();
  const call = callIn(current);
  // A chain inside an agent's tool inherits the agent's call, but is no step of its run.
  if (!call || call.wrapper.isAgent) return messages;
  return call.expectReplyTo(await call.recorder.prepare(messages, contextOf(current)));
}

function toMessages(input: BaseLanguageModelInput): BaseMessage[] {
  if (typeof input === 'string') return [new HumanMessage(input)];
  return Array.isArray(input) ? input.map(coerceMessageLikeToMessage) : input.toChatMessages();
}
