import { RunnableLambda } from '@langchain/core/runnables';
import { MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { createAgent, tool } from 'langchain';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { callOf, FakeModel } from '../test/fake-model.ts';
import { ask, blocksIn, setUp, thread } from '../test/setup.ts';
import { type AceCallContext, addPlaybook, withAce } from './index.ts';

function delegatingTo(work: () => Promise<unknown>) {
  const delegate = tool(() => work().then(() => 'Found it.'), { name: 'delegate', schema: z.object({}) });
  return createAgent({ model: new FakeModel([callOf('delegate'), 'Done.']), tools: [delegate] });
}

const ownThread = { configurable: { thread_id: 'own' } };
const forAcme = { configurable: { ...thread.configurable, ace: { scope: ['acme'] } } };

it('a call that opens a thread outside any graph inherits no tenant, as LangGraph distrusts that config', async () => {
  const { ace, runs } = await setUp();
  const agent = withAce(createAgent({ model: new FakeModel(['Hello.']) }), ace);
  await RunnableLambda.from(() => agent.invoke(ask(), ownThread)).invoke('', forAcme);

  expect([(await runs()).length, (await runs(['acme'])).length]).toEqual([1, 0]);
});

describe('the tenant is kept', () => {
  it.each([
    ['a thread', ownThread],
    ['a user', { configurable: { ace: { userId: 'ada' } } }],
  ])('by a sub-agent that is given %s of its own', async (_, config) => {
    const { ace, runs } = await setUp();
    const child = withAce(createAgent({ model: new FakeModel(['Hello.']) }), ace);
    await withAce(
      delegatingTo(() => child.invoke(ask(), config)),
      ace,
    ).invoke(ask(), forAcme);

    expect([(await runs()).length, (await runs(['acme'])).length]).toEqual([0, 2]);
  });

  it('by a chain in a tool that is given settings of its own', async () => {
    const { ace, runs } = await setUp();
    const chain = withAce(RunnableLambda.from(addPlaybook).pipe(new FakeModel(['Hello.'])), ace);
    await delegatingTo(() => chain.invoke('Hi.', { configurable: { tone: 'dry' } })).invoke(ask(), forAcme);

    expect([(await runs()).length, (await runs(['acme'])).length]).toEqual([0, 1]);
  });

  it('from the defaults, by a call that names only its user', async () => {
    const { ace, onlyRun } = await setUp();
    const agent = withAce(createAgent({ model: new FakeModel(['Hello.']) }), ace).withConfig(forAcme);
    await agent.invoke(ask(), { configurable: { ace: { userId: 'ada' } } });

    expect((await onlyRun(['acme'])).userId).toBe('ada');
  });

  it.each(['chain', 'graph', 'agent'] as const)('from each withConfig of a wrapped %s', async (kind) => {
    const { ace, onlyRun } = await setUp();
    const model = new FakeModel(['Hello.']);
    const chain = RunnableLambda.from(async ({ messages }: ReturnType<typeof ask>) => ({
      messages: [await model.invoke(await addPlaybook(messages))],
    }));
    const graph = new StateGraph(MessagesAnnotation).addNode('answer', chain as never).addEdge(START, 'answer');
    const target = { chain, graph: graph.compile(), agent: createAgent({ model }) }[kind] as typeof chain;
    await withAce(target, ace)
      .withConfig(forAcme)
      .withConfig({ configurable: { ace: { conversationId: 'chat' } } })
      .withConfig({ tags: ['shop'] })
      .invoke(ask(), { configurable: { ace: { userId: 'ada' } } });

    expect(await onlyRun(['acme'])).toMatchObject({ userId: 'ada', conversationId: 'chat' });
  });

  it('from the context, by addPlaybook inside a function', async () => {
    const { ace, onlyRun } = await setUp();
    const model = new FakeModel(['Hello.']);
    const answer = RunnableLambda.from(async (question: string) => model.invoke(await addPlaybook(question)));
    const scope = ({ context }: AceCallContext<{ tenant: string }>) => [context.tenant];
    const config = { tags: [], context: { tenant: 'acme' } };
    await withAce(answer, ace, { scope }).invoke('Hi.', config);

    expect([(await onlyRun(['acme'])).output, blocksIn(model.requests)]).toEqual(['Hello.', 1]);
  });
});

it.each([
  ["takes the graph's scope", {}, [0, 1]],
  ['keeps a scope of its own', { scope: [] }, [1, 0]],
])('a wrapped agent in a wrapped graph %s', async (_, identity, counts) => {
  const { ace, errors, runs } = await setUp();
  const child = withAce(createAgent({ model: new FakeModel(['Hello.']) }), ace, identity);
  const graph = new StateGraph(MessagesAnnotation).addNode('child', child.graph).addEdge(START, 'child').compile();
  const scope = ({ context }: AceCallContext<{ tenant: string }>) => [context.tenant];
  await withAce(graph, ace, { scope }).invoke(ask(), { context: { tenant: 'acme' } });

  expect([(await runs()).length, (await runs(['acme'])).length]).toEqual(counts);
  expect(errors).toEqual([]);
});

it("a sub-agent on another Ace takes its parent's tenant and user, and is its child", async () => {
  const [parent, billing] = [await setUp(), await setUp({ name: 'billing' })];
  const child = withAce(createAgent({ model: new FakeModel(['Hello.']) }), billing.ace);
  const supervisor = delegatingTo(() => child.invoke(ask('Hi.')));
  await withAce(supervisor, parent.ace, { scope: ['acme'], userId: 'ada' }).invoke(ask());

  const { id: runId, children } = await parent.onlyRun(['acme']);
  const run = await billing.onlyRun(['acme']);
  expect(run).toMatchObject({ userId: 'ada', parent: { name: 'support', runId } });
  expect(children).toMatchObject([{ name: 'billing', runId: run.id }]);
});
