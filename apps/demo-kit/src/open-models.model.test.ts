import { generateText, Output, stepCountIs, streamText, tool } from 'ai';
import { afterAll, expect, test } from 'vitest';
import { z } from 'zod';
import { openModels } from './index.ts';

const { languageModel: model, close } = await openModels({ model: 'local:HuggingFaceTB/SmolLM2-135M-Instruct' });
afterAll(close);

const question = { model, prompt: 'What is the capital of France?', maxOutputTokens: 60 };

test('streams text and writes to a schema', async () => {
  expect(await streamText(question).text).toContain('Paris');
  const output = Output.object({ schema: z.object({ city: z.enum(['Berlin', 'Paris']) }) });
  expect((await generateText({ ...question, output })).output).toEqual({ city: 'Paris' });
});

test('runs a tool loop', async () => {
  const capital = tool({ inputSchema: z.object({ country: z.string().max(20) }), execute: () => 'Paris' });
  const { steps } = await generateText({ ...question, tools: { capital }, stopWhen: stepCountIs(5) });
  expect(steps.map((step) => step.toolResults.length)).toEqual([1, 0]);
});
