import 'adapter-suite/mastra-offline';
import { aceMiddleware } from '@ace/ai-sdk';
import { withAce as anthropicWithAce } from '@ace/anthropic';
import type { Ace } from '@ace/core';
import { aceMiddleware as langchainMiddleware, withAce as langchainWithAce } from '@ace/langchain';
import { AceMemory } from '@ace/mastra';
import { withAce as openaiWithAce } from '@ace/openai';
import { createOpenAI } from '@ai-sdk/openai';
import Anthropic from '@anthropic-ai/sdk';
import { ChatOpenAI } from '@langchain/openai';
import { Agent } from '@mastra/core/agent';
import { Mastra } from '@mastra/core/mastra';
import { InMemoryStore } from '@mastra/core/storage';
import { Memory } from '@mastra/memory';
import { generateText, streamText, wrapLanguageModel } from 'ai';
import { createAgent } from 'langchain';
import OpenAI from 'openai';

/** An app with no tools and no history, since either would add to the bare time that ours is compared with. */
export interface App {
  generate(input: string): Promise<string>;
  stream(input: string): AsyncIterable<string>;
}

export type Subject = (origin: string, system: string, ace?: Ace) => App;

export const apiKey = 'bench';
const modelId = 'bench';

const aiSdk: Subject = (origin, instructions, ace) => {
  const plain = createOpenAI({ baseURL: `${origin}/v1`, apiKey }).chat(modelId);
  const model = ace ? wrapLanguageModel({ model: plain, middleware: aceMiddleware(ace) }) : plain;
  return {
    generate: async (prompt) => (await generateText({ model, instructions, prompt })).text,
    stream: (prompt) => streamText({ model, instructions, prompt }).textStream,
  };
};

const langchain =
  (route: 'withAce' | 'middleware'): Subject =>
  (origin, systemPrompt, ace) => {
    const model = new ChatOpenAI({ model: modelId, apiKey, configuration: { baseURL: `${origin}/v1` } });
    const middleware = ace && route === 'middleware' ? [langchainMiddleware(ace)] : [];
    const plain = createAgent({ model, systemPrompt, middleware });
    const agent = ace && route === 'withAce' ? langchainWithAce(plain, ace) : plain;
    return {
      generate: async (content) =>
        (await agent.invoke({ messages: [{ role: 'user', content }] })).messages.at(-1)?.text ?? '',
      async *stream(content) {
        const stream = await agent.stream({ messages: [{ role: 'user', content }] }, { streamMode: 'messages' });
        for await (const [message] of stream) yield message.text;
      },
    };
  };

const mastra: Subject = (origin, instructions, ace) => {
  const storage = new InMemoryStore();
  const agent = new Agent({
    id: 'support',
    name: 'Support',
    instructions,
    model: { providerId: 'loopback', modelId, url: `${origin}/v1`, apiKey },
    memory: ace ? new AceMemory({ ace, storage }) : new Memory({ storage }),
  });
  // It is here to silence the agent's log.
  new Mastra({ agents: { agent }, storage: new InMemoryStore(), logger: false });
  const newThread = (): { resource: string; thread: string } => ({ resource: 'customer', thread: crypto.randomUUID() });
  return {
    generate: async (input) => (await agent.generate(input, { memory: newThread() })).text,
    async *stream(input) {
      yield* (await agent.stream(input, { memory: newThread() })).textStream;
    },
  };
};

const openai: Subject = (origin, system, ace) => {
  const plain = new OpenAI({ baseURL: `${origin}/v1`, apiKey });
  const { completions } = (ace ? openaiWithAce(plain, ace) : plain).chat;
  const bodyOf = (content: string): OpenAI.ChatCompletionCreateParamsNonStreaming => ({
    model: modelId,
    messages: [
      { role: 'system', content: system },
      { role: 'user', content },
    ],
  });
  return {
    generate: async (input) => (await completions.create(bodyOf(input))).choices[0]?.message.content ?? '',
    async *stream(input) {
      for await (const { choices } of await completions.create({ ...bodyOf(input), stream: true })) {
        yield choices[0]?.delta.content ?? '';
      }
    },
  };
};

const anthropic: Subject = (origin, system, ace) => {
  const plain = new Anthropic({ baseURL: origin, apiKey });
  const { messages } = ace ? anthropicWithAce(plain, ace) : plain;
  const bodyOf = (content: string): Anthropic.MessageCreateParamsNonStreaming => ({
    model: modelId,
    max_tokens: 1024,
    system,
    messages: [{ role: 'user', content }],
  });
  return {
    async generate(input) {
      const [block] = (await messages.create(bodyOf(input))).content;
      return block?.type === 'text' ? block.text : '';
    },
    async *stream(input) {
      for await (const event of await messages.create({ ...bodyOf(input), stream: true })) {
        if (event.type === 'content_block_delta' && event.delta.type === 'text_delta') yield event.delta.text;
      }
    },
  };
};

export const subjects: Record<string, Subject> = {
  'AI SDK': aiSdk,
  LangChain: langchain('withAce'),
  'LangChain middleware': langchain('middleware'),
  Mastra: mastra,
  OpenAI: openai,
  Anthropic: anthropic,
};
