import '../test/offline.ts';
import type { MastraDBMessage } from '@mastra/core/agent';
import { createDurableAgent } from '@mastra/core/agent/durable';
import { Mastra } from '@mastra/core/mastra';
import type { Processor } from '@mastra/core/processors';
import { InMemoryStore } from '@mastra/core/storage';
import { createTool } from '@mastra/core/tools';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { mockModel } from '../test/mock-model.ts';
import { app, blocksPerRequest, call, engine, inThread, lesson } from '../test/setup.ts';
import { aceProcessor, runIdOf } from './index.ts';

it('works in the lists of an agent without memory', async () => {
  const { ace, onlyRun } = await engine();
  const processor = aceProcessor(ace, { scope: ({ agentId }) => [agentId ?? ''] });
  const config = { memory: undefined, inputProcessors: [processor], outputProcessors: [processor] };
  const { agent, requests } = app(ace, [{ ...call('lookup'), text: 'Let me see.' }, 'Shipped.'], config);
  const result = await agent.generate('Where is it?');

  expect(blocksPerRequest(requests)).toEqual([1, 1]);
  expect(await onlyRun(['support'])).toMatchObject({
    id: await runIdOf(result),
    output: 'Shipped.',
    steps: [
      { text: 'Let me see.', usage: { inputTokens: 10, outputTokens: 3 } },
      { name: 'lookup' },
      { text: 'Shipped.', usage: { inputTokens: 11, outputTokens: 3 } },
    ],
  });
});

it.each([
  ['a tool that throws', call('lookup', 0), 'There is no order 0.'],
  ['an unknown tool', call('teleport'), 'teleport'],
  ['invalid arguments', call('lookup', 'first'), 'expected number'],
])('learns from %s', async (_, reply, message) => {
  const { ace, onlyRun } = await engine();
  await app(ace, [reply, 'Sorry.']).agent.generate('Where is it?', inThread);

  expect((await onlyRun()).steps[1]).toMatchObject({ type: 'tool', error: expect.stringContaining(message) });
  expect(await ace.playbook().render({ userId: 'ada' })).toContain(lesson);
});

it('keeps the whole loop when each step is saved', async () => {
  const { ace, onlyRun } = await engine();
  const { agent } = app(ace, [call('lookup', 0), call('lookup'), 'Shipped.']);
  const stream = await agent.stream('Where is it?', { ...inThread, savePerStep: true });
  const id = await runIdOf(stream);

  const run = await onlyRun();
  expect(run).toMatchObject({ id, output: 'Shipped.' });
  expect(run.steps.map(({ type }) => type)).toEqual(['model', 'tool', 'model', 'tool', 'model']);
});

describe('outcomes', () => {
  it.each([
    ['maxSteps', call('lookup'), 2],
    ['the token limit', { text: 'It is', finishReason: 'length' }, 1],
    ['a content filter', { text: 'It is', finishReason: 'content-filter' }, 1],
  ])('%s cuts a run off', async (_, reply, steps) => {
    const { ace, onlyRun } = await engine();
    await app(ace, [reply]).agent.generate('Where is it?', { ...inThread, maxSteps: 1 });

    const run = await onlyRun();
    expect([run.outcome, run.steps.length]).toEqual(['cut-off', steps]);
  });

  it('a fallback model completes the run that the first one failed', async () => {
    const { ace, onlyRun } = await engine();
    const [first, second] = [mockModel([new Error('Overloaded.')]), mockModel(['Hi.'], 'claude-mock')];
    const model = [first, second].map((each) => ({ model: each, maxRetries: 0 }));
    await app(ace, [], { model }).agent.generate('Hello.', inThread);

    expect(await onlyRun()).toMatchObject({ outcome: 'completed', output: 'Hi.' });
    expect(blocksPerRequest([...first.requests, ...second.requests])).toEqual([1, 1]);
  });

  it('a stream that nobody reads is still recorded', async () => {
    const { ace, runs } = await engine();
    await app(ace, [call('lookup'), 'Shipped.']).agent.stream('Where is it?', inThread);

    await expect.poll(() => runs()).toMatchObject([{ outcome: 'completed', output: 'Shipped.' }]);
  });

  it.each([
    ['processInput', []],
    ['processOutputStream', ['abandoned']],
    ['processOutputStep', ['aborted']],
    ['processOutputResult', ['abandoned']],
  ])('a tripwire in %s leaves no open run and records no blocked text', async (hook, outcomes) => {
    const { ace, runs, teacher } = await engine({ idleMs: 0, metric: () => 0 });
    type Args = { abort(reason: string): never; part?: { type: string } };
    const trip = ({ abort, part }: Args): unknown => (part && part.type !== 'text-delta' ? part : abort('Blocked.'));
    const list = hook === 'processInput' ? 'inputProcessors' : 'outputProcessors';
    const { agent } = app(ace, ['A secret.'], { [list]: [{ id: 'guard', [hook]: trip }] });

    expect((await agent.generate('Hello.', inThread)).tripwire?.reason).toBe('Blocked.');
    const all = await runs();
    expect(all.map(({ outcome }) => outcome)).toEqual(outcomes);
    expect(JSON.stringify(all)).not.toContain('secret');
    expect(teacher.requests).toEqual([]);
  });

  it("a processor's retry stays in the run, and its reminder is not the input", async () => {
    const { ace, onlyRun } = await engine({ placement: 'user' });
    const critic = {
      id: 'critic',
      processOutputStep: ({ text, abort, messageList }) =>
        text === 'No.' ? abort('Be polite.', { retry: true }) : messageList,
    } satisfies Processor;
    const { agent, requests } = app(ace, ['No.', 'Sorry, no.'], { outputProcessors: [critic], maxProcessorRetries: 1 });
    await agent.generate('A refund?', inThread);

    expect(await onlyRun()).toMatchObject({ input: 'A refund?', outcome: 'completed', output: 'Sorry, no.' });
    expect(requests[1]?.prompt[1]?.content).toMatchObject([
      { text: expect.stringMatching(/^A refund\?\n\n# Lessons/) },
    ]);
    expect(blocksPerRequest(requests)).toEqual([1, 1]);
  });
});

it("records input and output as the app's processors have redacted them", async () => {
  const { ace, onlyRun } = await engine();
  const redact = ({ messages }: { messages: MastraDBMessage[] }): MastraDBMessage[] =>
    messages.map((message) => ({
      ...message,
      content: JSON.parse(JSON.stringify(message.content).replaceAll('hunter2', '***')),
    }));
  const { agent } = app(ace, [{ ...call('lookup'), text: 'Trying hunter2.' }, 'It is hunter2.'], {
    inputProcessors: [{ id: 'in', processInput: redact }],
    outputProcessors: [{ id: 'out', processOutputResult: redact }],
  });
  const result = await agent.generate('Is it hunter2?', inThread);

  const run = await onlyRun();
  expect(run).toMatchObject({ id: await runIdOf(result), input: 'Is it ***?', output: 'It is ***.' });
  expect(JSON.stringify(run)).not.toContain('hunter2');
});

it('replaces the tool calls that the app redacts, also those from before an approval', async () => {
  const { ace, onlyRun } = await engine();
  const redact = ({ messages }: { messages: MastraDBMessage[] }): MastraDBMessage[] =>
    messages.map((message) => ({
      ...message,
      content: JSON.parse(JSON.stringify(message.content).replaceAll('Order 7', '***')),
    }));
  const script = [{ ...call('lookup', 7), text: 'Order 7, you say.' }, call('refund'), 'Done.'];
  const { agent } = app(ace, script, { outputProcessors: [{ id: 'out', processOutputResult: redact }] });
  const { runId = '' } = await agent.generate('A refund.', inThread);
  await agent.approveToolCallGenerate({ runId });

  expect((await onlyRun()).steps).toMatchObject([
    { text: '***, you say.', usage: { inputTokens: 10 } },
    { output: '*** has shipped.' },
    {},
    { output: 'Refunded.' },
    { text: 'Done.' },
  ]);
});

it.each(['agent', 'call', 'lists'])('never stores tool calls that a processor of the %s redacts', async (where) => {
  const { ace, runs, onlyRun } = await engine();
  const seen: unknown[] = [];
  const redact: Processor & Required<Pick<Processor, 'processOutputResult'>> = {
    id: 'out',
    async processOutputResult({ messages }) {
      seen.push(await runs());
      return messages.map((message) => ({
        ...message,
        content: JSON.parse(JSON.stringify(message.content).replace(/\b987654321\b/g, '1')),
      }));
    },
  };
  const processor = aceProcessor(ace);
  const config = {
    agent: { outputProcessors: [redact] },
    lists: { memory: undefined, inputProcessors: [processor], outputProcessors: [redact, processor] },
  }[where];
  const { agent } = app(ace, [call('lookup', 987654321), call('lookup', 0), 'Done.'], config);
  await agent.generate('Where is it?', config ? {} : { ...inThread, outputProcessors: [redact] });

  const run = await onlyRun();
  expect(seen).toMatchObject([[{ id: run.id }]]);
  expect(JSON.stringify([seen, run])).not.toContain('987654321');
  expect(run.steps).toMatchObject([
    { toolCalls: [{ input: '{"order":1}' }] },
    { input: '{"order":1}', output: 'Order 1 has shipped.' },
    {},
    { error: expect.stringContaining('There is no order 0.') },
    { text: 'Done.' },
  ]);
});

it('records a file as its media type', async () => {
  const { ace, onlyRun } = await engine();
  const file = { type: 'file', mediaType: 'image/png', data: 'data:image/png;base64,AAAA' } as const;
  await app(ace).agent.generate([{ role: 'user', content: [{ type: 'text', text: 'What is this?' }, file] }]);

  expect((await onlyRun()).input).toBe('What is this?\n[file: image/png]');
});

it('takes a message that is sent as a signal for the input', async () => {
  const { ace, runs } = await engine();
  const { agent } = app(ace);
  await agent.generate('Hello.', inThread);
  agent.sendMessage('A refund?', { resourceId: 'ada', threadId: 'chat' });

  await expect
    .poll(async () => (await runs()).find(({ input }) => input === 'A refund?'))
    .toMatchObject({ outcome: 'completed', steps: [{ text: 'Done.' }] });
});

describe('structured output', () => {
  const schema = z.object({ shipped: z.boolean() });

  it('is recorded as its JSON', async () => {
    const { ace, onlyRun } = await engine();
    const result = await app(ace, ['{"shipped":true}']).agent.generate('Shipped?', { structuredOutput: { schema } });

    expect(result.object).toEqual({ shipped: true });
    expect(await onlyRun()).toMatchObject({ id: await runIdOf(result), output: '{"shipped":true}' });
  });

  it.each([
    ['warn', '{"shipped":"yes"}', ['schema']],
    ['fallback', '{"shipped":"yes"}', ['schema']],
    ['fallback', '{"shipped":false}', []],
  ] as const)('with the strategy %s, %s gives the signals %j', async (errorStrategy, text, sources) => {
    const { ace, onlyRun } = await engine();
    const structuredOutput = { schema, errorStrategy, fallbackValue: { shipped: false } } as never;
    await app(ace, [text]).agent.generate('Shipped?', { structuredOutput });

    expect((await onlyRun()).feedback.map(({ source }) => source)).toEqual(sources);
  });

  it('is no signal for a list, which Mastra wraps', async () => {
    const { ace, onlyRun } = await engine();
    const { agent } = app(ace, ['{"elements":[{"shipped":true}]}']);
    const result = await agent.generate('Shipped?', { structuredOutput: { schema: z.array(schema) } });

    expect(result.object).toEqual([{ shipped: true }]);
    expect((await onlyRun()).feedback).toEqual([]);
  });

  it.each([false, true])('by a second model makes no second run (useAgent: %s)', async (useAgent) => {
    const { ace, onlyRun } = await engine();
    const structuredOutput = { schema, model: mockModel(['{"shipped":true}']), useAgent };
    const result = await app(ace, ['It has.']).agent.generate('Shipped?', { ...inThread, structuredOutput });

    expect(result.object).toEqual({ shipped: true });
    expect(await onlyRun()).toMatchObject({ id: await runIdOf(result), output: 'It has.' });
  });
});

it('follows a durable agent', async () => {
  const { ace, runs, errors } = await engine();
  const { agent, requests } = app(ace, [call('lookup', 0), 'Sorry.']);
  const durable = createDurableAgent({ agent });
  new Mastra({ agents: { durable }, storage: new InMemoryStore(), logger: false });
  const stream = await durable.stream('Where is it?', inThread);
  await stream.output.consumeStream();

  expect(blocksPerRequest(requests)).toEqual([1, 1]);
  await expect
    .poll(() => runs())
    .toMatchObject([
      {
        id: await runIdOf(stream),
        outcome: 'completed',
        steps: [{ type: 'model' }, { error: expect.any(String) }, { text: 'Sorry.' }],
      },
    ]);
  expect(await ace.runs.get(stream.runId)).toBeDefined();
  expect(errors).toEqual([]);
  stream.cleanup();
});

it("takes a durable agent's abort for one", async () => {
  const { ace, runs } = await engine();
  const controller = new AbortController();
  const { agent } = app(ace, ({ prompt }) => {
    if (prompt.at(-1)?.role !== 'tool') return call('lookup', 0);
    controller.abort();
    return controller.signal.reason as Error;
  });
  const durable = createDurableAgent({ agent });
  new Mastra({ agents: { durable }, storage: new InMemoryStore(), logger: false });
  const stream = await durable.stream('Where is it?', { ...inThread, abortSignal: controller.signal });
  await stream.output.consumeStream();

  await expect.poll(() => runs()).toMatchObject([{ outcome: 'aborted' }]);
  stream.cleanup();
});

it('takes an abort inside a tool for one', async () => {
  const { ace, runs, teacher } = await engine();
  const controller = new AbortController();
  const execute = async (): Promise<never> => {
    controller.abort();
    throw controller.signal.reason;
  };
  const tools = { slow: createTool({ id: 'slow', description: 'Slow.', execute }) };
  await app(ace, [{ tool: 'slow' }], { tools }).agent.generate('Go.', { ...inThread, abortSignal: controller.signal });

  await expect.poll(() => runs()).toMatchObject([{ outcome: 'aborted' }]);
  expect(teacher.requests).toEqual([]);
});

it('reports a failure of its own, and the call succeeds', async () => {
  const { ace, errors } = await engine();
  const broken = { ...ace, '~internal': { beginCall: () => Promise.reject(new Error('Broken.')) } };

  expect((await app(broken).agent.generate('Hello.', inThread)).text).toBe('Done.');
  expect(errors).toMatchObject([{ message: expect.stringContaining('Broken.') }]);
});

it('records a tool that the provider ran, with the answer that follows it', async () => {
  const { ace, onlyRun } = await engine();
  const search = { toolCallId: 'search-1', toolName: 'search', providerExecuted: true };
  const before = [
    { type: 'tool-call', ...search, input: '{}' },
    { type: 'tool-result', ...search, result: 'Oslo' },
  ];
  await app(ace, [{ before, text: 'In Oslo.' }]).agent.generate('Where is it?', inThread);

  expect(await onlyRun()).toMatchObject({
    outcome: 'completed',
    output: 'In Oslo.',
    steps: [{ toolCalls: [{ name: 'search' }] }, { name: 'search', output: 'Oslo' }],
  });
});

it.each(['processLLMRequest', 'processOutputStream', 'processOutputResult'])(
  'lets `waitUntil` go after a tripwire in %s',
  async (hook) => {
    const held: Promise<unknown>[] = [];
    const { ace } = await engine({ idleMs: 600_000, waitUntil: (work) => held.push(work) });
    type Args = { abort(reason: string): never; part?: { type: string } };
    const trip = ({ abort, part }: Args): unknown => (part && part.type !== 'text-delta' ? part : abort('Blocked.'));
    const list = hook === 'processLLMRequest' ? 'inputProcessors' : 'outputProcessors';
    await app(ace, ['A secret.'], { [list]: [{ id: 'guard', [hook]: trip }] }).agent.generate('Hello.', inThread);

    expect(held).not.toEqual([]);
    await expect(Promise.all(held)).resolves.toBeDefined();
  },
);
