import { expect, it, vi } from 'vitest';
import { setUp } from '../../test/setup.ts';
import { beginCall } from '../internals.ts';
import type { Transcript } from './types.ts';

const asking = (text: string): Transcript => ({ entries: [{ role: 'user', parts: [text] }] });

it('keeps the replies of parallel calls of one run apart', async () => {
  const { ace } = setUp();
  const first = await beginCall(ace, { transcript: asking('For?') });
  const second = await beginCall(ace, { transcript: asking('Against?'), previous: first });
  first.reply({ text: 'It is cheap.' });
  second.reply({ text: 'It is slow.' });

  expect((await ace.runs.get(String(first.runId)))?.steps).toMatchObject([
    { text: 'It is cheap.' },
    { text: 'It is slow.' },
  ]);
});

it('stores the tools that a host shows only after the call has begun', async () => {
  const { ace } = setUp();
  const call = await beginCall(ace, { transcript: asking('Where is it?') });
  call.setTools([{ name: 'lookup', parameters: { type: 'object' } }]);
  call.reply({ text: 'Here.' });

  expect((await ace.runs.get(String(call.runId)))?.tools).toEqual([
    { name: 'lookup', parameters: '{"type":"object"}' },
  ]);
});

it('lets `waitUntil` go when the first of two parallel calls answers last', async () => {
  const held: Promise<unknown>[] = [];
  const { ace } = setUp({ waitUntil: (work) => void held.push(work) });
  const first = await beginCall(ace, { transcript: asking('For?') });
  const second = await beginCall(ace, { transcript: asking('Against?'), previous: first });
  second.reply({ text: 'It is slow.' });
  first.reply({ text: 'It is cheap.' });

  await expect(Promise.all(held)).resolves.not.toEqual([]);
});

it("gives a sub-agent a run of its own, though it is handed its parent's messages", async () => {
  const { ace } = setUp();
  const calls = [{ id: 'call_1', name: 'delegate', input: {} }];
  const parent = await beginCall(ace, { transcript: asking('Why?') });
  parent.reply({ text: '', calls });
  const handed = asking('Why?');
  handed.entries.push({ role: 'assistant', parts: [], calls, stamp: parent.stamp });
  const child = await beginCall(ace, { transcript: handed, parent });
  child.reply({ text: 'Because.' });

  expect(await ace.runs.get(String(child.runId))).toMatchObject({
    parent: { runId: parent.runId },
    steps: [{ text: 'Because.' }],
  });
});

it('serializes the tools for a cache mark only when an adapter asks, and counts each run once', async () => {
  const { ace, playbook } = setUp();
  await playbook.apply([{ type: 'add', content: 'Say sorry once.' }]);
  const toJSON = vi.fn(() => 'The tools');
  const tools = Object.assign([{ name: 'lookup' }], { toJSON });
  const calls = [];
  for (const question of ['One?', 'Two?', 'Three?']) {
    calls.push(await beginCall(ace, { transcript: { ...asking(question), tools }, isReadOnly: true }));
  }
  expect(toJSON).not.toHaveBeenCalled();
  expect(calls.map((call) => [call.isWorthCaching, call.isWorthCaching][1])).toEqual([false, false, true]);
  expect(toJSON).toHaveBeenCalledTimes(3);
});
