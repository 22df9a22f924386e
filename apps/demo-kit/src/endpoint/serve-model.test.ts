import { once } from 'node:events';
import { AceError } from '@ace/core';
import { generateText, Output, streamText } from 'ai';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { scriptedEndpoint } from '../../test/scripted-endpoint.ts';

const post = (baseURL: string, body: unknown, signal: AbortSignal | null = null): Promise<Response> =>
  fetch(`${baseURL}/chat/completions`, { method: 'POST', body: JSON.stringify(body), signal });
const messages = [{ role: 'user', content: 'Hi' }];

test('answers a conversation, with usage', async () => {
  const { model, requests } = await scriptedEndpoint('Hello there');
  const parts = ['B', 'C'].map((text) => ({ type: 'text', text }) as const);
  const result = await generateText({
    model,
    maxOutputTokens: 9,
    messages: [
      { role: 'user', content: 'Q' },
      { role: 'assistant', content: 'R' },
      { role: 'user', content: 'A' },
      { role: 'user', content: parts },
    ],
  });
  expect([result.text, result.finishReason]).toEqual(['Hello there', 'stop']);
  expect(result.usage).toMatchObject({ inputTokens: 7, outputTokens: 2 });
  expect(requests).toMatchObject([
    { examples: [{ prompt: 'Q', reply: 'R' }], prompt: 'A\n\nB\n\nC', maxOutputTokens: 9 },
  ]);
});

test('joins system and developer messages', async () => {
  const { baseURL, requests } = await scriptedEndpoint('Hello');
  const instructions = [
    { role: 'system', content: 'One' },
    { role: 'developer', content: [{ type: 'text', text: 'Two' }] },
  ];
  await post(baseURL, { messages: [...instructions, ...messages], max_completion_tokens: 3 });
  expect(requests).toMatchObject([{ system: 'One\n\nTwo', prompt: 'Hi', maxOutputTokens: 3 }]);
});

test('streams text before the reply is finished', async () => {
  const received = Promise.withResolvers<void>();
  const { model } = await scriptedEndpoint(async ({ onText }) => {
    onText?.('Hello');
    await received.promise;
    onText?.(' there');
    return { text: 'Hello there', finishReason: 'length', usage: { inputTokens: 7, outputTokens: 2 } };
  });
  const result = streamText({ model, prompt: 'Hi' });
  const pieces: string[] = [];
  for await (const piece of result.textStream) {
    pieces.push(piece);
    received.resolve();
  }
  expect(pieces).toEqual(['Hello', ' there']);
  expect(await result.finishReason).toBe('length');
  expect(await result.usage).toMatchObject({ inputTokens: 7, outputTokens: 2 });
});

test('passes a response schema to the model', async () => {
  const { model, requests } = await scriptedEndpoint('{"label": "a"}');
  const output = Output.object({ schema: z.object({ label: z.enum(['a', 'b']) }) });
  expect((await generateText({ model, prompt: 'Hi', output })).output).toEqual({ label: 'a' });
  expect(requests[0]?.schema).toMatchObject({ properties: { label: { enum: ['a', 'b'] } } });
});

test('a context overflow is a 400, streaming or not', async () => {
  const overflow = (): Promise<never> => Promise.reject(new AceError('context-exceeded', 'Too long'));
  const { model } = await scriptedEndpoint(overflow, overflow);
  const expected = { statusCode: 400, message: 'Too long', data: { error: { code: 'context_length_exceeded' } } };
  await expect(generateText({ model, prompt: 'Hi' })).rejects.toMatchObject(expected);
  const onError = vi.fn();
  await streamText({ model, prompt: 'Hi', onError }).consumeStream();
  expect(onError.mock.calls).toMatchObject([[{ error: expected }]]);
});

test('reports a failure in the middle of a stream', async () => {
  const { model } = await scriptedEndpoint(async ({ onText }) => {
    onText?.('Hello');
    throw new Error('Out of memory');
  });
  const onError = vi.fn();
  await streamText({ model, prompt: 'Hi', onError }).consumeStream();
  expect(onError.mock.calls).toMatchObject([[{ error: { message: 'Out of memory' } }]]);
});

test.each([
  ['no body', undefined],
  ['no messages', { messages: [] }],
  ['an image', { messages: [{ role: 'user', content: [{ type: 'image_url' }] }] }],
  ['an unknown tool', { messages, tool_choice: { type: 'function', function: { name: 'absent' } } }],
])('refuses %s', async (_, body) => {
  const response = await post((await scriptedEndpoint()).baseURL, body);
  expect([response.status, await response.json()]).toMatchObject([400, { error: { type: 'invalid_request_error' } }]);
});

test.each([false, true])('stops the model when the client leaves (stream: %s)', async (stream) => {
  const started = Promise.withResolvers<AbortSignal>();
  const { baseURL } = await scriptedEndpoint(async ({ signal = new AbortController().signal, onText }) => {
    onText?.('Hello');
    started.resolve(signal);
    await once(signal, 'abort');
    throw signal.reason;
  });
  const client = new AbortController();
  const response = post(baseURL, { messages, stream }, client.signal);
  const stopped = once(await started.promise, 'abort');
  if (stream) await response;
  client.abort();
  await expect(response.then((received) => received.text())).rejects.toThrow(/abort/i);
  expect(await stopped).toMatchObject([{ type: 'abort' }]);
});
