import './drivers/mastra-offline.ts';
import { aceMiddleware } from '@ace/ai-sdk';
import { AceMemory, runIdOf } from '@ace/mastra';
import { createOpenAI } from '@ai-sdk/openai';
import { Agent } from '@mastra/core/agent';
import { InMemoryStore } from '@mastra/core/storage';
import { wrapLanguageModel } from 'ai';
import { describe, expect, it } from 'vitest';
import { countBlocks } from './blocks.ts';
import { engine } from './engine.ts';
import { answer, instructions, question, rule } from './fixtures.ts';
import { modelServer } from './server/model-server.ts';

describe.each(['generate', 'stream'] as const)('AceMemory over a model with aceMiddleware, %s', (mode) => {
  it.each([0, 1])('records one run, with a playbook of %i bullets', async (bullets) => {
    const { ace, write, onlyRun } = engine();
    if (bullets > 0) await write(rule);
    const { origin, requests } = await modelServer([{ text: answer }]);
    const plain = createOpenAI({ baseURL: `${origin}/v1`, apiKey: 'test' }).chat('gpt-4.1');
    const agent = new Agent({
      id: 'support',
      name: 'Support',
      instructions,
      model: wrapLanguageModel({ model: plain, middleware: aceMiddleware(ace) }),
      memory: new AceMemory({ ace, storage: new InMemoryStore() }),
    });
    const options = { memory: { resource: 'customer', thread: 'chat' } };
    const id = await runIdOf(mode === 'generate' ? agent.generate(question, options) : agent.stream(question, options));

    expect(countBlocks(requests.map(({ body }) => body))).toBe(bullets);
    expect(await onlyRun()).toMatchObject({ id, output: answer });
  });
});
