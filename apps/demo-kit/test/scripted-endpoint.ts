import type { ModelReply } from '@ace/core';
import type { LocalModelRequest } from '@ace/local';
import { createOpenAI } from '@ai-sdk/openai';
import { onTestFinished } from 'vitest';
import { type Models, serveModel } from '../src/index.ts';

type Step = string | ((request: LocalModelRequest) => Promise<ModelReply>);

interface ScriptedEndpoint {
  baseURL: string;
  model: Models['languageModel'];
  requests: LocalModelRequest[];
}

/** Serves a model that takes one step per call. A string is written word by word. */
export async function scriptedEndpoint(...steps: Step[]): Promise<ScriptedEndpoint> {
  const requests: LocalModelRequest[] = [];
  const { baseURL, close } = await serveModel({
    async generate(request) {
      const step = steps[requests.push(request) - 1];
      if (step === undefined) throw new Error('The script has ended.');
      if (typeof step !== 'string') return step(request);
      for (const word of step.split(/(?= )/)) request.onText?.(word);
      return { text: step, finishReason: 'stop', usage: { inputTokens: 7, outputTokens: 2 } };
    },
  });
  onTestFinished(close);
  return { baseURL, model: createOpenAI({ baseURL, apiKey: 'none' }).chat('local'), requests };
}
