import { runIdOf, withAce } from '@ace/langchain';
import { ChatAnthropic } from '@langchain/anthropic';
import { MemorySaver } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent, tool } from 'langchain';
import type { Agent, AgentSetup, Driver, Protocol } from '../driver.ts';

function chatModel(protocol: Protocol, { origin, modelId }: AgentSetup): ChatAnthropic | ChatOpenAI {
  const settings = { model: modelId, apiKey: 'test', maxRetries: 0 };
  if (protocol === 'anthropic') return new ChatAnthropic({ ...settings, anthropicApiUrl: origin });
  const useResponsesApi = protocol === 'openai-responses';
  return new ChatOpenAI({ ...settings, useResponsesApi, configuration: { baseURL: `${origin}/v1` } });
}

function buildAgent(protocol: Protocol, setup: AgentSetup): Agent {
  const { ace, storage } = setup;
  const checkpointer = (storage.get('checkpointer') as MemorySaver | undefined) ?? new MemorySaver();
  storage.set('checkpointer', checkpointer);
  const plain = createAgent({
    model: chatModel(protocol, setup),
    systemPrompt: setup.instructions,
    tools: setup.tools.map(({ execute, ...definition }) => tool(execute, definition)),
    checkpointer,
  });
  const wrapped = ace ? withAce(plain, ace) : plain;
  const agent = ace && setup.wrapTwice ? withAce(wrapped, ace) : wrapped;

  return {
    async send({ input, mode, conversationId, scope, signal, onChunk }) {
      const state = { messages: [{ role: 'user', content: input }] };
      const configurable = { thread_id: conversationId, ...(scope && { ace: { scope } }) };
      const config = { configurable, ...(signal && { signal }) };
      if (mode === 'generate') {
        const result = await agent.invoke(state, config);
        return { text: result.messages.at(-1)?.text ?? '', runId: () => runIdOf(result) };
      }

      const stream = await agent.stream(state, { ...config, streamMode: 'messages' });
      let answer = '';
      for await (const [message] of stream) {
        const text = (message.type === 'ai' && message.text) || undefined;
        answer = message.type === 'tool' ? '' : answer + (text ?? '');
        onChunk?.({ type: message.type, text });
      }
      return { text: answer, runId: () => runIdOf(stream) };
    },
    stored: (conversationId) => checkpointer.getTuple({ configurable: { thread_id: conversationId } }),
  };
}

export const langchainDrivers: Driver[] = (['openai-chat', 'openai-responses', 'anthropic'] as const).map(
  (protocol) => ({ name: 'LangChain', protocol, createAgent: (setup) => buildAgent(protocol, setup) }),
);
