import '../test/offline.ts';
import { text } from 'node:stream/consumers';
import { convertMessages } from '@mastra/core/agent';
import { Memory } from '@mastra/memory';
import { expect, it } from 'vitest';
import { app, engine, inThread } from '../test/setup.ts';
import { runIdOf } from './index.ts';

const notFound = { code: 'not-found' };

it('reads a result, a stored message, a UI message and a list', async () => {
  const { ace, runs } = await engine();
  const { agent } = app(ace);
  const results = [await agent.generate('First.', inThread), await agent.generate('Second.', inThread)];
  const { messages = [] } = (await (await agent.getMemory())?.recall({ threadId: 'chat' })) ?? {};
  const all = await runs();
  const ids = ['First.', 'Second.'].map((asked) => all.find(({ input }) => input === asked)?.id);

  for (const sources of [results, messages, convertMessages(messages).to('AIV5.UI')]) {
    const replies = sources.filter((source) => !('role' in source) || source.role === 'assistant');
    expect(await Promise.all(replies.map(runIdOf))).toEqual(ids);
  }
  expect(await runIdOf(messages)).toBe(ids[1]);
  await expect(runIdOf(messages[0] ?? {})).rejects.toMatchObject(notFound);
});

it('takes no chunk from a stream that is read afterwards', async () => {
  const { ace, onlyRun } = await engine();
  const stream = await app(ace).agent.stream('Hello.', inThread);

  expect(await runIdOf(stream)).toBe((await onlyRun()).id);
  expect(await text(stream.textStream)).toBe('Done.');
});

it("does not mistake the thread's last run for that of a call without one", async () => {
  const { ace } = await engine();
  const { agent } = app(ace);
  await agent.generate('First.', inThread);
  const options = { memory: { ...inThread.memory, options: { readOnly: true } } };

  await expect(runIdOf(await agent.generate('Second.', options))).rejects.toMatchObject(notFound);
  await expect(runIdOf(await agent.generate([{ role: 'assistant', content: 'So' }], options))).rejects.toMatchObject(
    notFound,
  );
});

it('rejects for an agent without ACE, a failed stream and anything else', async () => {
  const { ace } = await engine();
  const plain = await app(ace, ['Hi.'], { memory: new Memory() }).agent.generate('Hello.');
  const failed = await app(ace, [new Error('Down.')]).agent.stream('Hello.', { modelSettings: { maxRetries: 0 } });

  for (const source of [plain, failed, {}, [], null as never]) {
    await expect(runIdOf(source)).rejects.toMatchObject(notFound);
  }
});
