import './mastra-offline.ts';
import { aiSdkModel } from '@ace/ai-sdk';
import { anthropicModel } from '@ace/anthropic';
import type { Model } from '@ace/core';
import { langchainModel } from '@ace/langchain';
import { mastraModel } from '@ace/mastra';
import { openaiModel } from '@ace/openai';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { ChatAnthropic } from '@langchain/anthropic';
import { ChatOpenAI } from '@langchain/openai';

/** The model that ACE learns with, on a server at this origin. */
export type Teacher = (origin: string) => Model;

const [claude, apiKey] = ['claude-sonnet-4-6', 'test-key'];
const compatible = (origin: string): ReturnType<ReturnType<typeof createOpenAICompatible>> =>
  createOpenAICompatible({ name: 'loopback', baseURL: `${origin}/v1`, supportsStructuredOutputs: true })('qwen3');
const anthropic = (origin: string): ReturnType<ReturnType<typeof createAnthropic>> =>
  createAnthropic({ baseURL: `${origin}/v1`, apiKey })(claude);

export const chatTeachers = {
  openaiModel: (origin) => openaiModel({ model: 'qwen3', baseURL: `${origin}/v1` }),
  aiSdkModel: (origin) => aiSdkModel(compatible(origin)),
  mastraModel: (origin) => mastraModel(compatible(origin)),
  langchainModel: (origin) =>
    langchainModel(
      new ChatOpenAI({ model: 'qwen3', apiKey, maxRetries: 0, configuration: { baseURL: `${origin}/v1` } }),
    ),
} satisfies Record<string, Teacher>;

/** Each thinks with a budget of 4,096 tokens. */
export const claudeTeachers = {
  anthropicModel: (origin) =>
    anthropicModel({
      model: claude,
      baseURL: origin,
      parameters: { thinking: { type: 'enabled', budget_tokens: 4096 } },
    }),
  aiSdkModel: (origin) =>
    aiSdkModel(anthropic(origin), {
      providerOptions: { anthropic: { thinking: { type: 'enabled', budgetTokens: 4096 } } },
    }),
  mastraModel: (origin) =>
    mastraModel(anthropic(origin), {
      providerOptions: { anthropic: { thinking: { type: 'enabled', budgetTokens: 4096 } } },
    }),
  langchainModel: (origin) =>
    langchainModel(
      new ChatAnthropic({
        model: claude,
        apiKey,
        maxRetries: 0,
        anthropicApiUrl: origin,
        thinking: { type: 'enabled', budget_tokens: 4096 },
      }),
    ),
} satisfies Record<string, Teacher>;
