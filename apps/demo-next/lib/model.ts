import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI, type OpenAIProvider } from '@ai-sdk/openai';

// start.ts sets these from `--model`.
const { MODEL_PROVIDER: provider, MODEL_ID: id = '', MODEL_URL: baseURL, MODEL_KEY: apiKey = 'none' } = process.env;
const isTiny = process.env.MODEL_IS_LOCAL === 'true';

export const model: ReturnType<OpenAIProvider['chat']> =
  provider === 'anthropic'
    ? createAnthropic({ apiKey })(id)
    : createOpenAI({ apiKey, ...(baseURL && { baseURL }) }).chat(id);

/** A tiny model does best with worked examples as a teacher. */
export const forTinyModel = isTiny ? ({ prompts: 'compact' } as const) : {};

/** Nor can it tell when to call a tool or to stop, so it has the tool only where a message holds an order's number. */
export const limitsFor = (message: string): object =>
  isTiny ? { maxOutputTokens: 60, ...(!/\b\d{4}\b/.test(message) && { activeTools: [] }) } : {};
