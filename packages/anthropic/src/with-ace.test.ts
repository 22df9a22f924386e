import Anthropic, { BetaFallbackState, betaRefusalFallbackMiddleware, type Middleware } from '@anthropic-ai/sdk';
import { jsonSchemaOutputFormat } from '@anthropic-ai/sdk/helpers/json-schema';
import { expect, test, vi } from 'vitest';
import { app, block, events, question, retryable } from '../test/app.ts';
import { closing, message, messageOf, opening, text } from '../test/replies.ts';
import { aceOptions, anthropicModel, runIdOf, withAce } from './index.ts';

const body = { model: 'claude-sonnet-4-6', max_tokens: 9, messages: [question] };
const system = [text(block)];

test('keeps withResponse, asResponse and parse', async () => {
  const { client, runs } = await app([message([text('Hi.')]), message([text('Raw.')]), message([text('{"a":1}')])]);
  const both = await client.messages.create(body).withResponse();
  const raw = await client.messages.create(body).asResponse();
  expect([both.data, await raw.json()]).toEqual([messageOf([text('Hi.')]), messageOf([text('Raw.')])]);
  const format = jsonSchemaOutputFormat({ type: 'object', properties: { a: { type: 'number' } } });
  const parsed = await client.messages.parse({ ...body, output_config: { format } });
  expect(parsed.parsed_output).toEqual({ a: 1 });
  expect(await Promise.all([both, raw, parsed].map(runIdOf))).toEqual((await runs()).map(({ id }) => id));
});

test.each([false, true])('gives the run of a tool runner that was left early (streamed: %s)', async (stream) => {
  const { client, runs } = await app([stream ? events([...opening('Hi.'), ...closing()]) : message([text('Hi.')])]);
  const runner = client.beta.messages.toolRunner({ ...body, tools: [], stream });
  for await (const reply of runner) {
    if (Symbol.asyncIterator in reply) for await (const _event of reply) break;
    break;
  }
  expect([await runIdOf(runner)]).toEqual((await runs()).map(({ id }) => id));
});

test("runs the app's own middleware and fetch, with one block on each retry", async () => {
  const middleware = vi.fn<Middleware>((request, next) => next(request));
  const own = vi.fn(fetch);
  const { client, bodies, runs } = await app([retryable, message([text('Hi.')])], {
    client: { middleware: [middleware], fetch: own },
  });
  await client.messages.create(body);
  expect([middleware.mock.calls.length, own.mock.calls.length]).toEqual([2, 2]);
  expect(bodies).toEqual(Array(2).fill({ ...body, system }));
  expect(await runs()).toMatchObject([{ outcome: 'completed', steps: [{ usage: { inputTokens: 100 } }] }]);
});

test("keeps the block through the SDK's refusal fallback, as one run", async () => {
  const { client, bodies, runs } = await app([retryable, message([], 'refusal'), message([text('Hi.')])], {
    client: { middleware: [betaRefusalFallbackMiddleware([{ model: 'other' }])] },
  });
  await client.beta.messages.create(body, { fallbackState: new BetaFallbackState() });
  expect(bodies).toMatchObject([{ system }, { system }, { model: 'other', system }]);
  expect(await runs()).toMatchObject([{ outcome: 'completed', output: 'Hi.' }]);
});

test('leaves alone an opt-out, the original client, the learner and other endpoints', async () => {
  const { client, plain, bodies, runs } = await app([message([text('Unseen.')])]);
  const optedOut = await client.messages.create(body, aceOptions({ enabled: false }));
  await plain.messages.create(body, aceOptions({ scope: ['acme'] }));
  await anthropicModel({ model: 'claude-sonnet-4-6', client }).generate({
    role: 'reflector',
    system: '',
    prompt: question.content,
    maxOutputTokens: 9,
  });
  await client.messages.countTokens(body);
  await client.messages.batches.create({ requests: [{ custom_id: 'a', params: body }] });
  expect(bodies).toEqual([body, body, body, body, { requests: [{ custom_id: 'a', params: body }] }]);
  expect(await runs()).toEqual([]);
  for (const source of [optedOut, { role: 'assistant', content: optedOut.content }]) {
    await expect(runIdOf(source)).rejects.toMatchObject({ code: 'not-found' });
  }
});

test('takes the tenant from the call and the user from a function, and sends neither', async () => {
  const { client, bodies, headers, runs } = await app([message([text('Hi.')])], {
    options: { userId: ({ body }) => body.metadata?.user_id ?? undefined },
  });
  await client.messages.create({ ...body, metadata: { user_id: 'ann' } }, aceOptions({ scope: ['acme'] }));
  expect(await runs(['acme'])).toMatchObject([{ userId: 'ann' }]);
  expect(JSON.stringify([bodies, headers])).not.toContain('acme');
});

test("keeps the SDK's timeout, and its check that a long reply is streamed", async () => {
  const { ace, client, plain } = await app([]);
  expect(() => client.messages.create({ ...body, max_tokens: 64_000 })).toThrow('Streaming is required');
  expect(withAce(plain.withOptions({ timeout: 5 }), ace).timeout).toBe(5);
});

test.each([false, true])('keeps ACE once in a copy with other middleware (added: %s)', async (isAdded) => {
  const { client, bodies, runs } = await app([message([text('Hi.')])]);
  const own = vi.fn<Middleware>((request, next) => next(request));
  await client.withOptions({ middleware: [...(isAdded ? client.middleware : []), own] }).messages.create(body);
  expect([own.mock.calls.length, bodies]).toEqual([1, [{ ...body, system }]]);
  expect(await runs()).toHaveLength(1);
});

test("throws the SDK's own errors", async () => {
  const { client } = await app([[429, {}]]);
  await expect(client.messages.create(body)).rejects.toBeInstanceOf(Anthropic.RateLimitError);
});

test('refuses bad arguments at once', async () => {
  const { ace, plain } = await app([]);
  expect(() => withAce(ace as never, plain as never)).toThrow('Anthropic client');
});
