import '../test/offline.ts';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { inspect } from 'node:util';
import type { MastraModelConfig } from '@mastra/core/llm';
import { expect, it, onTestFinished } from 'vitest';
import { mockModel } from '../test/mock-model.ts';
import { mastraModel } from './index.ts';

const schema = { type: 'object', properties: { a: { type: 'string' } }, required: ['a'], additionalProperties: false };
const request = { role: 'reflector', system: 'Reflect.', prompt: 'A private run.', schema };

type Body = Record<string, unknown>;

/** A chat completions server. A number is an HTTP status to fail with. */
async function serve(reply: (body: Body) => number | Body): Promise<{ config: MastraModelConfig; bodies: Body[] }> {
  const bodies: Body[] = [];
  const server = createServer(async (incoming, response) => {
    const body = (await json(incoming)) as Body;
    bodies.push(body);
    const choice = reply(body);
    response.writeHead(typeof choice === 'number' ? choice : 200, {
      'content-type': 'application/json',
      'retry-after': '120',
    });
    const usage = { prompt_tokens: 9, completion_tokens: 2 };
    response.end(
      JSON.stringify(
        typeof choice === 'number' ? { error: { message: 'Bad key sk-secret.' } } : { choices: [choice], usage },
      ),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { config: { id: 'loopback/teacher', url, apiKey: 'sk-secret' }, bodies };
}

const choice = (content: string, reason = 'stop'): Body => ({ message: { content }, finish_reason: reason });

it('sends examples, schema and settings through the model router', async () => {
  const { config, bodies } = await serve(() => choice('{"a":"b"}'));
  const examples = [{ prompt: 'One?', reply: 'One.' }];
  const reply = await mastraModel(config, { temperature: 0 }).generate({ ...request, examples, maxOutputTokens: 50 });

  expect(reply).toEqual({
    text: '{"a":"b"}',
    finishReason: 'stop',
    usage: { inputTokens: 9, cachedTokens: 0, outputTokens: 2 },
  });
  expect(bodies).toMatchObject([
    {
      model: 'teacher',
      temperature: 0,
      max_tokens: 50,
      response_format: { json_schema: { schema } },
      messages: ['Reflect.', 'One?', 'One.', 'A private run.'].map((content) => ({ content })),
    },
  ]);
});

it.each([
  ['length', 'length'],
  ['content_filter', 'refusal'],
])('resolves with the text of a reply that ends with %s', async (given, finishReason) => {
  const { config } = await serve(() => choice('{"a":', given));

  expect(await mastraModel(config).generate(request)).toMatchObject({ text: '{"a":', finishReason });
});

it('moves a refused schema into the prompt, the second time for an hour', async () => {
  const { config, bodies } = await serve((body) => (body.response_format ? 400 : choice('{}')));
  const model = mastraModel(config);
  for (const _ of [1, 2, 3]) await model.generate(request);

  expect(bodies.map((body) => 'response_format' in body)).toEqual([true, false, true, false, false]);
  expect(JSON.stringify(bodies[4]?.messages)).toContain('in this schema');
});

it('rejects with the status, and with neither key nor prompt', async () => {
  const { config, bodies } = await serve(() => 401);
  const error = await mastraModel(config)
    .generate(request)
    .catch((thrown: unknown) => thrown);

  expect(error).toMatchObject({ status: 401, message: expect.stringContaining('Bad key') });
  expect(inspect(error, { depth: 9 })).not.toMatch(/sk-secret|private/);
  expect(bodies).toHaveLength(1);
});

it('sends nothing once aborted', async () => {
  const { config, bodies } = await serve(() => choice('{}'));

  await expect(mastraModel(config).generate({ ...request, signal: AbortSignal.abort() })).rejects.toThrow(/abort/i);
  expect(bodies).toEqual([]);
});

it("takes an AI SDK model, and turns ACE's middleware off on it", async () => {
  const model = mockModel(['{}']);
  await mastraModel(model, { providerOptions: { mock: { effort: 'low' } } }).generate(request);

  expect(model.requests[0]?.providerOptions).toMatchObject({ mock: { effort: 'low' }, ace: { enabled: false } });
});

it.each(['v3', 'v4'])('reads the usage and finish reason of specification %s', async (specificationVersion) => {
  const doGenerate = async (): Promise<object> => ({
    content: [{ type: 'text', text: '{' }],
    finishReason: { unified: 'length' },
    usage: { inputTokens: { total: 5 }, outputTokens: { total: 1 } },
    warnings: [],
  });
  const model = { specificationVersion, provider: 'mock', modelId: 'mock', doGenerate } as unknown as MastraModelConfig;

  expect(await mastraModel(model).generate(request)).toEqual({
    text: '{',
    finishReason: 'length',
    usage: { inputTokens: 5, outputTokens: 1 },
  });
});

it('passes on Retry-After', async () => {
  const { config } = await serve(() => 429);
  await expect(mastraModel(config).generate(request)).rejects.toMatchObject({ status: 429, retryAfterMs: 120_000 });
});

it.each<MastraModelConfig>([
  'openrouter/openai/gpt-5',
  { id: 'openrouter/openai/gpt-5' },
  { providerId: 'openrouter', modelId: 'openai/gpt-5' },
])('names the model of %j', (config) => {
  expect(mastraModel(config)).toMatchObject({ provider: 'openrouter', modelId: 'openai/gpt-5' });
});
