import { expect, test, vi } from 'vitest';
import { app, events, question } from '../test/app.ts';
import { chunk, completion } from '../test/replies.ts';
import { aceOptions, runIdOf } from './index.ts';

const body = { model: 'm', messages: [question] };

test('tells apart completions that share an id', async () => {
  const { client, runs } = await app([completion('One.'), completion('Two.')]);
  const [one, two] = [await client.chat.completions.create(body), await client.chat.completions.create(body)];
  expect([await runIdOf(one), await runIdOf(two)]).toEqual((await runs()).map(({ id }) => id));
});

test('takes a pending call and a stream helper', async () => {
  const { client, runs } = await app([
    completion('Pending.'),
    events([chunk({ content: 'Streamed.' }, 'stop'), '[DONE]']),
  ]);
  const ids = [
    await runIdOf(client.chat.completions.create(body)),
    await runIdOf(client.chat.completions.stream(body)),
  ];
  expect(ids).toEqual((await runs()).map(({ id }) => id));
});

test('gives another process a name for a stored completion', async () => {
  const { ace, client, runs } = await app([completion('Stored.'), completion('Later.')]);
  const stored = JSON.stringify(await client.chat.completions.create(body));
  await client.chat.completions.create(body);
  vi.resetModules();
  const elsewhere = await import('./run-id-of.ts');

  const name = await elsewhere.runIdOf(JSON.parse(stored));
  expect(await ace.feedback(name, { score: 1 })).toEqual({ known: true });
  expect(await runs()).toMatchObject([
    { feedback: [{ score: 1 }], aliases: expect.arrayContaining([name]) },
    { feedback: [] },
  ]);
});

test('rejects where there is no run', async () => {
  const { client, plain } = await app([completion('Unseen.'), completion('Unseen.'), [400, {}]]);
  const unwrapped = await plain.chat.completions.create(body);
  const optedOut = await client.chat.completions.create(body, aceOptions({ enabled: false }));
  for (const source of [client.chat.completions.create(body), unwrapped, optedOut, question, null as never]) {
    await expect(runIdOf(source)).rejects.toMatchObject({ code: 'not-found' });
  }
});
