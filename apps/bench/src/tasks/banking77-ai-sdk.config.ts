import { aceMiddleware } from '@ace/ai-sdk';
import { defineConfig } from '@ace/cli';
import { memoryStore } from '@ace/core';
import { createOpenAI } from '@ai-sdk/openai';
import { generateText, Output, wrapLanguageModel } from 'ai';
import { serveModel } from 'demo-kit';
import { z } from 'zod';
import { agentModelOf } from './agent-model.ts';
import { readBanking77 } from './banking77.ts';
import { sourceOfConfig } from './splits.ts';

/** The same task for an ordinary AI SDK classifier. All that it knows of ACE is the middleware. */
export default defineConfig(async (models) => {
  const { choices, instructions: task, ...splits } = await readBanking77(sourceOfConfig());
  const instructions = `${task} The categories are: ${choices.join(', ')}.`;
  const output = Output.object({ schema: z.object({ answer: z.enum(choices) }) });
  const { baseURL } = await serveModel(agentModelOf(models));
  const appModel = createOpenAI({ baseURL, apiKey: 'none' }).chat('agent');
  return {
    name: 'banking77',
    store: memoryStore(),
    ...splits,
    async generate({ input }, { ace, signal }) {
      const model = wrapLanguageModel({ model: appModel, middleware: aceMiddleware(ace) });
      return (await generateText({ model, instructions, prompt: input, output, abortSignal: signal })).output.answer;
    },
  };
});
