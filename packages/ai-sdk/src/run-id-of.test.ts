import { describe, expect, it } from 'vitest';
import { complete, majors, majorsAndModes, responseMessages, uiMessage } from '../test/majors.ts';
import { httpError, mockModel } from '../test/mock-model.ts';
import { app, collect, ignore, lookup, lookupTool } from '../test/setup.ts';
import { runIdOf } from './index.ts';

const prompt = 'Where is my order?';

describe.each(majorsAndModes)('runIdOf on AI SDK $version, $mode', (major) => {
  it("reads a result and stored messages, and the provider's metadata survives", async () => {
    const metadata = { mock: { itemId: 'item-1' } };
    const { model, onlyRun } = await app(major, [{ text: 'One moment.', metadata, ...lookup() }]);
    const result = await complete(major, { model, prompt, tools: lookupTool() });
    const { id } = await onlyRun();
    const messages = JSON.parse(JSON.stringify(await responseMessages(result)));
    expect([await runIdOf(result), await runIdOf(messages), await runIdOf(messages[0])]).toEqual([id, id, id]);
    expect(await result.providerMetadata).toMatchObject(metadata);
    expect(messages[0].content).toMatchObject([{ providerOptions: metadata }, { providerOptions: metadata }]);
  });

  it('reads a result without content', async () => {
    const { model, onlyRun } = await app(major, [{}]);
    expect(await runIdOf(complete(major, { model, prompt }))).toBe((await onlyRun()).id);
  });

  it('says what to do when the model was not wrapped', async () => {
    const result = await complete(major, { model: mockModel(major, [{ text: 'Shipped.' }]), prompt });
    await expect(runIdOf(result)).rejects.toMatchObject({
      code: 'not-found',
      message: expect.stringContaining('aceMiddleware'),
    });
  });
});

describe.each(majors)('runIdOf on a stream of AI SDK $version', (major) => {
  const { ai } = major;
  const text = (end?: object, delta?: object): Record<string, unknown>[] => [
    { type: 'text-start', id: 'a', providerMetadata: { mock: { at: 'start' } } },
    { type: 'text-delta', id: 'a', delta: 'It has ' },
    { type: 'text-delta', id: 'a', delta: 'shipped.', providerMetadata: delta },
    { type: 'text-end', id: 'a', providerMetadata: end },
  ];

  it.each([
    ['start', text()],
    ['delta', text(undefined, { mock: { at: 'delta' } })],
    ['end', text({ mock: { at: 'end' } })],
  ])("finds the id in a UI message beside the provider's metadata from the text's %s", async (at, parts) => {
    const { model, onlyRun } = await app(major, [{ parts }]);
    const message = await uiMessage(major, ai.streamText({ model, prompt }));
    expect(await runIdOf(message)).toBe((await onlyRun()).id);
    expect(message.parts.at(-1)).toMatchObject({ text: 'It has shipped.', providerMetadata: { mock: { at } } });
  });

  it('finds the id in a UI message behind `smoothStream`', async () => {
    const { model, onlyRun } = await app(major, [{ text: 'It has shipped.' }]);
    const result = ai.streamText({ model, prompt, experimental_transform: ai.smoothStream({ delayInMs: null }) });
    expect(await runIdOf(await uiMessage(major, result))).toBe((await onlyRun()).id);
  });

  it('leaves the stream readable', async () => {
    const { model, onlyRun } = await app(major, [{ text: 'It has shipped.' }]);
    const result = ai.streamText({ model, prompt });
    expect(await runIdOf(result)).toBe((await onlyRun()).id);
    expect((await collect(result.textStream)).join('')).toBe('It has shipped.');
  });

  it('rejects for a stream that failed', async () => {
    const { model } = await app(major, [httpError(major, 401)]);
    await expect(runIdOf(ai.streamText({ model, prompt, onError: ignore }))).rejects.toMatchObject({
      code: 'not-found',
    });
  });
});

it.each([{}, [], { role: 'assistant', content: 'Hi.' }, { parts: [null] }, undefined as never])(
  'rejects %j',
  async (source) => {
    await expect(runIdOf(source)).rejects.toMatchObject({ name: 'AceError', code: 'not-found' });
  },
);
