import { HumanMessage, SystemMessage } from '@langchain/core/messages';
import { RunnableLambda } from '@langchain/core/runnables';
import { anthropicPromptCachingMiddleware, createAgent, createMiddleware, tool } from 'langchain';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { FakeModel } from '../test/fake-model.ts';
import { anthropic, openai, openaiReply } from '../test/providers.ts';
import { ask, blocksIn, contents, setUp } from '../test/setup.ts';
import { addPlaybook, withAce } from './index.ts';

const text = (value: string, rest: object = {}) => ({ type: 'text' as const, text: value, ...rest });

it('makes a system message where there is none, and joins one that came as input', async () => {
  const { ace, block } = await setUp();
  const model = new FakeModel(['Hello.']);
  const agent = withAce(createAgent({ model }), ace);
  await agent.invoke(ask('Hi.'));
  const result = await agent.invoke({ messages: [new SystemMessage('Be brief.'), new HumanMessage('Hi.')] });

  expect(model.requests.map(contents)).toEqual([
    [block, 'Hi.'],
    [`Be brief.\n\n${block}`, 'Hi.'],
  ]);
  expect(blocksIn(result)).toBe(0);
});

it('outlasts middleware that overwrites the prompt', async () => {
  const { ace, block, onlyRun } = await setUp();
  const model = new FakeModel(['Hello.']);
  const overwrite = createMiddleware({
    name: 'Overwrite',
    wrapModelCall: (request, handler) => handler({ ...request, systemPrompt: 'Be kind.' }),
  });
  await withAce(createAgent({ model, systemPrompt: 'Be brief.', middleware: [overwrite] }), ace).invoke(ask());

  expect(model.requests[0]?.[0]?.content).toEqual([text(`Be kind.\n\n${block}`)]);
  expect((await onlyRun()).instructions).toBe('Be kind.');
});

it.each(['system', 'user'] as const)('takes the place of a block that ends the system text (%s)', async (placement) => {
  const { ace, block, onlyRun } = await setUp({ placement });
  const model = new FakeModel(['Hello.']);
  await withAce(createAgent({ model, systemPrompt: block }), ace).invoke(ask());

  expect(blocksIn(model.requests)).toBe(1);
  expect(blocksIn({ ...(await onlyRun()), block: null })).toBe(0);
});

describe("Anthropic's cache", () => {
  const mark = { cache_control: { type: 'ephemeral' } };
  const marked = (count: number, rest: object = mark) => Array.from({ length: count }, () => text('Be brief.', rest));
  const hourMark = { cache_control: { type: 'ephemeral', ttl: '1h' } };
  const markedTool = tool(() => '', { name: 'noop', schema: z.object({}), extras: mark });
  const caching = (ttl: '5m' | '1h') => [anthropicPromptCachingMiddleware({ ttl, minMessagesToCache: 0 })];

  it.each([
    ['three marks', marked(3), {}, true],
    ['four marks', marked(4), {}, false],
    ['three marks and a marked tool', marked(3), { tools: [markedTool] }, false],
    ['a one-hour mark before it', marked(1, hourMark), {}, true],
    ['the caching middleware', marked(1), { middleware: caching('5m') }, true],
    ['the caching middleware at one hour', marked(1, hourMark), { middleware: caching('1h') }, false],
  ])("with %s, the app's marks stay and the block gets one if it is free", async (_name, content, rest, isMarked) => {
    const { ace, block } = await setUp();
    const { model, bodies } = anthropic();
    const agent = createAgent({ model, systemPrompt: new SystemMessage({ content }), ...rest });
    for (const _ of [1, 2, 3]) await withAce(agent, ace).invoke(ask(), { context: {} });

    expect(bodies[2]?.system).toEqual([...content, text(block, isMarked ? mark : {})]);
  });

  it('is not mentioned to another provider, and nor is the run id', async () => {
    const { ace } = await setUp();
    const { model, bodies } = openai((body) => openaiReply(body, 'Hello.'));
    const agent = withAce(createAgent({ model }), ace);
    const { messages } = await agent.invoke(ask());
    await agent.invoke({ messages: [...messages, new HumanMessage('Thanks.')] });

    expect(bodies.map(blocksIn)).toEqual([1, 1]);
    expect(JSON.stringify(bodies)).not.toMatch(/cache_control|ace_/);
  });
});

it('addPlaybook keeps a string a string, and the block apart for Claude alone', async () => {
  const { ace, block } = await setUp();
  const [claude, gpt] = [anthropic(), openai((body) => openaiReply(body, 'Hello.'))];
  const messages = [new SystemMessage('Be brief.'), new HumanMessage('Hi.')];
  for (const { model } of [claude, gpt])
    await withAce(RunnableLambda.from(addPlaybook).pipe(model), ace).invoke(messages);

  expect(claude.bodies[0]?.system).toEqual([text('Be brief.'), text(block)]);
  expect(gpt.bodies[0]?.messages).toMatchObject([{ content: `Be brief.\n\n${block}` }, { content: 'Hi.' }]);
  expect(contents(messages)).toEqual(['Be brief.', 'Hi.']);
});
