import { aceMiddleware, runIdOf } from '@ace/ai-sdk';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import {
  type FilePart,
  generateText,
  type ModelMessage,
  Output,
  type StepResult,
  stepCountIs,
  streamText,
  type TextPart,
  type ToolSet,
  tool,
  wrapLanguageModel,
} from 'ai';
import { type Agent, type AgentSetup, type Driver, declineReason, type Exchange, type Protocol } from '../driver.ts';
import { type Conversation, load, openConversation } from './conversation.ts';
import { callOptionsOf, contentOf, maxSteps, readUntil, textPart, versionOf } from './shared.ts';

const isVersion6 = versionOf('ai').startsWith('6.');

type ProviderModel = Parameters<typeof wrapLanguageModel>[0]['model'];
type Request = Parameters<typeof generateText>[0] & Parameters<typeof streamText>[0];

function providerModel(protocol: Protocol, { origin, modelId }: AgentSetup): ProviderModel {
  const settings = { baseURL: `${origin}/v1`, apiKey: 'test' };
  if (protocol === 'anthropic') return createAnthropic(settings)(modelId);
  return createOpenAI(settings)[protocol === 'openai-chat' ? 'chat' : 'responses'](modelId);
}

const userMessage = ({ input }: Exchange): ModelMessage => ({
  role: 'user',
  content: contentOf<TextPart | FilePart>(input, textPart, (data) => ({ type: 'file', mediaType: 'image/png', data })),
});

function createAgent(protocol: Protocol, setup: AgentSetup): Agent {
  const { ace, instructions, outputSchema } = setup;
  const wrap = (model: ProviderModel): ProviderModel =>
    ace ? wrapLanguageModel({ model, middleware: aceMiddleware(ace) }) : model;
  const wrapped = wrap(providerModel(protocol, setup));
  const model = setup.wrapTwice ? wrap(wrapped) : wrapped;
  const tools = Object.fromEntries(
    setup.tools.map(({ name, description, schema, needsApproval = false, execute }) => [
      name,
      tool({ description, inputSchema: schema, needsApproval, execute }),
    ]),
  );

  function requestFor(exchange: Exchange, { messages, previousResponseId }: Conversation<ModelMessage>): Request {
    const own = callOptionsOf(exchange);
    const openai = setup.isChained ? { ...(previousResponseId && { previousResponseId }) } : { store: false };
    return {
      model,
      ...(instructions && {
        [isVersion6 ? 'system' : 'instructions']:
          typeof instructions === 'string'
            ? instructions
            : instructions.map((content) => ({ role: 'system', content })),
      }),
      messages: [...messages],
      tools,
      ...(outputSchema && { output: Output.object({ schema: outputSchema }) }),
      stopWhen: stepCountIs(maxSteps),
      maxRetries: setup.retries ?? 0,
      providerOptions: { openai, ...(own && { ace: own }) },
      ...(exchange.signal && { abortSignal: exchange.signal }),
    };
  }

  return {
    async send(exchange) {
      const conversation = openConversation(setup, exchange, userMessage(exchange));
      for (;;) {
        const request = requestFor(exchange, conversation);
        const result = exchange.mode === 'generate' ? await generateText(request) : await readStream(request, exchange);
        const { content, response } = (await result.steps).at(-1) as StepResult<ToolSet>;
        conversation.messages.push(...(isVersion6 ? response.messages : await result.responseMessages));
        const declined = content
          .filter((part) => part.type === 'tool-approval-request')
          .map(({ approvalId }) => ({
            type: 'tool-approval-response' as const,
            approvalId,
            approved: false,
            reason: declineReason,
          }));
        if (declined.length > 0) {
          conversation.messages.push({ role: 'tool', content: declined });
          continue;
        }
        if (outputSchema) await result.output;
        conversation.save(response.id);
        return { text: await result.text, runId: () => runIdOf(result) };
      }
    },
    leave(exchange) {
      const result = streamText(requestFor(exchange, openConversation(setup, exchange, userMessage(exchange))));
      return readUntil(result.fullStream, ({ type }) => type === 'text-delta');
    },
    stored: async (conversationId) => load(setup, conversationId),
  };
}

async function readStream(request: Request, { onChunk }: Exchange): Promise<ReturnType<typeof streamText>> {
  const result = streamText({ ...request, onError: () => undefined });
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
