import { aceOptions, runIdOf, withAce } from '@ace/anthropic';
import Anthropic from '@anthropic-ai/sdk';
import type { Agent, AgentSetup, Driver, Turn } from '../driver.ts';
import { load, maxSteps, parametersOf, runTool, wrapped } from './hand-written.ts';

function createAgent(setup: AgentSetup): Agent {
  const client = wrapped(new Anthropic({ baseURL: setup.origin, apiKey: 'test', maxRetries: 0 }), setup, withAce);
  const tools = setup.tools.map((tool) => ({
    name: tool.name,
    description: tool.description,
    input_schema: parametersOf(tool),
  }));

  async function ask(
    messages: Anthropic.MessageParam[],
    { mode, scope, signal, onChunk }: Turn,
  ): Promise<Anthropic.Message> {
    const body = { model: setup.modelId, max_tokens: 1024, system: setup.instructions, messages, tools };
    const options = { ...(scope && aceOptions({ scope })), signal };
    if (mode === 'generate') return client.messages.create(body, options);
    return client.messages
      .stream(body, options)
      .on('streamEvent', (event) => {
        const delta = event.type === 'content_block_delta' ? event.delta : undefined;
        onChunk?.({ type: event.type, text: delta?.type === 'text_delta' ? delta.text : undefined });
      })
      .finalMessage();
  }

  return {
    async send(turn) {
      const messages = load<Anthropic.MessageParam>(setup, turn.conversationId);
      messages.push({ role: 'user', content: turn.input });
      for (let step = 0; step < maxSteps; step++) {
        const message = await ask(messages, turn);
        messages.push({ role: 'assistant', content: message.content });
        if (message.stop_reason !== 'tool_use') {
          setup.storage.set(turn.conversationId, JSON.stringify(messages));
          const text = message.content.map((block) => (block.type === 'text' ? block.text : '')).join('');
          return { text, runId: () => runIdOf(message) };
        }
        const results: Anthropic.ToolResultBlockParam[] = [];
        for (const call of message.content.filter((block) => block.type === 'tool_use')) {
          const { output, isError } = await runTool(setup, call.name, call.input);
          results.push({ type: 'tool_result', tool_use_id: call.id, content: output, is_error: isError });
        }
        messages.push({ role: 'user', content: results });
      }
      throw new Error('The loop did not end.');
    },
    stored: async (conversationId) => load(setup, conversationId),
  };
}

export const anthropicDriver: Driver = { name: 'Anthropic', protocol: 'anthropic', createAgent };
