import type { Placement } from '@ace/core';
import { sqliteStore } from '@ace/sql/sqlite';
import { expect, onTestFinished } from 'vitest';
import { type App, type Subject, startApp } from '../app.ts';
import type { Behaviour } from '../behaviour.ts';
import { countBlocks, expectOneBlock, partsOf, placements } from '../blocks.ts';
import { answer, instructions, lesson, lookUp, question, rule } from '../fixtures.ts';
import { type Harness, harness, temporaryDatabase } from '../harness.ts';
import type { ModelRequest, ScriptedReply } from '../server/types.ts';

const conversationId = 'chat';

const signed = (reply: ScriptedReply, name: string): ScriptedReply => ({
  ...reply,
  thinking: { text: 'Let me see.', signature: Buffer.from(name.repeat(80)).toString('base64') },
});

/** Three exchanges with a new lesson before each later one, and a restart before the last. */
async function converse(
  subject: Subject,
  placement: Placement,
  firstRule: string | undefined,
): Promise<{ requests: ModelRequest[]; block: string; restarted: App & Harness }> {
  const path = await temporaryDatabase();
  const storage = new Map<string, unknown>();
  async function start(script: ScriptedReply[]): Promise<App & Harness> {
    const store = sqliteStore(path);
    onTestFinished(() => store.close());
    const built = harness({ placement, store });
    return { ...built, ...(await startApp(subject, built.ace, script, { storage })) };
  }

  const first = await start([signed(lookUp(1), 'a'), signed({ text: answer }, 'b'), signed({ text: 'Friday.' }, 'c')]);
  const block = firstRule ? await first.write(firstRule) : '';
  await first.send({ conversationId });
  await first.write(lesson);
  await first.send({ conversationId, input: 'When will it arrive?' });
  await first.write('Never promise a delivery date.');
  await first.ace.close();
  const restarted = await start([{ text: 'You are welcome.' }]);
  await restarted.send({ conversationId, input: 'Thanks.' });

  const requests = [...first.requests, ...restarted.requests];
  const replayed = requests.map(({ parts }) => parts.filter(({ type }) => type === 'thinking').length);
  expect(replayed, 'thinking blocks in each request').toEqual([0, 1, 2, 3]);
  expect([...first.errors, ...restarted.errors]).toEqual([]);
  return { requests, block, restarted };
}

export const thinking: Behaviour[] = [
  ...placements.map(
    (placement): Behaviour => ({
      name: `replayed thinking keeps its block in text and place, across exchanges and a restart (${placement} placement)`,
      protocol: 'anthropic',
      needs: 'thinking',
      async check(subject) {
        const { requests, block, restarted } = await converse(subject, placement, rule);
        const after = placement === 'user' ? question : instructions;

        expectOneBlock(requests, block, placement, after);
        const last = partsOf(requests.at(-1) as ModelRequest);
        for (const parts of requests.map(partsOf)) expect(last.slice(0, parts.length), 'the prefix').toEqual(parts);

        await restarted.send();
        expectOneBlock(restarted.requests.slice(1), await restarted.ace.playbook().render(), placement, after);
      },
    }),
  ),
  {
    name: "the block is marked for Anthropic's cache once it has been sent twice",
    protocol: 'anthropic',
    async check(subject) {
      const { ace, write } = harness();
      const block = await write(rule);
      const app = await startApp(subject, ace);
      for (const _ of [1, 2, 3]) await app.send();

      const marked = app.requests.map(({ parts }) => parts.filter(({ isCacheMarked }) => isCacheMarked));
      expect(marked, 'the marked parts').toMatchObject([[], [], [{ text: expect.stringContaining(block) }]]);
    },
  },
  {
    name: 'a conversation whose block is lost goes on without its thinking, where Claude would refuse it',
    protocol: 'anthropic',
    needs: 'thinking',
    async check(subject) {
      const storage = new Map<string, unknown>();
      const before = harness();
      await before.write(rule);
      await (await startApp(subject, before.ace, [signed({ text: answer }, 'a')], { storage })).send({
        conversationId,
      });

      const message = 'Invalid `signature` in `thinking` block. The block is bound to a different conversation.';
      const script = ({ parts }: ModelRequest): ScriptedReply =>
        parts.some(({ type }) => type === 'thinking') ? { status: 400, message } : { text: 'Friday.' };
      const after = harness();
      const app = await startApp(subject, after.ace, script, { storage });
      expect((await app.send({ conversationId, input: 'When will it arrive?' })).text).toBe('Friday.');
      expect([app.requests.length, (await after.onlyRun()).output]).toEqual([2, 'Friday.']);
    },
  },
  {
    name: 'thinking that was signed without a block never gets one',
    protocol: 'anthropic',
    needs: 'thinking',
    async check(subject) {
      const { requests } = await converse(subject, 'system', undefined);

      expect(countBlocks(requests.map(({ body }) => body)), 'blocks in the requests').toBe(0);
    },
  },
];
