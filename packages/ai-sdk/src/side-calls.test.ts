import { generateText, wrapLanguageModel } from 'ai';
import { describe, expect, it } from 'vitest';
import { majors } from '../test/majors.ts';
import { mockModel } from '../test/mock-model.ts';
import { harness } from '../test/setup.ts';
import { aceMiddleware, runIdOf } from './index.ts';

const latest = majors.at(-1) as (typeof majors)[number];
const message = 'Our "Zorblax" merger closes on Friday.\nWhat do we owe?';

describe.each([
  ['a tenant', { scope: ['acme'] }],
  ['a user', { userId: 'ann' }],
])("a call for a title, which does not name the chat's %s", (_, identity: { scope?: string[]; userId?: string }) => {
  it.each(['before', 'beside', 'after'])('is forgotten with it, when it is made %s the chat', async (order) => {
    const { ace } = harness();
    const model = wrapLanguageModel({ model: mockModel(latest, [{ text: 'Text.' }]), middleware: aceMiddleware(ace) });
    const title = () =>
      generateText({ model, system: 'Write a title.', prompt: JSON.stringify({ text: message.slice(0, 40) }) });
    const ask = () => generateText({ model, system: 'Help.', prompt: message, providerOptions: { ace: identity } });

    if (order === 'before') await title().then(() => ace.flush());
    const [answer] = await Promise.all([ask(), order === 'beside' && title()]);
    if (order === 'after') await title();
    await ace.flush();

    const { scope = [], userId } = identity;
    expect(await ace.runs.get(await runIdOf(answer), { scope })).toMatchObject({
      input: message,
      steps: { length: 1 },
    });
    expect(await ace.forget(userId ? { userId } : { scope })).toMatchObject({ runs: 2 });
    expect(await ace.runs.list({ includeBelow: true })).toEqual([]);
  });
});

it("takes an anonymous visitor's like question for a run of its own", async () => {
  const { ace } = harness();
  const model = wrapLanguageModel({ model: mockModel(latest, [{ text: 'Text.' }]), middleware: aceMiddleware(ace) });
  for (const own of [{}, { userId: 'ann' }, {}]) {
    await generateText({ model, system: 'Help.', prompt: message, providerOptions: { ace: own } });
  }
  await ace.flush();
  await ace.forget({ userId: 'ann' });
  expect(await ace.runs.list()).toHaveLength(2);
});

it("keeps a title for the chat's own user and conversation out of the chat's run", async () => {
  const { ace } = harness();
  const middleware = aceMiddleware(ace, { userId: 'ann', conversationId: 'chat' });
  const model = wrapLanguageModel({ model: mockModel(latest, [{ text: 'Answer.' }, { text: 'Title.' }]), middleware });
  const answer = await generateText({ model, system: 'Help.', prompt: message });
  const messages = [{ role: 'user', content: message } as const, ...answer.responseMessages];
  await generateText({ model, system: 'Write a title.', messages });
  await ace.flush();
  expect(await ace.runs.get(await runIdOf(answer))).toMatchObject({ output: 'Answer.', steps: { length: 1 } });
});

it("leaves a user's own lessons live in a playbook whose titles name no user", async () => {
  const { ace } = harness();
  const model = wrapLanguageModel({ model: mockModel(latest, [{ text: 'Text.' }]), middleware: aceMiddleware(ace) });
  const answer = await generateText({ model, prompt: message, providerOptions: { ace: { userId: 'ann' } } });
  await generateText({ model, system: 'Write a title.', prompt: message });
  await ace.feedback(await runIdOf(answer), { comment: 'Ask a manager.' });
  await ace.flush();
  expect(await ace.playbook().proposals()).toMatchObject([{ isServed: true }]);
});
