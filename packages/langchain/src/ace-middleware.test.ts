import { memoryStore } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { Command, interrupt, MemorySaver } from '@langchain/langgraph';
import {
  createAgent,
  createMiddleware,
  humanInTheLoopMiddleware,
  modelRetryMiddleware,
  piiMiddleware,
  tool,
  toolStrategy,
} from 'langchain';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { callOf, FakeModel } from '../test/fake-model.ts';
import { ask, blocksIn, lookUp, readAll, setUp, summaryOf, thread } from '../test/setup.ts';
import { aceMiddleware, runIdOf } from './index.ts';

const call = callOf('look_up', { order: 0 });
const steps = ['look_up', 'Error: There is no order 0.', 'Sorry.'];

it('makes a tool loop one run, with one further graph step', async () => {
  const { ace, onlyRun } = await setUp();
  const model = new FakeModel([call, 'Sorry.']);
  const middleware = [aceMiddleware<{ tenant: string }>(ace, { scope: ({ context }) => [context.tenant] })];
  const agent = createAgent({ model, tools: [lookUp], middleware, contextSchema: z.object({ tenant: z.string() }) });
  const result = await agent.invoke(ask(), { recursionLimit: 5, context: { tenant: 'acme' } });

  const run = await onlyRun(['acme']);
  expect(run).toMatchObject({ id: await runIdOf(result), outcome: 'completed', output: 'Sorry.' });
  expect(summaryOf(run)).toEqual(steps);
  expect([model.requests.map(blocksIn), blocksIn(result)]).toEqual([[1, 1], 0]);
});

it('keeps a tenant that `withConfig` binds under its own key, and never falls back to the root', async () => {
  const { ace, runs, onlyRun, errors } = await setUp();
  const middleware = [aceMiddleware(ace, { scope: ({ configurable }) => [configurable.tenant as string] })];
  const agent = createAgent({ model: new FakeModel(() => 'Hello.'), middleware });
  const config = { configurable: { ace: { userId: 'ann' } } };
  await agent.withConfig({ configurable: { tenant: 'acme' } }).invoke(ask(), config);
  await agent.invoke(ask(), config);

  expect(await onlyRun(['acme'])).toMatchObject({ userId: 'ann' });
  expect([await runs([]), errors.map(({ code }) => code)]).toEqual([[], ['invalid-input']]);
});

it("holds the lesson of a run whose scope LangChain dropped, once a tenant's feedback has come", async () => {
  const content = 'Refunds go back to the same card.';
  const model = scriptedModel({
    reflector: { key_insight: content },
    curator: { operations: [{ type: 'add', content }] },
  });
  const { ace, block, errors } = await setUp({ model, trial: false });
  const agent = createAgent({ model: new FakeModel(['Hello.']), middleware: [aceMiddleware(ace)] });
  const bound = agent.withConfig({ configurable: { ace: { scope: ['acme'] } } });
  const runId = await runIdOf(await bound.invoke(ask(), { configurable: { ace: { userId: 'ann' } } }));
  await ace.flush();

  const feedback = { score: 0, comment: content, trusted: true };
  expect(await ace.feedback(runId, { ...feedback, scope: ['acme'] })).toEqual({ known: false });
  expect(errors).toMatchObject([{ code: 'not-found', runIds: [runId] }]);
  await ace.feedback(runId, feedback);
  await ace.flush();
  expect(await ace.playbook().render()).toBe(block);
  expect(JSON.stringify(await ace.playbook().proposals())).toContain('named no scope');
});

it("goes on learning after feedback with a mistaken scope, if that is a user's or names no run", async () => {
  const content = 'Refunds go back to the same card.';
  const model = scriptedModel({
    reflector: { key_insight: content },
    curator: { operations: [{ type: 'add', content }] },
  });
  const { ace } = await setUp({ model, trial: false });
  const agent = createAgent({ model: new FakeModel(['Hello.']), middleware: [aceMiddleware(ace)] });
  const runId = await runIdOf(await agent.invoke(ask()));
  await ace.flush();

  await ace.feedback('unknown', { score: 1, scope: ['typo'], trusted: true });
  await ace.feedback(runId, { score: 1, scope: ['typo'] });
  await ace.feedback(runId, { score: 0, comment: content, trusted: true });
  await ace.flush();
  expect(await ace.playbook().render()).toContain(content);
});

it('gives each exchange its own run, whose id is in the streamed state', async () => {
  const { ace, runs } = await setUp();
  const agent = createAgent({
    model: new FakeModel(['Hello.']),
    middleware: [aceMiddleware(ace)],
    checkpointer: new MemorySaver(),
  });
  const first = await runIdOf(await agent.invoke(ask(), thread));
  const states = await readAll(await agent.stream(ask(), { ...thread, streamMode: 'values' }));

  expect((await runs()).map(({ id }) => id).sort()).toEqual([first, await runIdOf(states)].sort());
});

it('resumes an interrupted run in another process', async () => {
  const [store, checkpointer] = [memoryStore(), new MemorySaver()];
  async function step(model: FakeModel, input: ReturnType<typeof ask> | Command) {
    const { ace, onlyRun } = await setUp({ store });
    const middleware = [humanInTheLoopMiddleware({ interruptOn: { look_up: true } }), aceMiddleware(ace)];
    await createAgent({ model, tools: [lookUp], middleware, checkpointer }).invoke(input, thread);
    return onlyRun();
  }

  expect((await step(new FakeModel([call]), ask())).outcome).toBe('waiting');
  const run = await step(new FakeModel(['Sorry.']), new Command({ resume: { decisions: [{ type: 'approve' }] } }));
  expect([run.outcome, summaryOf(run)]).toEqual(['completed', steps]);
});

it('never stores what a hook after the model redacts', async () => {
  const { ace, runs, onlyRun } = await setUp();
  const seen: unknown[] = [];
  const peek = createMiddleware({ name: 'Peek', afterModel: async () => void seen.push(await runs()) });
  const redact = piiMiddleware('order', { detector: '4711', strategy: 'redact', applyToOutput: true });
  const model = new FakeModel([{ ...call, content: 'Is it 4711?' }, 'Not 4711.']);
  const middleware = [redact, peek, aceMiddleware(ace)];
  const result = await createAgent({ model, tools: [lookUp], middleware }).invoke(ask());

  const run = await onlyRun();
  expect(JSON.stringify([seen, run])).not.toMatch(/ 4711/);
  expect(run).toMatchObject({
    id: await runIdOf(result),
    outcome: 'completed',
    output: 'Not [REDACTED_ORDER].',
    steps: [{ text: 'Is it [REDACTED_ORDER]?', toolCalls: [{ input: '{"order":0}' }] }, {}, {}],
  });
});

it('completes a run whose answer was reviewed in another process', async () => {
  const [store, checkpointer] = [memoryStore(), new MemorySaver()];
  const review = createMiddleware({ name: 'Review', afterModel: () => void interrupt('Send it?') });
  async function step(input: ReturnType<typeof ask> | Command) {
    const { ace, onlyRun } = await setUp({ store });
    const middleware = [review, aceMiddleware(ace)];
    await createAgent({ model: new FakeModel(['Hello.']), middleware, checkpointer }).invoke(input, thread);
    return onlyRun();
  }

  expect(JSON.stringify(await step(ask()))).not.toContain('Hello.');
  expect(await step(new Command({ resume: true }))).toMatchObject({ outcome: 'completed', output: 'Hello.' });
});

it("completes a run with a returnDirect tool's result", async () => {
  const { ace, onlyRun } = await setUp();
  const tools = [tool(() => 'Sent.', { name: 'send', schema: z.object({}), returnDirect: true })];
  await createAgent({ model: new FakeModel([callOf('send')]), tools, middleware: [aceMiddleware(ace)] }).invoke(ask());

  expect(await onlyRun()).toMatchObject({ outcome: 'completed', output: 'Sent.' });
});

it('leaves no trace of attempts that are retried', async () => {
  const { ace, onlyRun } = await setUp();
  const model = new FakeModel([new Error('Down.'), call, new Error('Down.'), 'Sorry.']);
  const middleware = [modelRetryMiddleware({ initialDelayMs: 0 }), aceMiddleware(ace)];
  await createAgent({ model, tools: [lookUp], middleware }).invoke(ask());

  const run = await onlyRun();
  expect([run.outcome, summaryOf(run)]).toEqual(['completed', steps]);
});

it.each(['failed', 'aborted'])('ends a run as %s when a later model call does', async (outcome) => {
  const { ace, outcomes } = await setUp();
  const controller = new AbortController();
  const model: FakeModel = new FakeModel(() => {
    if (model.requests.length === 1) return call;
    if (outcome === 'aborted') controller.abort();
    return new Error('Down.');
  });
  const agent = createAgent({ model, tools: [lookUp], middleware: [aceMiddleware(ace)] });

  await expect(agent.invoke(ask(), { signal: controller.signal })).rejects.toThrow();
  await expect.poll(outcomes).toEqual([outcome]);
});

it('completes a run whose answer is structured', async () => {
  const { ace, onlyRun } = await setUp();
  const responseFormat = toolStrategy(z.object({ refund: z.boolean() }).meta({ title: 'verdict' }));
  const model = new FakeModel([callOf('verdict', { refund: true })]);
  const result = await createAgent({ model, responseFormat, middleware: [aceMiddleware(ace)] }).invoke(ask());

  expect(await onlyRun()).toMatchObject({ id: await runIdOf(result), outcome: 'completed', output: '{"refund":true}' });
});
