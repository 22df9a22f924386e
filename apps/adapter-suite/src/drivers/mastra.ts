import './mastra-offline.ts';
import type { Scope } from '@ace/core';
import { type AceCallContext, AceMemory, runIdOf, withAce } from '@ace/mastra';
import { createAnthropic } from '@ai-sdk/anthropic';
import { Agent as MastraAgent } from '@mastra/core/agent';
import type { MastraModelConfig } from '@mastra/core/llm';
import { Mastra } from '@mastra/core/mastra';
import { RequestContext } from '@mastra/core/request-context';
import { InMemoryStore } from '@mastra/core/storage';
import { createTool } from '@mastra/core/tools';
import { Memory } from '@mastra/memory';
import type { Agent, AgentSetup, Driver, Protocol } from '../driver.ts';

const scope = ({ requestContext }: AceCallContext): Scope => requestContext.get('tenant') as Scope;

function modelConfig(protocol: Protocol, { origin, modelId }: AgentSetup): MastraModelConfig {
  if (protocol === 'anthropic') return createAnthropic({ baseURL: `${origin}/v1`, apiKey: 'test' })(modelId);
  return { providerId: 'loopback', modelId, url: `${origin}/v1`, apiKey: 'test' };
}

function openMemory({ ace, wrapTwice, storage: database }: AgentSetup): Memory {
  if (!database.has('mastra')) database.set('mastra', new InMemoryStore());
  const storage = database.get('mastra') as InMemoryStore;
  if (!ace) return new Memory({ storage });
  const memory = new AceMemory({ ace, scope, storage });
  return wrapTwice ? withAce(memory, ace, { scope }) : memory;
}

function createAgent(protocol: Protocol, setup: AgentSetup): Agent {
  const memory = openMemory(setup);
  const tools = setup.tools.map(({ name, description, schema, execute }) => [
    name,
    createTool({ id: name, description, inputSchema: schema, execute: (input) => execute(input) }),
  ]);
  const agent = new MastraAgent({
    id: 'support',
    name: 'Support',
    instructions: setup.instructions,
    model: modelConfig(protocol, setup),
    tools: Object.fromEntries(tools),
    memory,
  });
  // It is here to silence the agent's log.
  new Mastra({ agents: { agent }, storage: new InMemoryStore(), logger: false });

  return {
    async send({ input, mode, conversationId, scope: tenant = [], signal, onChunk }) {
      const requestContext = new RequestContext();
      requestContext.set('tenant', tenant);
      const options = {
        memory: { resource: 'customer', thread: conversationId },
        requestContext,
        maxSteps: 5,
        modelSettings: { maxRetries: 0 },
        ...(signal && { abortSignal: signal }),
      };
      if (mode === 'generate') {
        const result = await agent.generate(input, options);
        return { text: result.text, runId: () => runIdOf(result) };
      }
      const stream = await agent.stream(input, options);
      for await (const chunk of stream.fullStream) {
        onChunk?.({ type: chunk.type, text: chunk.type === 'text-delta' ? chunk.payload.text : undefined });
      }
      if (stream.error) throw stream.error;
      return { text: await stream.text, runId: () => runIdOf(stream) };
    },
    stored: async (threadId) => (await memory.recall({ threadId })).messages,
  };
}

export const mastraDrivers: Driver[] = (['openai-chat', 'anthropic'] as const).map((protocol) => ({
  name: 'Mastra',
  protocol,
  createAgent: (setup) => createAgent(protocol, setup),
}));
