import { aceMiddleware, runIdOf } from '@ace/ai-sdk';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import { generateText, type ModelMessage, stepCountIs, streamText, tool, wrapLanguageModel } from 'ai';
import type { Agent, AgentSetup, Driver, Protocol, Turn } from '../driver.ts';

type ProviderModel = Parameters<typeof wrapLanguageModel>[0]['model'];

function providerModel(protocol: Protocol, { origin, modelId }: AgentSetup): ProviderModel {
  const settings = { baseURL: `${origin}/v1`, apiKey: 'test' };
  if (protocol === 'anthropic') return createAnthropic(settings)(modelId);
  return createOpenAI(settings)[protocol === 'openai-chat' ? 'chat' : 'responses'](modelId);
}

function createAgent(protocol: Protocol, setup: AgentSetup): Agent {
  const { ace, instructions, storage } = setup;
  const wrap = (model: ProviderModel): ProviderModel =>
    ace ? wrapLanguageModel({ model, middleware: aceMiddleware(ace) }) : model;
  const wrapped = wrap(providerModel(protocol, setup));
  const model = setup.wrapTwice ? wrap(wrapped) : wrapped;
  const tools = Object.fromEntries(
    setup.tools.map(({ name, description, schema, execute }) => [
      name,
      tool({ description, inputSchema: schema, execute }),
    ]),
  );
  const load = (conversationId: string): ModelMessage[] => JSON.parse(String(storage.get(conversationId) ?? '[]'));

  return {
    async send({ input, mode, conversationId, scope, signal, onChunk }) {
      const messages: ModelMessage[] = [...load(conversationId), { role: 'user', content: input }];
      const call: Call = {
        model,
        instructions,
        messages,
        tools,
        stopWhen: stepCountIs(5),
        maxRetries: 0,
        providerOptions: { openai: { store: false }, ...(scope && { ace: { scope: [...scope] } }) },
        ...(signal && { abortSignal: signal }),
      };
      const result = mode === 'generate' ? await generateText(call) : await readStream(call, onChunk);
      storage.set(conversationId, JSON.stringify([...messages, ...(await result.responseMessages)]));
      return { text: await result.text, runId: () => runIdOf(result) };
    },
    stored: async (conversationId) => load(conversationId),
  };
}

type Call = Parameters<typeof generateText>[0] & Parameters<typeof streamText>[0];

async function readStream(call: Call, onChunk: Turn['onChunk']): Promise<ReturnType<typeof streamText>> {
  const result = streamText({ ...call, onError: () => undefined });
  for await (const part of result.fullStream) {
    if (part.type === 'error') throw part.error;
    onChunk?.({ type: part.type, text: part.type === 'text-delta' ? part.text : undefined });
  }
  return result;
}

export const aiSdkDrivers: Driver[] = (['openai-chat', 'openai-responses', 'anthropic'] as const).map((protocol) => ({
  name: 'AI SDK',
  protocol,
  createAgent: (setup) => createAgent(protocol, setup),
}));
