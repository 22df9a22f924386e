import { sqliteStore } from '@ace/sql/sqlite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { agentSetup, startApp } from './app.ts';
import { countBlocks, expectOneBlock, placements } from './blocks.ts';
import { allDrivers, frameworkDrivers } from './drivers/all.ts';
import { type Engine, engine, temporaryDatabase } from './engine.ts';
import { answer, instructions, lesson, lookUp, question, rule } from './fixtures.ts';
import { gateway } from './server/gateway.ts';
import { modelServer } from './server/model-server.ts';

function engineOn(path: string): Engine {
  const store = sqliteStore(path);
  onTestFinished(() => store.close());
  return engine({ store });
}

describe('one SQLite file', () => {
  it.each(allDrivers)('takes a lesson from $name on $protocol to every other adapter', async (source) => {
    const path = await temporaryDatabase();
    const scope = ['acme'];
    const learner = engineOn(path);
    const first = await startApp({ driver: source, mode: 'generate' }, learner.ace);
    const reply = await first.send({ scope });
    expect(countBlocks(first.requests)).toBe(0);
    await learner.ace.feedback(await reply.runId(), { score: 0, comment: 'Ask a manager first.', scope });
    await learner.ace.flush();
    const block = await learner.ace.playbook(scope).render();
    expect(block).toContain(lesson);

    const others = allDrivers.filter(({ name }) => name !== source.name);
    expect(new Set(others.map(({ name }) => name)).size).toBe(4);
    for (const driver of others) {
      const app = await startApp({ driver, mode: 'generate' }, engineOn(path).ace);
      await app.send({ scope });
      expectOneBlock(app.requests, block, 'system', instructions);
    }
  });
});

describe.each(placements)('a wrapped framework over a wrapped client, with %s placement', (placement) => {
  const after = placement === 'user' ? question : instructions;

  describe.each(['generate', 'stream'] as const)('%s', (mode) => {
    it.each(frameworkDrivers)('sends one block and records one run from $name on $protocol', async (driver) => {
      const { ace, write, onlyRun } = engine({ placement });
      const block = await write(rule);
      const { origin, requests } = await modelServer([lookUp(1), { text: answer }]);
      const agent = await driver.createAgent(agentSetup(driver, await gateway(origin, ace), ace));
      const reply = await agent.send({ input: question, mode, conversationId: 'chat' });

      expect(reply.text).toBe(answer);
      expectOneBlock(requests, block, placement, after);
      expect((await onlyRun()).id).toBe(await reply.runId());
    });
  });
});

it.each(frameworkDrivers)('the wrapped client does act beneath a plain $name on $protocol', async (driver) => {
  const { ace, write, onlyRun } = engine();
  await write(rule);
  const { origin, requests } = await modelServer([lookUp(1), { text: answer }]);
  const agent = await driver.createAgent(agentSetup(driver, await gateway(origin, ace), undefined));
  await agent.send({ input: question, mode: 'generate', conversationId: 'chat' });

  expect(requests.map(({ body }) => countBlocks(body))).toEqual([1, 1]);
  expect(await onlyRun()).toMatchObject({ input: question, output: answer });
});
