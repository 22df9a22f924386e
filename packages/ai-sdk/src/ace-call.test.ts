import { getEventListeners } from 'node:events';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { complete, majors, majorsAndModes } from '../test/majors.ts';
import { httpError } from '../test/mock-model.ts';
import { app, ignore, lookup, lookupTool, occurrences } from '../test/setup.ts';
import { aceCall, runIdOf } from './index.ts';

const prompt = 'Where is my order?';

describe.each(majorsAndModes)('aceCall on AI SDK $version, $mode', (major) => {
  const loop = { tools: lookupTool(), stopWhen: major.ai.stepCountIs(2), prompt };

  it("knows the id up front and keeps the app's options and callbacks", async () => {
    const { model, requests, onlyRun } = await app(major, [lookup(), { text: 'Shipped.' }]);
    const callbacks = { onStepFinish: vi.fn(), onFinish: vi.fn() };
    const providerOptions = { mock: { effort: 'low' }, ace: { scope: ['acme'] } };
    const call = aceCall();
    const result = await complete(major, call.track({ ...loop, ...callbacks, model, providerOptions }));
    expect(await runIdOf(result)).toBe(call.runId);
    expect(await onlyRun(['acme'])).toMatchObject({ id: call.runId, outcome: 'completed', steps: { length: 3 } });
    expect(requests[0]?.providerOptions).toEqual({ mock: { effort: 'low' } });
    expect(callbacks.onStepFinish).toHaveBeenCalledTimes(2);
    expect(callbacks.onFinish).toHaveBeenCalledTimes(major.version === 5 && major.mode === 'generate' ? 0 : 1);
  });

  it('records the last tool result when `stopWhen` ends the loop', async () => {
    const { model, teacher, onlyRun } = await app(major, [lookup(1), lookup(2)]);
    const tools = lookupTool(({ order }) => (order === 1 ? 'shipped' : Promise.reject(new Error('No such order.'))));
    const { signal } = new AbortController();
    const getListeners = (): number => getEventListeners(signal, 'abort').length;
    await complete(major, aceCall().track({ ...loop, model, tools, abortSignal: signal }));
    expect(await onlyRun()).toMatchObject({
      outcome: 'cut-off',
      steps: [{}, { output: 'shipped' }, {}, { input: '{"order":2}', error: 'No such order.' }],
    });
    expect(occurrences(teacher.requests[0], 'No such order.')).toBeGreaterThan(0);
    // The mock model's streams keep listeners of their own.
    if (major.mode === 'generate') expect(getListeners()).toBe(0);
  });

  it("tracks an agent through its constructor's settings", async () => {
    const { model, onlyRun } = await app(major, [lookup()]);
    const call = aceCall();
    const agent = new major.Agent(call.track({ model, tools: loop.tools, stopWhen: loop.stopWhen }));
    await (await agent[major.mode]({ prompt })).text;
    await expect.poll(() => onlyRun()).toMatchObject({ id: call.runId, outcome: 'cut-off', steps: { length: 4 } });
  });

  it('keeps waiting when one of two calls is for the client', async () => {
    const { model, onlyRun } = await app(major, [
      {
        calls: [
          { id: 'a', name: 'ask' },
          { id: 'b', name: 'lookup' },
        ],
      },
    ]);
    await complete(
      major,
      aceCall().track({ ...loop, model, tools: { ...loop.tools, ask: { inputSchema: z.object({}) } } }),
    );
    expect(await onlyRun()).toMatchObject({ outcome: 'waiting', steps: [{}, { output: 'shipped' }] });
  });

  it('records an abort inside a tool, which teaches nothing', async () => {
    const { ace, model, teacher, onlyRun } = await app(major, [lookup()]);
    const controller = new AbortController();
    const tools = lookupTool(async () => {
      await expect.poll(async () => (await ace.runs.list())[0]?.outcome).toBe('waiting');
      controller.abort();
      throw controller.signal.reason;
    });
    await complete(major, aceCall().track({ model, prompt, tools, abortSignal: controller.signal })).catch(ignore);
    expect((await onlyRun()).outcome).toBe('aborted');
    expect(teacher.requests).toEqual([]);
  });

  it('stays failed when the second request fails', async () => {
    const { model, onlyRun } = await app(major, [lookup(), httpError(major, 401)]);
    const onError = vi.fn();
    await complete(major, aceCall().track({ ...loop, model, onError })).catch(onError);
    expect(onError).toHaveBeenCalledOnce();
    expect(await onlyRun()).toMatchObject({ outcome: 'failed', steps: [{}, { output: 'shipped' }] });
  });

  it('wraps the function itself, and sees an error between steps', async () => {
    const { model, onlyRun } = await app(major, [lookup()]);
    const call = aceCall();
    const ai = {
      ...major.ai,
      generateText: call.track(major.ai.generateText),
      streamText: call.track(major.ai.streamText),
    };
    const error = new Error('No context left.');
    const onError = vi.fn();
    const prepareStep = ({ stepNumber }: { stepNumber: number }): Promise<undefined> | undefined =>
      stepNumber > 0 ? Promise.reject(error) : undefined;
    await complete({ ...major, ai }, { ...loop, model, prepareStep, onError: (event) => onError(event.error) }).catch(
      onError,
    );
    expect(onError).toHaveBeenCalledWith(error);
    expect(await onlyRun()).toMatchObject({ id: call.runId, outcome: 'failed' });
  });

  it('completes under the same id after a retry of the first step', async () => {
    const { model, onlyRun } = await app(major, [httpError(major, 503), { text: 'Shipped.' }]);
    const call = aceCall();
    await complete(major, call.track({ model, prompt }));
    expect(await onlyRun()).toMatchObject({ id: call.runId, outcome: 'completed', steps: { length: 1 } });
  });
});

describe.each(majors)('aceCall on a stream of AI SDK $version', (major) => {
  const { ai } = major;
  const broken = { parts: [{ type: 'error', error: new Error('Overloaded.') }] };

  it('stays failed when `onFinish` follows `onError`', async () => {
    const { model, onlyRun } = await app(major, [{ ...broken, ...lookup() }]);
    const events: string[] = [];
    const callbacks = { onError: () => void events.push('error'), onFinish: () => void events.push('finish') };
    await ai.streamText(aceCall().track({ model, prompt, tools: lookupTool(), ...callbacks })).consumeStream();
    expect(events).toEqual(['error', 'finish']);
    expect((await onlyRun()).outcome).toBe('failed');
  });

  it('records an error between steps, and still logs it for an app without `onError`', async () => {
    const log = vi.spyOn(console, 'error').mockImplementation(ignore);
    onTestFinished(() => log.mockRestore());
    const { model, onlyRun } = await app(major, [lookup()]);
    const error = new Error('No context left.');
    const prepareStep = ({ stepNumber }: { stepNumber: number }): Promise<undefined> | undefined =>
      stepNumber > 0 ? Promise.reject(error) : undefined;
    await ai
      .streamText(aceCall().track({ model, prompt, tools: lookupTool(), stopWhen: ai.stepCountIs(3), prepareStep }))
      .consumeStream();
    expect((await onlyRun()).outcome).toBe('failed');
    expect(log).toHaveBeenCalledWith(error);
  });

  it.runIf(major.version === 7)('joins the new callback names, and lets `onError` ask for a retry', async () => {
    const error = Object.assign(httpError(major, 400), { isRetryable: false });
    const { model, onlyRun } = await app(major, [{ parts: [{ type: 'error', error }] }, lookup()]);
    const callbacks = { onStepEnd: vi.fn(), onEnd: vi.fn(), onError: () => ({ retry: true as const }) };
    await ai
      .streamText(aceCall().track({ model, prompt, tools: lookupTool(), streamRetries: 0, ...callbacks }))
      .consumeStream();
    expect(await onlyRun()).toMatchObject({ outcome: 'cut-off', steps: { length: 2 } });
    expect(callbacks.onStepEnd).toHaveBeenCalledOnce();
    expect(callbacks.onEnd).toHaveBeenCalledOnce();
  });
});
