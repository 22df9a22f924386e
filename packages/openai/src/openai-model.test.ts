import { inspect } from 'node:util';
import OpenAI from 'openai';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { type Answer, stubApi } from '../test/stub-api.ts';
import { openaiModel } from './index.ts';

afterEach(() => vi.unstubAllEnvs());

const request = { role: 'reflector', system: 'S', prompt: 'P' };
const schema = { type: 'object', properties: { a: { type: 'string' } } };
const usage = { prompt_tokens: 100, completion_tokens: 5, prompt_tokens_details: { cached_tokens: 80 } };
const completion = (message: object = { content: '{}' }, finish_reason = 'stop'): Answer => [
  200,
  { choices: [{ message, finish_reason }], usage },
];
const failure = (status: number, message: string, code?: string): Answer => [status, { error: { message, code } }];

test('sends turns, a strict schema and nothing unasked', async () => {
  const { baseURL, bodies } = await stubApi(() => completion());
  const model = openaiModel({
    model: 'm',
    client: new OpenAI({ baseURL, apiKey: 'test-key' }),
    parameters: { seed: 1 },
  });
  const reply = await model.generate({
    ...request,
    examples: [{ prompt: 'Q', reply: 'A' }],
    schema: { $schema: 'draft', properties: { a: { oneOf: [schema] } } },
    maxOutputTokens: 9,
  });
  expect(reply).toEqual({
    text: '{}',
    finishReason: 'stop',
    usage: { inputTokens: 100, cachedTokens: 80, outputTokens: 5 },
  });
  expect(bodies[0]).toEqual({
    model: 'm',
    seed: 1,
    max_tokens: 9,
    messages: [
      { role: 'system', content: 'S' },
      { role: 'user', content: 'Q' },
      { role: 'assistant', content: 'A' },
      { role: 'user', content: 'P' },
    ],
    response_format: {
      type: 'json_schema',
      json_schema: { name: 'reply', strict: true, schema: { properties: { a: { anyOf: [schema] } } } },
    },
  });
});

test.each([
  [{ content: '{"a' }, 'length', { text: '{"a', finishReason: 'length' }],
  [{ content: null, refusal: 'No.' }, 'stop', { text: 'No.', finishReason: 'refusal' }],
  [{ content: null }, 'content_filter', { text: '', finishReason: 'refusal' }],
  [{ content: null }, 'tool_calls', { text: '', finishReason: 'other' }],
])('resolves for %j ending in %s', async (message, reason, expected) => {
  const { baseURL } = await stubApi(() => completion(message, reason));
  expect(await openaiModel({ model: 'm', baseURL }).generate({ ...request, schema })).toMatchObject(expected);
});

test('moves a refused schema into the prompt, and remembers', async () => {
  const { baseURL, bodies } = await stubApi((body) => (body.response_format ? failure(400, 'Invalid') : completion()));
  const model = openaiModel({ model: 'm', baseURL });
  await model.generate({ ...request, schema });
  await model.generate({ ...request, schema });
  await openaiModel({ model: 'm', baseURL, structuredOutput: false }).generate({ ...request, schema });
  expect(bodies.map((body) => 'response_format' in body)).toEqual([true, false, true, false, false]);
  expect(bodies[3]).toMatchObject({ messages: [{ content: expect.stringContaining(JSON.stringify(schema)) }, {}] });
});

test('keeps asking for structured output after a failure that had another cause', async () => {
  const { baseURL, bodies } = await stubApi(() => (bodies.length < 3 ? failure(400, 'Bad prompt') : completion()));
  const model = openaiModel({ model: 'm', baseURL });
  await expect(model.generate({ ...request, schema })).rejects.toMatchObject({ code: 'model-failed', status: 400 });
  await model.generate({ ...request, schema });
  expect(bodies[2]).toHaveProperty('response_format');
});

test('switches to the name that the server has for the token limit', async () => {
  const refusal = failure(400, "Unsupported parameter: 'max_tokens'");
  const { baseURL, bodies } = await stubApi((body) => (body.max_tokens ? refusal : completion()));
  const model = openaiModel({ model: 'm', baseURL });
  for (const maxOutputTokens of [1, 2]) await model.generate({ ...request, schema, maxOutputTokens });
  expect(bodies.map((body) => body.max_completion_tokens)).toEqual([undefined, 1, 2]);
  expect(bodies[2]).toHaveProperty('response_format');
});

test.each([
  [failure(429, 'Slow down'), { code: 'model-failed', status: 429 }],
  [failure(400, 'Too long', 'context_length_exceeded'), { code: 'context-exceeded', status: 400 }],
  [[200, { hello: 1 }] as Answer, { code: 'model-failed', message: expect.stringContaining('baseURL') }],
])('rejects after one request on %j', async (answer, expected) => {
  const { baseURL, bodies } = await stubApi(() => answer);
  await expect(openaiModel({ model: 'm', baseURL }).generate({ ...request, schema })).rejects.toMatchObject(expected);
  expect(bodies).toHaveLength(1);
});

test('leaves a quoted key out of the error', async () => {
  const { baseURL } = await stubApi(() => failure(401, 'Incorrect key: test-key'));
  const error = await openaiModel({ model: 'm', baseURL, apiKey: 'test-key' })
    .generate(request)
    .catch((caught: unknown) => caught);
  expect(error).toMatchObject({ status: 401 });
  expect(inspect(error, { depth: null })).not.toContain('test-key');
});

test('sends another server no key or header from the environment', async () => {
  for (const name of ['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID'])
    vi.stubEnv(`OPENAI_${name}`, 'from-the-environment');
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'X-Team: from-the-environment\nAuthorization: from-the-environment');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { baseURL, headers } = await stubApi(() => completion());
  await openaiModel({ model: 'm', baseURL }).generate(request);
  await openaiModel({ model: 'm', baseURL, apiKey: 'given' }).generate(request);
  expect(headers.map((sent) => sent.authorization)).toEqual([undefined, 'Bearer given']);
  expect(JSON.stringify(headers)).not.toContain('from-the-environment');
});

test("rejects with the signal's reason", async () => {
  const controller = new AbortController();
  const { baseURL } = await stubApi(() => {
    controller.abort(new Error('Stopped'));
    return completion();
  });
  const reply = openaiModel({ model: 'm', baseURL }).generate({ ...request, signal: controller.signal });
  await expect(reply).rejects.toThrow(/^Stopped$/);
});

test('refuses bad options at once', () => {
  vi.stubEnv('OPENAI_API_KEY', undefined);
  vi.stubEnv('OPENAI_ADMIN_KEY', undefined);
  expect(() => openaiModel({ model: 'm' })).toThrow('OPENAI_API_KEY');
  expect(() => openaiModel({ model: '' })).toThrow('`model`');
  expect(() => openaiModel({ model: 'm', baseURL: 'localhost:1234' })).toThrow('`baseURL`');
  expect(() => openaiModel({ model: 'm', client: new OpenAI({ apiKey: 'a' }), apiKey: 'b' })).toThrow('either');
});

test('leaves a quoted prompt out of the error', async () => {
  const prompt = 'Ann Smith of 12 Elm Street wants her money back. '.repeat(50);
  const { baseURL } = await stubApi((body) => failure(400, `Cannot read ${JSON.stringify(body.messages)}`));
  const error = await openaiModel({ model: 'm', baseURL })
    .generate({ ...request, prompt })
    .catch((caught: unknown) => caught);
  expect(error).toMatchObject({ status: 400, message: expect.stringContaining('Cannot read') });
  expect(inspect(error, { depth: null })).not.toContain('Smith');
});

test('reads a reply whose content is a list of parts', async () => {
  const content = [
    { type: 'reasoning', summary: [] },
    { type: 'text', text: '{}' },
  ];
  const { baseURL } = await stubApi(() => completion({ content }));
  expect(await openaiModel({ model: 'm', baseURL }).generate(request)).toMatchObject({ text: '{}' });
});

test("gives a gateway's error that comes with the status 200", async () => {
  const { baseURL } = await stubApi(() => [200, { error: { code: 429, message: 'Slow down.' } }]);
  await expect(openaiModel({ model: 'm', baseURL }).generate(request)).rejects.toMatchObject({
    code: 'model-failed',
    status: 429,
    message: expect.stringContaining('Slow down.'),
  });
});

test('refuses a password in `baseURL`, which the error of `fetch` would quote', () => {
  expect(() => openaiModel({ model: 'm', baseURL: 'http://ann:secret@127.0.0.1' })).toThrow(
    expect.objectContaining({ code: 'invalid-input', message: expect.not.stringContaining('secret') }),
  );
});

test('names its model, and passes on Retry-After', async () => {
  const headers = { 'retry-after': '120', 'x-should-retry': 'false' };
  const { baseURL } = await stubApi(() => (response) => response.writeHead(429, headers).end());
  const model = openaiModel({ model: 'm', baseURL, apiKey: 'test-key' });
  expect(model).toMatchObject({ provider: 'openai', modelId: 'm' });
  await expect(model.generate(request)).rejects.toMatchObject({ status: 429, retryAfterMs: 120_000 });
});
