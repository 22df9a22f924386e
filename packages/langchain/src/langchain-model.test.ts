import { inspect } from 'node:util';
import type { ModelRequest } from '@ace/core';
import { RunnableLambda } from '@langchain/core/runnables';
import { createAgent, tool } from 'langchain';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { callOf, FakeModel } from '../test/fake-model.ts';
import { anthropic, apiKey, openai, openaiReply } from '../test/providers.ts';
import { ask, blocksIn, readAll, setUp } from '../test/setup.ts';
import { addPlaybook, langchainModel, withAce } from './index.ts';

const schema = {
  type: 'object',
  properties: { rule: { type: 'string' } },
  required: ['rule'],
  additionalProperties: false,
};
const request: ModelRequest = { role: 'reflector', system: 'Reflect.', prompt: 'A run.', schema };
const usage = { inputTokens: 7, outputTokens: 2 };
const failure = (status: number, message: string): Response => Response.json({ error: { message } }, { status });

it('sends the examples as turns, and the schema', async () => {
  const { model, bodies } = openai((body) => openaiReply(body, '{"rule":"Ask."}'));
  const reply = await langchainModel(model).generate({ ...request, examples: [{ prompt: 'Q', reply: 'A' }] });

  expect(reply).toEqual({ text: '{"rule":"Ask."}', usage, finishReason: 'stop' });
  expect(bodies).toMatchObject([
    {
      messages: [
        { content: 'Reflect.' },
        { role: 'user', content: 'Q' },
        { role: 'assistant', content: 'A' },
        { content: 'A run.' },
      ],
      response_format: { json_schema: { schema } },
    },
  ]);
});

it.each([
  ['Not JSON.', 'stop', 'end_turn', 'stop'],
  ['{"other":1}', 'stop', 'end_turn', 'stop'],
  ['{"rule":"As', 'length', 'max_tokens', 'length'],
  ['No.', 'content_filter', 'refusal', 'refusal'],
])('resolves with the reply %j as it was written', async (text, openaiReason, anthropicReason, finishReason) => {
  for (const { model, bodies } of [
    openai((body) => openaiReply(body, text, openaiReason)),
    anthropic(text, anthropicReason),
  ]) {
    expect(await langchainModel(model).generate(request)).toMatchObject({ text, usage, finishReason });
    expect(bodies).toHaveLength(1);
  }
});

it('stops sending a schema that the provider refuses', async () => {
  const { model, bodies } = openai((body) => (body.response_format ? failure(400, 'No.') : openaiReply(body, '{}')));
  const learner = langchainModel(model);
  for (const _ of [1, 2]) await learner.generate(request);

  expect((await learner.generate(request)).text).toBe('{}');
  expect(bodies.map((body) => 'response_format' in body)).toEqual([true, false, true, false, false]);
});

it('puts the schema in the prompt of a model that has no structured output', async () => {
  const model = new FakeModel(['{}']);
  const toolless = Object.defineProperty(new FakeModel(['{}']), 'bindTools', { value: undefined });
  await langchainModel(model.withRetry()).generate(request);
  await langchainModel(model, { structuredOutput: false }).generate(request);
  await langchainModel(toolless).generate(request);

  const systems = [...model.requests, ...toolless.requests].map(([system]) => system?.text);
  expect(systems).toEqual(Array(3).fill(expect.stringContaining(JSON.stringify(schema))));
});

it('rejects with the status, and without the key', async () => {
  const { model, bodies } = openai(() => failure(401, `Incorrect API key: ${apiKey}`));
  const error = await langchainModel(model)
    .generate(request)
    .catch((thrown) => thrown);

  expect([error.status, bodies.length]).toEqual([401, 1]);
  expect(`${error.stack} ${JSON.stringify(error)}`).not.toContain(apiKey);
});

it('rejects without the prompt that a server quotes', async () => {
  const prompt = 'The customer lives at 12 Private Lane, Springfield.';
  const { model } = openai(() => failure(403, `Blocked: ${prompt}`));
  const error = await langchainModel(model)
    .generate({ ...request, prompt })
    .catch((thrown) => thrown);

  expect(inspect(error)).toContain('Blocked');
  expect(inspect(error)).not.toContain('Private Lane');
});

it('does not send a prompt that is too long a second time', async () => {
  const { model, bodies } = openai(() => failure(400, "This model's maximum context length is 8192 tokens."));

  await expect(langchainModel(model).generate(request)).rejects.toMatchObject({ code: 'context-exceeded' });
  expect(bodies).toHaveLength(1);
});

it('stops on its signal', async () => {
  const { model } = openai((body) => openaiReply(body, '{}'));
  await expect(langchainModel(model).generate({ ...request, signal: AbortSignal.abort() })).rejects.toThrow();
});

it("stays out of the stream and the callbacks of a user's run that it starts in", async () => {
  const { ace } = await setUp();
  const teacher = new FakeModel(['Reflection']);
  const learn = tool(async () => void (await langchainModel(teacher).generate(request)), {
    name: 'learn',
    schema: z.object({}),
  });
  const model = new FakeModel((messages) => (messages.at(-1)?.type === 'tool' ? 'Done.' : callOf('learn')));
  const agent = withAce(createAgent({ model, tools: [learn] }), ace);
  const chunks = await readAll(await agent.stream(ask(), { streamMode: 'messages' }));
  const events = await readAll(agent.streamEvents(ask(), { version: 'v2' }));

  expect(teacher.requests).toHaveLength(2);
  expect(JSON.stringify([chunks, events])).not.toContain('Reflection');
});

it('neither injects nor records through a wrapped model', async () => {
  const { ace, runs, errors } = await setUp();
  const model = new FakeModel(['{}']);
  await langchainModel(withAce(RunnableLambda.from(addPlaybook).pipe(model), ace)).generate(request);

  expect([model.requests.map(blocksIn), await runs(), errors]).toEqual([[0], [], []]);
});

it('passes on Retry-After', async () => {
  const headers = { 'retry-after': '120' };
  const { model } = openai(() => Response.json({ error: { message: 'Slow down.' } }, { status: 429, headers }));
  await expect(langchainModel(model).generate(request)).rejects.toMatchObject({ status: 429, retryAfterMs: 120_000 });
});

it('names its model, also beneath retries and fallbacks', () => {
  const { model } = anthropic();
  for (const wrapped of [model, model.withRetry(), model.withFallbacks([model])]) {
    expect(langchainModel(wrapped)).toMatchObject({ provider: 'anthropic', modelId: 'claude-sonnet-4-6' });
  }
});
