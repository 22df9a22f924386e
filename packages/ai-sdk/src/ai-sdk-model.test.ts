import { inspect } from 'node:util';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { adapterOn } from '../test/adapter-on.ts';
import { type Answer, type Body, chatAnswer, claudeAnswer, loopback } from '../test/loopback.ts';
import { majors } from '../test/majors.ts';
import { mockModel } from '../test/mock-model.ts';
import { addRule, harness, occurrences, rule } from '../test/setup.ts';
import type { AiSdkModelOptions } from './ai-sdk-model.ts';

const schema = {
  type: 'object',
  properties: { lesson: { type: 'string' } },
  required: ['lesson'],
  additionalProperties: false,
};
const request = { role: 'reflector', system: 'Reflect.', prompt: 'A private prompt.', schema };
const refuse = (status: number): Answer => ({ status, json: { error: { message: 'Refused.' } } });

describe.each(majors)('aiSdkModel on AI SDK $version', (major) => {
  async function onOpenAi(answer: (body: Body) => Answer, options?: AiSdkModelOptions) {
    const { aiSdkModel } = await adapterOn(major);
    const { connection, bodies } = await loopback(answer);
    return { model: aiSdkModel(major.providers.createOpenAI(connection).chat('gpt-4o'), options), bodies };
  }

  it('sends the schema, examples and settings, and logs no warning', async () => {
    const warnings = [vi.spyOn(console, 'warn'), vi.spyOn(process, 'emitWarning')];
    onTestFinished(() => void vi.restoreAllMocks());
    const { model, bodies } = await onOpenAi(() => chatAnswer('{"lesson":"a"}'), {
      temperature: 0.5,
      providerOptions: { openai: { user: 'ace' } },
    });
    const reply = await model.generate({ ...request, examples: [{ prompt: 'Q', reply: 'A' }], maxOutputTokens: 99 });
    expect(reply).toEqual({
      text: '{"lesson":"a"}',
      finishReason: 'stop',
      usage: { inputTokens: 115, cachedTokens: 100, outputTokens: 3 },
    });
    expect(bodies).toMatchObject([
      {
        messages: [
          { role: 'system', content: 'Reflect.' },
          { role: 'user', content: 'Q' },
          { role: 'assistant', content: 'A' },
          { role: 'user', content: request.prompt },
        ],
        response_format: { type: 'json_schema', json_schema: { schema } },
        max_tokens: 99,
        temperature: 0.5,
        user: 'ace',
      },
    ]);
    expect(warnings.flatMap(({ mock }) => mock.calls)).toEqual([]);
  });

  it.each([
    ['{"lesson":"cu', 'length', 'length'],
    ['Sure! {lesson: a}', 'stop', 'stop'],
    ['', 'content_filter', 'refusal'],
    ['{}', 'novel', 'other'],
  ])('resolves with %j on a finish of %s', async (text, raw, finishReason) => {
    const { model } = await onOpenAi(() => chatAnswer(text, raw));
    expect(await model.generate(request)).toMatchObject({ text, finishReason });
  });

  it("reads Claude's answer from its JSON tool, and counts cached input", async () => {
    const { aiSdkModel } = await adapterOn(major);
    const { connection } = await loopback((body) =>
      claudeAnswer(body, [{ type: 'tool_use', id: 'a', name: 'json', input: { lesson: 'a' } }]),
    );
    const model = aiSdkModel(major.providers.createAnthropic(connection)('claude-3-haiku-20240307'));
    expect(await model.generate(request)).toEqual({
      text: '{"lesson":"a"}',
      finishReason: 'stop',
      usage: { inputTokens: 115, cachedTokens: 100, outputTokens: 3 },
    });
  });

  it('stops sending a schema that the provider refuses', async () => {
    const { model, bodies } = await onOpenAi((body) => (body.response_format ? refuse(400) : chatAnswer('{}')));
    for (const _ of [1, 2, 3]) expect((await model.generate(request)).text).toBe('{}');
    expect(bodies.map((body) => 'response_format' in body)).toEqual([true, false, true, false, false]);
    expect(bodies.map((body) => occurrences(body.messages, 'additionalProperties'))).toEqual([0, 1, 0, 1, 1]);
  });

  it('keeps the schema after a 400 that had another cause', async () => {
    const answers = [refuse(400), refuse(400)];
    const { model, bodies } = await onOpenAi(() => answers.shift() ?? chatAnswer('{}'));
    await expect(model.generate(request)).rejects.toMatchObject({ status: 400 });
    await model.generate(request);
    expect(bodies[2]).toHaveProperty('response_format');
  });

  it('sends no schema when told not to, and no temperature of its own', async () => {
    const { model, bodies } = await onOpenAi(() => chatAnswer('{}'), { structuredOutput: false });
    await model.generate(request);
    expect(Object.keys(bodies[0] ?? {})).toEqual(['model', 'messages']);
  });

  it('names its model, and passes on Retry-After but no other header', async () => {
    const headers = { 'retry-after': '120', 'set-cookie': 'private' };
    const { model } = await onOpenAi(() => ({ ...refuse(429), headers }), { maxRetries: 0 });
    expect(model).toMatchObject({ provider: 'openai', modelId: 'gpt-4o' });
    const error = await model.generate(request).catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({ status: 429, retryAfterMs: 120_000 });
    expect(inspect(error, { depth: 9 })).not.toContain('private');
  });

  it('retries a transient error', async () => {
    const answers = [refuse(429), refuse(503)];
    const { model } = await onOpenAi(() => answers.shift() ?? chatAnswer('{}'));
    expect((await model.generate(request)).text).toBe('{}');
  });

  it.each([
    [401, 1],
    [503, 3],
  ])('rejects with status %i, and without the prompt, after %i requests', async (status, count) => {
    const { model, bodies } = await onOpenAi(() => refuse(status));
    const error = await model.generate(request).catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({ status, message: expect.stringContaining('Refused.') });
    expect(inspect(error, { depth: 9 })).not.toContain('private');
    expect(bodies).toHaveLength(count);
  });

  it('rejects without the key or the prompt that a server quotes', async () => {
    const prompt = 'The customer lives at 12 Private Lane, Springfield.';
    const message = `Bad key sk-test-0123456789 for: ${prompt}`;
    const { model } = await onOpenAi(() => ({ status: 401, json: { error: { message } } }));
    const error = await model.generate({ ...request, prompt }).catch((thrown: unknown) => thrown);
    expect(inspect(error, { depth: 9 })).toContain('Bad key');
    expect(inspect(error, { depth: 9 })).not.toMatch(/sk-test|Private Lane/);
  });

  it('does not send a prompt that is too long a second time', async () => {
    const { model, bodies } = await onOpenAi(() => ({
      status: 400,
      json: { error: { message: 'prompt is too long' } },
    }));
    await expect(model.generate(request)).rejects.toMatchObject({ code: 'context-exceeded' });
    expect(bodies).toHaveLength(1);
  });

  it('stops on an abort', async () => {
    const { model, bodies } = await onOpenAi(() => chatAnswer('{}'));
    await expect(model.generate({ ...request, signal: AbortSignal.abort() })).rejects.toMatchObject({
      name: 'AbortError',
    });
    expect(bodies).toEqual([]);
  });

  it("takes a model id, and keeps the status of the gateway's 401", async () => {
    const { aiSdkModel } = await adapterOn(major);
    const { connection, bodies } = await loopback(() => ({
      status: 401,
      json: { error: { type: 'authentication_error', message: 'No.' } },
    }));
    vi.stubGlobal('AI_SDK_DEFAULT_PROVIDER', major.ai.createGateway(connection));
    onTestFinished(() => void vi.unstubAllGlobals());
    await expect(aiSdkModel('openai/gpt-4o').generate(request)).rejects.toMatchObject({ status: 401 });
    expect(bodies).toMatchObject([{ responseFormat: { schema } }]);
    expect(occurrences(bodies, '"ace"')).toBe(0);
  });

  it('neither injects nor records through a wrapped model', async () => {
    const { aiSdkModel, aceMiddleware } = await adapterOn(major);
    const { ace, runs } = harness();
    await addRule(ace);
    const inner = mockModel(major, [{ text: '{}' }]);
    const middleware = [major.ai.defaultSettingsMiddleware({ settings: { temperature: 0 } }), aceMiddleware(ace)];
    expect((await aiSdkModel(major.ai.wrapLanguageModel({ model: inner, middleware })).generate(request)).text).toBe(
      '{}',
    );
    expect(occurrences(inner.requests, rule)).toBe(0);
    expect(await runs()).toEqual([]);
  });

  it.each([
    ['refusal', chatAnswer('', 'content_filter')],
    ['cut-off reply', chatAnswer('{"key_insight":"Always ref', 'length')],
    ['reply of another shape', chatAnswer('{"answer":42}')],
  ])("leaves the playbook unchanged after a Reflector's %s", async (_name, answer) => {
    const { ace } = harness({ model: (await onOpenAi(() => answer)).model });
    const report = await ace.learn([{ input: 'Refund $900.', output: 'Refunded.', feedback: { score: 0 } }]);
    expect(report).toMatchObject({ learned: [], failed: { length: 1 } });
    expect(await ace.playbook().get()).toEqual({ revision: 0, bullets: [] });
  });
});
