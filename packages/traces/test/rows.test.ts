import { appendFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readTraces } from '../src/index.ts';
import { assistant, fileOf, jsonl, messages, problemsOf, read, runsOf, user } from './read.ts';

const rows = ['Café', 'Thé'].map((text) => ({ messages: [user(text), assistant('Oui.')] }));
const pretty = (value: unknown): string => JSON.stringify(value, null, 2);

test.each<[string, string | Uint8Array, string?]>([
  ['a list on one line', JSON.stringify(rows)],
  ['an indented list', pretty(rows)],
  ['indented objects, one after another', rows.map(pretty).join('\n')],
  ['a page of an API', pretty({ data: rows, meta: { page: 1 } })],
  ['Windows text', `\ufeff\r\n${jsonl(...rows).replace('\n', '\r\n\r\n')}\r\n`],
  ['UTF-16', Buffer.from(`\ufeff${jsonl(...rows)}`, 'utf16le')],
  ['gzip', gzipSync(jsonl(...rows)), 'a.jsonl.gz'],
])('reads %s as it reads JSONL, with the same ids', async (_, content, name) => {
  expect(await runsOf(readTraces(fileOf(content, name)))).toEqual(await runsOf(read(rows)));
});

test('reads a long list inside one object piece by piece, and refuses a value that it would have to hold', async () => {
  const data = Array.from({ length: 450 }, (_, id) => ({ id, messages, system: 'Be kind. '.repeat(300) }));
  const page = pretty({ data, meta: { page: 1 } });
  expect(await runsOf(readTraces(fileOf(page)))).toEqual(await runsOf(read(data)));
  expect((await readTraces(fileOf(page.slice(0, -30)))).summary.conversations).toBe(449);
  expect((await readTraces(fileOf(pretty({ data: [...data, { messages: 3 }] })))).problems).toEqual([
    'line 1, item 451: its messages must be a list.',
  ]);
  const huge = fileOf(`{\n"log": [\n${`"${'a'.repeat(2 ** 20)}",\n`.repeat(65)}0]}`);
  expect((await readTraces(huge)).problems.join()).toMatch(/^line 1: it has over 64 MB in one JSON value. Put each/);
}, 120_000);

test('reads the spans of one long OTLP request piece by piece, each with its resource', async () => {
  const attribute = (key: string, stringValue: string): object => ({ key, value: { stringValue } });
  const said = (role: string, content: string): string =>
    JSON.stringify([{ role, parts: [{ type: 'text', content }] }]);
  const attributes = [
    attribute('gen_ai.operation.name', 'chat'),
    attribute('gen_ai.input.messages', said('user', 'Hi? '.repeat(700))),
    attribute('gen_ai.output.messages', said('assistant', 'Hello.')),
  ];
  const scopeSpans = [
    { spans: Array.from({ length: 450 }, (_, id) => ({ traceId: `t${id}`, spanId: 's', attributes })) },
  ];
  const resource = { attributes: [attribute('tenant', 'acme')] };
  const textOf = (batch: object): string => JSON.stringify({ resourceSpans: [batch] });
  const readText = (text: string): ReturnType<typeof readTraces> => readTraces(fileOf(text), { scopeField: 'tenant' });
  const runs = await runsOf(readText(textOf({ resource, scopeSpans })));
  expect(runs.filter(({ scope }) => scope?.[0] === 'acme')).toHaveLength(450);
  expect(await runsOf(readText(textOf({ scopeSpans, resource })))).toEqual(runs);
  expect((await readText(textOf({ resource, scopeSpans }).slice(0, -9))).summary.conversations).toBe(448);
});

test('reads a list of messages as one conversation, and refuses a message on each line', async () => {
  expect(await runsOf(readTraces(fileOf(pretty(messages))))).toMatchObject([{ output: 'Done.' }]);
  expect(await problemsOf(messages)).toContain('line 1: it is a single message');
});

test('names every bad line, and gives no run of a file that has one', async () => {
  const traces = await readTraces(fileOf(`{"messages": [\n${jsonl(...rows)}\n\n7\n{"secret": oops}`));
  expect(traces.problems.join('\n')).toMatch(
    /^line 1: it is not valid JSON.*\nline 5: it must be an object.*\nline 6: /,
  );
  expect(traces.problems.join()).not.toContain('secret');
  await expect(traces[Symbol.asyncIterator]().next()).rejects.toMatchObject({ code: 'invalid-input' });
});

test('names the place in a JSON list, and a list that was cut off', async () => {
  const problems = async (text: string): Promise<string[]> => (await readTraces(fileOf(text))).problems;
  expect(await problems(pretty([rows[0], { messages: 3 }]))).toEqual([
    'item 2 (line 14): its messages must be a list.',
  ]);
  expect(await problems(pretty(rows).slice(0, -2))).toEqual([
    'line 25: it is not valid JSON (the file ends too soon).',
  ]);
  expect(await problems('')).toEqual(['There is no conversation to read.']);
  await expect(problems(Buffer.from(jsonl(...rows), 'latin1') as never)).rejects.toThrow('it is not UTF-8 text');
});

test('gives only what it has checked of a file that grows', async () => {
  const path = fileOf(jsonl(...rows));
  const traces = await readTraces(path);
  appendFileSync(path, '\n{"messages": [');
  expect(await runsOf(traces)).toHaveLength(2);
});

test('gives distinct chats distinct ids', async () => {
  const image = (url: string): object[] => [user([{ type: 'image_url', image_url: { url } }]), assistant('A cat.')];
  const runs = await runsOf(
    read([
      { messages: image('a') },
      { messages: image('b') },
      ...[
        {},
        { id: 1 },
        { id: 2 },
        { userId: 'u' },
        { scope: 'a' },
        { date: '2026-01-02' },
        { feedback: { score: 0 } },
      ].map((fields) => ({ messages, ...fields })),
    ]),
  );
  expect(new Set(runs.map(({ id }) => id)).size).toBe(9);
});

test('keeps the id of a conversation whose score is read another way', async () => {
  const idWith = async (stars: number[], trusted: boolean): Promise<unknown> =>
    (await runsOf(read([{ messages, stars: 2 }], { scores: { stars }, trusted })))[0]?.id;
  expect(await idWith([1, 5], false)).toBe(await idWith([5, 1], true));
});

test('reads users, scopes and dates however their fields are spelt', async () => {
  const traces = await read(
    [
      { Messages: messages, user_id: 7, Scope: 'acme/eu', created_at: '2026-03-01 09:30:00.5+02', session_id: 's' },
      { messages, metadata: { user_id: 'u' }, scope: ['acme', 'eu'], timestamp: 1772357400 },
      { messages, userId: null, scope: null, createdAt: '2026-03-02T09:30' },
    ],
    { scope: ['shop'] },
  );
  expect(await runsOf(traces)).toMatchObject([
    { userId: '7', scope: ['acme/eu'], createdAt: '2026-03-01T07:30:00.500Z', conversationId: 's' },
    { userId: 'u', scope: ['acme', 'eu'], createdAt: '2026-03-01T09:30:00.000Z' },
    { userId: undefined, scope: ['shop'], createdAt: '2026-03-02T09:30:00.000Z' },
  ]);
  expect(traces.summary).toMatchObject({ users: 2, scopes: 3, dates: { last: '2026-03-02T09:30:00.000Z' } });
});

test.each<[object, string]>([
  [{ tenant: 'acme' }, 'the field "tenant" is unknown'],
  [{ metadata: { user_id: 'u', org: 'acme' } }, 'the field "metadata.org" is unknown'],
  [{ metadata: { tenant_id: 'acme' } }, 'the field "metadata.tenant_id" is unknown'],
  [{ userId: 'u', user_id: 'v' }, 'the field "user_id" is unknown'],
  [{ userId: 2 ** 60 }, 'its user must be text'],
  [{ date: '01/02/2026' }, 'the date "01/02/2026" is neither ISO 8601'],
  [{ date: '2026-02-30' }, 'the date "2026-02-30" is neither ISO 8601'],
  [{ score: 0 }, 'the score "score" (0) has no scale'],
  [{ feedback: 'positive' }, 'the score "feedback" ("positive") has no scale'],
  [{ feedback: { score: 5 } }, 'The feedback is not valid. score: must be a number from 0 to 1'],
  [{ feedback: { score: 0, trusted: true } }, 'a line cannot say whether it is `trusted`'],
])('refuses %j', async (fields, problem) => {
  expect(await problemsOf([{ messages }, { messages, ...fields }])).toContain(`line 2: ${problem}`);
});

test('reads a file of its own kind by the fields that are named', async () => {
  const row = {
    Frage: 'Hi?',
    bot: { said: 'No.' },
    gold: 'Yes.',
    note: 'Rude.',
    who: 'u',
    firma: 'acme',
    am: '2026-03-01',
    thumb: 'Down',
  };
  const options = {
    ...{ input: 'frage', output: 'bot.said', expected: 'gold', comment: 'note' },
    ...{ userField: 'who', scopeField: 'firma', dateField: 'am', scores: { thumb: ['down', 'up'] } },
  };
  expect(await runsOf(read([row], options))).toMatchObject([
    {
      ...{ input: 'Hi?', output: 'No.', userId: 'u', scope: ['acme'], createdAt: '2026-03-01T00:00:00.000Z' },
      feedback: [{ source: 'thumb', score: 0, comment: 'Rude.' }, { expected: 'Yes.' }],
    },
  ]);
  expect(await problemsOf([row])).toMatch(/it has no messages.*--input and --output among "Frage"/);
  expect(await problemsOf([{ messages }], { scopeField: 'tenant' })).toBe('No conversation has "tenant".');
  await expect(read([row], { user: 'who' } as never)).rejects.toThrow('Unrecognized key: "user"');
});

test('puts each score on its scale, and keeps praise with its stars', async () => {
  const scores = { toxicity: [1, 0], 'feedback.stars': [1, 5], flagged: [true, false], grade: ['bad', 'ok', 'good'] };
  const given = [
    { toxicity: 0 },
    { feedback: { stars: '5', comment: 'Perfect!' } },
    { flagged: true },
    { grade: 'ok' },
  ];
  const runs = await runsOf(
    read(
      given.map((fields) => ({ messages, ...fields })),
      { scores },
    ),
  );
  expect(runs.map(({ feedback }) => feedback)).toMatchObject([
    [{ score: 1 }],
    [{ score: 1, comment: 'Perfect!' }],
    [{ score: 0 }],
    [{ score: 0.5 }],
  ]);
  expect(await problemsOf([{ messages, toxicity: 7 }], { scores })).toBe(
    'line 1: its score "toxicity" is 7, which is outside 1..0.',
  );
  await expect(read([], { scores: { stars: [1, 1] } })).rejects.toThrow('needs a worst and a best value');
});

test('reads a list of named scores, and the user in metadata that is otherwise ignored', async () => {
  const row = { messages, scores: [{ name: 'stars', value: 1, comment: 'Rude.' }], metadata: { user_id: 'u', ab: 1 } };
  expect(await runsOf(read([row], { scores: { stars: [1, 5] }, ignore: ['metadata'] }))).toMatchObject([
    { userId: 'u', feedback: [{ source: 'stars', score: 0, comment: 'Rude.' }] },
  ]);
});

test('reads numbers and dates as a spreadsheet writes them', async () => {
  expect(await runsOf(read([{ messages, feedback: { score: '0.5' }, date: '2026/03/13' }]))).toMatchObject([
    { feedback: [{ score: 0.5 }], createdAt: '2026-03-13T00:00:00.000Z' },
  ]);
});

test('reads an answer once where a log repeats it, and loses no part of an input', async () => {
  const input = JSON.stringify({ prompt: 'Is it due?', context: 'Sent in May.' });
  const runs = await runsOf(
    read([
      { messages, response: 'Done.' },
      { inputs: { messages: messages.slice(0, 1) }, outputs: { messages } },
      { messages: [] },
      { input, output: { due: true } },
    ]),
  );
  const once = { history: [], output: 'Done.' };
  expect(runs).toMatchObject([once, once, { input, output: '{"due":true}' }]);
  expect(await problemsOf([{ inputs: { messages, context: 'Sent in May.' } }])).toContain(
    '"inputs.context" is unknown',
  );
  expect(await problemsOf([{ question: 'Which?', choices: ['a', 'b'] }])).toContain('"choices" is unknown');
});

test('leaves out a conversation that nobody answered, and says so', async () => {
  const { summary } = await read([{ messages }, { messages: [user('Hello?')] }]);
  expect(summary).toMatchObject({
    conversations: 1,
    leftOut: [{ name: 'a conversation has no answer', place: 'line 2' }],
  });
});
