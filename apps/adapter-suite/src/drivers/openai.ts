import { aceOptions, runIdOf, withAce } from '@ace/openai';
import OpenAI from 'openai';
import type { Agent, AgentSetup, Driver, Turn } from '../driver.ts';
import { load, maxSteps, parametersOf, runTool, wrapped } from './hand-written.ts';

type Item = OpenAI.Responses.ResponseInputItem;

const clientFor = (setup: AgentSetup): OpenAI =>
  wrapped(new OpenAI({ baseURL: `${setup.origin}/v1`, apiKey: 'test', maxRetries: 0 }), setup, withAce);

const optionsFor = ({ scope, signal }: Turn): OpenAI.RequestOptions => ({
  ...(scope && aceOptions({ scope })),
  signal,
});

function chatAgent(setup: AgentSetup): Agent {
  const { completions } = clientFor(setup).chat;
  const tools = setup.tools.map(
    (tool): OpenAI.ChatCompletionTool => ({
      type: 'function',
      function: { name: tool.name, description: tool.description, parameters: parametersOf(tool) },
    }),
  );

  async function ask(messages: OpenAI.ChatCompletionMessageParam[], turn: Turn): Promise<OpenAI.ChatCompletion> {
    const system = { role: 'system', content: setup.instructions } as const;
    const body = { model: setup.modelId, messages: [system, ...messages], tools };
    if (turn.mode === 'generate') return completions.create(body, optionsFor(turn));
    return completions
      .stream(body, optionsFor(turn))
      .on('chunk', ({ object, choices }) =>
        turn.onChunk?.({ type: object, text: choices[0]?.delta.content || undefined }),
      )
      .finalChatCompletion();
  }

  return {
    async send(turn) {
      const messages = load<OpenAI.ChatCompletionMessageParam>(setup, turn.conversationId);
      messages.push({ role: 'user', content: turn.input });
      for (let step = 0; step < maxSteps; step++) {
        const completion = await ask(messages, turn);
        const { message } = completion.choices[0] as OpenAI.ChatCompletion.Choice;
        messages.push(message);
        const calls = message.tool_calls?.filter((call) => call.type === 'function') ?? [];
        for (const call of calls) {
          const { output } = await runTool(setup, call.function.name, JSON.parse(call.function.arguments));
          messages.push({ role: 'tool', tool_call_id: call.id, content: output });
        }
        if (calls.length > 0) continue;
        setup.storage.set(turn.conversationId, JSON.stringify(messages));
        return { text: message.content ?? '', runId: () => runIdOf(completion) };
      }
      throw new Error('The loop did not end.');
    },
    stored: async (conversationId) => load(setup, conversationId),
  };
}

function responsesAgent(setup: AgentSetup): Agent {
  const { responses } = clientFor(setup);
  const tools = setup.tools.map(
    (tool): OpenAI.Responses.Tool => ({
      type: 'function',
      name: tool.name,
      description: tool.description,
      parameters: parametersOf(tool),
      strict: false,
    }),
  );

  async function ask(input: Item[], turn: Turn): Promise<OpenAI.Responses.Response> {
    const body = { model: setup.modelId, instructions: setup.instructions, input, tools, store: false };
    if (turn.mode === 'generate') return responses.create(body, optionsFor(turn));
    return responses
      .stream(body, optionsFor(turn))
      .on('event', (event) =>
        turn.onChunk?.({
          type: event.type,
          text: event.type === 'response.output_text.delta' ? event.delta : undefined,
        }),
      )
      .finalResponse();
  }

  return {
    async send(turn) {
      const items: Item[] = [...load<Item>(setup, turn.conversationId), { role: 'user', content: turn.input }];
      for (let step = 0; step < maxSteps; step++) {
        const response = await ask(items, turn);
        items.push(...(response.output as Item[]));
        const calls = response.output.filter((item) => item.type === 'function_call');
        for (const call of calls) {
          const { output } = await runTool(setup, call.name, JSON.parse(call.arguments));
          items.push({ type: 'function_call_output', call_id: call.call_id, output });
        }
        if (calls.length > 0) continue;
        setup.storage.set(turn.conversationId, JSON.stringify(items));
        return { text: response.output_text, runId: () => runIdOf(response) };
      }
      throw new Error('The loop did not end.');
    },
    stored: async (conversationId) => load(setup, conversationId),
  };
}

export const openaiDrivers: Driver[] = [
  { name: 'OpenAI', protocol: 'openai-chat', createAgent: chatAgent },
  { name: 'OpenAI', protocol: 'openai-responses', createAgent: responsesAgent },
];
