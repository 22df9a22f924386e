import { inspect } from 'node:util';
import Anthropic from '@anthropic-ai/sdk';
import { expect, onTestFinished, test, vi } from 'vitest';
import { type Answer, type Body, type StubApi, stubApi } from '../../openai/test/stub-api.ts';
import type { AnthropicModelOptions } from './anthropic-model.ts';
import { anthropicModel } from './index.ts';

const request = { role: 'reflector', system: 'S', prompt: 'P' };
const schema = { type: 'object', properties: { a: { type: 'string', maxLength: 5 } }, required: ['a'] };
const usage = { input_tokens: 10, cache_read_input_tokens: 80, cache_creation_input_tokens: 10, output_tokens: 5 };
const content = [
  { type: 'thinking', thinking: 'Hmm' },
  { type: 'text', text: '{' },
  { type: 'text', text: '}' },
];
const message = (stop_reason = 'end_turn'): Answer => [200, { content, stop_reason, usage }];
const failure = (status: number, text: string): Answer => [status, { type: 'error', error: { message: text } }];

async function serve(answer: (body: Body) => Answer): Promise<StubApi & { options: AnthropicModelOptions }> {
  const api = await stubApi(answer);
  return { ...api, options: { model: 'm', baseURL: api.baseURL, apiKey: 'test-key' } };
}

test('sends turns and a schema that the API takes, and counts cached input', async () => {
  const { baseURL, bodies } = await serve(() => message());
  const client = new Anthropic({ baseURL, apiKey: 'test-key' });
  const model = anthropicModel({ model: 'm', client, parameters: { output_config: { effort: 'low' } } });
  const reply = await model.generate({ ...request, schema, examples: [{ prompt: 'Q', reply: 'A' }] });
  expect(reply).toEqual({
    text: '{}',
    finishReason: 'stop',
    usage: { inputTokens: 100, cachedTokens: 80, outputTokens: 5 },
  });
  const properties = { a: { type: 'string', description: '{maxLength: 5}' } };
  expect(bodies[0]).toEqual({
    model: 'm',
    max_tokens: 8192,
    system: [{ type: 'text', text: 'S' }],
    messages: [
      { role: 'user', content: 'Q' },
      { role: 'assistant', content: 'A' },
      { role: 'user', content: 'P' },
    ],
    output_config: {
      effort: 'low',
      format: { type: 'json_schema', schema: { ...schema, properties, additionalProperties: false } },
    },
  });
});

test('takes a large token limit and an empty system text', async () => {
  const { options, bodies } = await serve(() => message());
  await anthropicModel(options).generate({ ...request, system: '', maxOutputTokens: 64_000 });
  expect(bodies).toEqual([{ model: 'm', max_tokens: 64_000, messages: [{ role: 'user', content: 'P' }] }]);
});

test.each([
  ['max_tokens', 'length'],
  ['model_context_window_exceeded', 'length'],
  ['refusal', 'refusal'],
  ['schema_enforcement_failed', 'other'],
])('resolves with %s as %s', async (stopReason, finishReason) => {
  const { options } = await serve(() => message(stopReason));
  expect(await anthropicModel(options).generate({ ...request, schema })).toMatchObject({ finishReason });
});

test('moves a refused schema into the prompt', async () => {
  const { options, bodies } = await serve((body) => (body.output_config ? failure(400, 'Not supported') : message()));
  const model = anthropicModel(options);
  await model.generate({ ...request, schema });
  await model.generate({ ...request, schema });
  await model.generate({ ...request, schema: { type: 'object', properties: { anything: {} } } });
  await anthropicModel({ ...options, structuredOutput: false }).generate({ ...request, schema });
  expect(bodies.map((body) => 'output_config' in body)).toEqual([true, false, true, false, false, false]);
  expect(bodies[3]).toMatchObject({ system: [{ text: expect.stringContaining(JSON.stringify(schema)) }] });
});

test.each([
  [failure(529, 'Overloaded'), { code: 'model-failed', status: 529 }],
  [failure(400, 'prompt is too long: 300000 tokens'), { code: 'context-exceeded', status: 400 }],
  [[200, { hello: 1 }] as Answer, { code: 'model-failed', message: expect.stringContaining('baseURL') }],
])('rejects after one request on %j', async (answer, expected) => {
  const { options, bodies } = await serve(() => answer);
  await expect(anthropicModel(options).generate({ ...request, schema })).rejects.toMatchObject(expected);
  expect(bodies).toHaveLength(1);
});

test('leaves a quoted key out of the error', async () => {
  const { options } = await serve(() => failure(401, 'Incorrect key: test-key'));
  const error = await anthropicModel(options)
    .generate(request)
    .catch((caught: unknown) => caught);
  expect(error).toMatchObject({ status: 401 });
  expect(inspect(error, { depth: null })).not.toContain('test-key');
});

test("rejects with the signal's reason", async () => {
  const controller = new AbortController();
  const { options } = await serve(() => {
    controller.abort(new Error('Stopped'));
    return message();
  });
  const reply = anthropicModel(options).generate({ ...request, signal: controller.signal });
  await expect(reply).rejects.toThrow(/^Stopped$/);
});

test('refuses bad options at once', () => {
  expect(() => anthropicModel({ model: '' })).toThrow('`model`');
  expect(() => anthropicModel({ model: 'm', baseURL: 'localhost:1234' })).toThrow('`baseURL`');
  expect(() => anthropicModel({ model: 'm', client: new Anthropic({ apiKey: 'a' }), apiKey: 'b' })).toThrow('either');
});

test('leaves a quoted prompt out of the error', async () => {
  const prompt = 'Ann Smith of 12 Elm Street wants her money back. '.repeat(50);
  const { options } = await serve((body) => failure(400, `Cannot read ${JSON.stringify(body.messages)}`));
  const error = await anthropicModel(options)
    .generate({ ...request, prompt })
    .catch((caught: unknown) => caught);
  expect(error).toMatchObject({ status: 400, message: expect.stringContaining('Cannot read') });
  expect(inspect(error, { depth: null })).not.toContain('Smith');
});

test('refuses a password in `baseURL`, which the error of `fetch` would quote', () => {
  expect(() => anthropicModel({ model: 'm', baseURL: 'http://ann:secret@127.0.0.1' })).toThrow(
    expect.objectContaining({ code: 'invalid-input', message: expect.not.stringContaining('secret') }),
  );
});

test('names its model, and passes on Retry-After', async () => {
  const headers = { 'retry-after': '120', 'x-should-retry': 'false' };
  const { baseURL } = await stubApi(() => (response) => response.writeHead(429, headers).end());
  const model = anthropicModel({ model: 'm', baseURL, apiKey: 'test-key' });
  expect(model).toMatchObject({ provider: 'anthropic', modelId: 'm' });
  await expect(model.generate(request)).rejects.toMatchObject({ status: 429, retryAfterMs: 120_000 });
});

test.each(['API_KEY', 'AUTH_TOKEN'])(
  'sends another server no ANTHROPIC_%s or header from the environment',
  async (name) => {
    vi.stubEnv(`ANTHROPIC_${name}`, 'from-the-environment');
    vi.stubEnv('ANTHROPIC_CUSTOM_HEADERS', 'X-Team: from-the-environment\nAuthorization: from-the-environment');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { baseURL, headers } = await serve(() => message());
    await anthropicModel({ model: 'm', baseURL }).generate(request);
    await anthropicModel({ model: 'm', baseURL, apiKey: 'passed-key' }).generate(request);
    expect(headers.map((sent) => sent.authorization ?? sent['x-api-key'])).toEqual([
      undefined,
      expect.stringContaining('passed-key'),
    ]);
    expect(JSON.stringify(headers)).not.toContain('from-the-environment');
  },
);
