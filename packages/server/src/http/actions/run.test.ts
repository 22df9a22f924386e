import { beginCall, createAce, memoryStore, type Scope } from '@ace/core';
import { expect, it } from 'vitest';
import { setUp } from '../../../test/api.ts';

const asking = (question: string): { entries: { role: 'user'; parts: string[] }[] } => ({
  entries: [{ role: 'user', parts: [question] }],
});

it("links a run to its sub-agents, as far as the key's scope and playbook go", async () => {
  const store = memoryStore();
  const { ace, call } = setUp({ store });
  const billing = createAce({ name: 'billing', store, learning: 'external' });
  const parent = await beginCall(ace, { transcript: asking('Why two bills?'), options: { scope: ['acme'] } });
  parent.reply({ text: '', calls: [{ id: '1', name: 'ask', input: {} }] });
  const answer = async (by: typeof ace, scope: Scope, text: string): Promise<string | undefined> => {
    const child = await beginCall(by, { transcript: asking(`Look in ${scope}`), options: { scope }, parent });
    child.reply({ text });
    return child.runId;
  };
  const id = await answer(ace, ['acme', 'billing'], 'One is a copy.');
  await answer(ace, ['globex'], 'A secret of Globex.');
  await answer(billing, ['acme'], 'A secret of billing.');
  await billing.close();

  const { children } = await call('getRun', {}, { id: parent.runId });
  expect(children).toMatchObject([{ runId: id, run: { output: 'One is a copy.' } }, { name: 'billing' }]);
  expect(JSON.stringify(children)).not.toMatch(/secret|globex/i);
  expect((await call('getRun', {}, { id: parent.runId, as: 'root', scope: 'acme' })).children).toHaveLength(3);
  expect((await call('getRun', {}, { id, scope: 'acme/billing' })).parent?.run?.input).toBe('Why two bills?');
  expect((await call('getRun', {}, { id, as: 'below' })).parent).toBeUndefined();
});

it("explains only the lessons that the key may see, and keeps a withdrawn one's words as they were sent", async () => {
  const { ace, call } = setUp();
  const add = async (scope: Scope, content: string): Promise<string> =>
    (await ace.playbook(scope).apply([{ type: 'add', content }])).applied[0]?.id as string;
  const retire = (id: string): Promise<unknown> => ace.playbook().apply([{ type: 'retire', id }]);
  const withdrawnLater = await add([], 'Greet warmly.');
  await retire(await add([], 'Mention the old prices.'));
  await add(['globex'], 'Globex ships by sea.');
  await add(['acme', 'billing'], 'Invoices come monthly.');
  await ace.learn([{ input: 'Hi', output: 'Hi', userId: 'eve', scope: [], feedback: { comment: 'Call me Captain.' } }]);
  const { id } = await call('startRun', { input: 'Hello' });
  await call('endRun', { output: 'Hello' }, { id });
  await retire(withdrawnLater);

  const reasonsFor = async (as: 'admin' | 'root', includeOtherScopes: string): Promise<string[][]> => {
    const { lessons } = await call('listRunLessons', { includeOtherScopes }, { id, as, scope: 'acme' });
    return lessons.map(({ content, reason }) => [content, reason]);
  };
  expect(await reasonsFor('admin', 'false')).toEqual([['Greet warmly.', 'sent']]);
  expect(await reasonsFor('admin', 'true')).toEqual([
    ['Greet warmly.', 'sent'],
    ['Invoices come monthly.', 'other-scope'],
  ]);
  expect(Object.fromEntries(await reasonsFor('root', 'true'))).toMatchObject({
    'Mention the old prices.': 'retired',
    'Call me Captain.': 'other-user',
    'Globex ships by sea.': 'other-scope',
  });
  expect((await call('listRunLessons', { sent: 'true' }, { id })).lessons[0]?.scope).toBeUndefined();
});

it('finds a lesson by its words or its id, a page at a time', async () => {
  const { ace, call, refusal } = setUp();
  const { id } = await call('startRun', { input: 'Hello' });
  await call('endRun', { output: 'Hello' }, { id });
  const contents = ['Parcels go to the depot.', 'Lost parcels are refunded.', 'Invoices come monthly.'];
  const { applied } = await ace.playbook(['acme']).apply(contents.map((content) => ({ type: 'add', content })));
  const first = await call('listRunLessons', { query: 'PARCELS', limit: 1 }, { id });
  const second = await call('listRunLessons', { query: 'PARCELS', offset: first.next }, { id });
  expect([...first.lessons, ...second.lessons].map(({ content }) => content).sort()).toEqual([
    contents[1],
    contents[0],
  ]);
  expect(second.next).toBeUndefined();
  const byId = await call('listRunLessons', { query: applied[2]?.id }, { id });
  expect(byId.lessons).toMatchObject([{ content: contents[2], reason: 'not-yet' }]);
  expect(await refusal('listRunLessons', {}, { id, as: 'rival' })).toBe('404 not-found');
});
