import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readTraces } from '../src/index.ts';
import { assistant, errorsOf, fileOf, jsonl, problemsOf, read, refund, runsOf, user } from './read.ts';

test.each(['otlp-ai-sdk-gen-ai', 'otlp-ai-sdk-legacy', 'otlp-openinference', 'otlp-openllmetry', 'langsmith'])(
  'reads what an SDK wrote: %s',
  async (name) => {
    const path = join(import.meta.dirname, 'fixtures', `${name}.jsonl`);
    expect((await readTraces(path)).problems).toEqual([expect.stringContaining('the score "stars" (2) has no scale')]);
    const traces = await readTraces(path, { scores: { stars: [1, 5] } });
    const runs = await runsOf(traces);
    expect(runs).toMatchObject([
      {
        ...refund,
        tools: [{ name: 'refund', parameters: { type: 'object' } }],
        userId: 'u1',
        conversationId: 'c1',
        feedback: [{ score: 0.25, comment: 'Offer a return label.' }],
      },
    ]);
    expect(errorsOf(runs[0])).toEqual([expect.stringContaining('Order A17 has shipped.')]);
    expect(traces.summary).toMatchObject({ turns: 1, toolCalls: 1, toolErrors: 1, leftOut: [] });
  },
);

/** A row of Langfuse's `observations_v2/`. */
function observation(trace: string, second: number, type: string, fields: Record<string, unknown>): object {
  const { input, output, ...others } = fields;
  const json = { input: JSON.stringify(input) ?? '', output: JSON.stringify(output) ?? '' };
  const start = `2026-03-01 09:30:${10 + second}.000000`;
  return {
    id: `${trace}${second}`,
    trace_id: trace,
    type,
    name: type,
    start_time: start,
    level: 'DEFAULT',
    ...json,
    ...others,
  };
}
const generation = (trace: string, second: number, input: unknown, output: unknown, others = {}): object =>
  observation(trace, second, 'GENERATION', { input, output, ...others });

const calling = { role: 'assistant', tool_calls: [{ id: 'c', function: { name: 'refund', arguments: '{}' } }] };
const firstTurn = [user('Refund it.'), calling, { role: 'tool', tool_call_id: 'c', content: 'Error: shipped' }];

test("joins a bulk export's scattered rows with its file of scores, and counts an error in its own turn alone", async () => {
  const session = { user_id: 'u', session_id: 's' };
  const observations = jsonl(
    generation('a', 2, firstTurn, 'No.', session),
    generation('b', 9, [...firstTurn, assistant('No.'), user('Why?')], 'It left.', session),
    generation('a', 1, [user('Refund it.')], calling, session),
  );
  const scores = jsonl(
    { id: '1', trace_id: 'a', name: 'toxicity', value: 0, data_type: 'NUMERIC', source: 'EVAL', comment: 'Polite.' },
    { id: '2', trace_id: 'a', name: 'output', value: 0, string_value: 'Sorry, no.', data_type: 'CORRECTION' },
    {
      id: '3',
      trace_id: null,
      session_id: 's',
      name: 'mood',
      value: 0,
      string_value: 'glad',
      data_type: 'CATEGORICAL',
    },
    { id: '4', trace_id: 'gone', name: 'toxicity', value: 1, data_type: 'NUMERIC' },
  );
  const traces = await readTraces([fileOf(observations), fileOf(scores)], {
    scores: { toxicity: [1, 0], mood: ['sad', 'glad'] },
  });
  expect(await runsOf(traces)).toMatchObject([
    { input: 'Why?', feedback: [{ source: 'mood', score: 1 }] },
    {
      ...{ input: 'Refund it.', output: 'No.', userId: 'u', createdAt: '2026-03-01T09:30:11.000Z' },
      feedback: [{ source: 'judge:toxicity', score: 1 }, { expected: 'Sorry, no.' }],
    },
  ]);
  expect(traces.summary).toMatchObject({
    toolErrors: 1,
    leftOut: [{ name: expect.stringContaining('belongs to no trace'), count: 1 }],
  });
});

test("reads the call that gave the trace's output, and not a guard's, a title's or a sub-agent's", async () => {
  const under = { parent_observation_id: 'a0' };
  const traces = await read([
    observation('a', 0, 'SPAN', { input: 'Refund it.', output: { answer: 'That is ok now.' } }),
    generation('a', 1, [user('Is this safe? Refund it.')], 'ok', under),
    generation('a', 2, [user('Refund it.')], 'That is ok now.', under),
    observation('a', 3, 'TOOL', {
      ...under,
      name: 'billing',
      input: { id: 7 },
      level: 'ERROR',
      status_message: 'Down.',
    }),
    generation('a', 4, [user('Look up 7.')], 'Down.', { parent_observation_id: 'a3' }),
    generation(
      'a',
      5,
      [user('Refund it.'), assistant('That is ok now.'), user('Give this a title.')],
      'Refunds',
      under,
    ),
  ]);
  const [run] = await runsOf(traces);
  expect([run?.input, run?.output, errorsOf(run)]).toEqual(['Refund it.', 'That is ok now.', ['Down.']]);
  expect(traces.summary.leftOut).toMatchObject([{ count: 2 }]);
});

test('follows a conversation that the server holds, and a call that was tried again', async () => {
  const traces = await read([
    generation('a', 0, [user('Refund it.')], undefined, { level: 'ERROR' }),
    generation('a', 1, [user('Refund it.')], { output: [{ type: 'function_call', call_id: 'c', name: 'refund' }] }),
    generation('a', 2, { input: [{ type: 'function_call_output', call_id: 'c', output: 'Error: shipped' }] }, 'No.'),
  ]);
  expect(await runsOf(traces)).toMatchObject([{ input: 'Refund it.', output: 'No.' }]);
  expect(traces.summary).toMatchObject({ toolCalls: 1, toolErrors: 1, leftOut: [] });
});

test("refuses a tenant in a trace's metadata until it is named, and a model call that it cannot read", async () => {
  const rows = [generation('a', 0, [user('Hi')], 'Hello.', { metadata: { org_id: 'acme', release: '1' } })];
  expect(await problemsOf(rows)).toMatch(/^line 1: the field "org_id" is unknown/);
  expect(await runsOf(read(rows, { scopeField: 'org_id' }))).toMatchObject([{ scope: ['acme'] }]);
  expect(await problemsOf([generation('a', 0, { contents: [], config: {} }, 'Hello.', { name: 'gemini' })])).toContain(
    'the model call "gemini" is unknown',
  );
});

test('reads numbered prompts in OTLP, with an evaluation that came as a log', async () => {
  const attributes = (fields: object): object[] =>
    Object.entries(fields).map(([key, value]) => ({
      key,
      value: { [typeof value === 'string' ? 'stringValue' : 'doubleValue']: value },
    }));
  const turns = Array.from({ length: 11 }, (_, index) => ({
    [`gen_ai.prompt.${index}.role`]: index % 2 === 0 ? 'user' : 'assistant',
    [`gen_ai.prompt.${index}.content`]: `Message ${index}`,
  }));
  const said = Object.assign({ 'gen_ai.completion.0.content': 'Done.', 'gen_ai.response.id': 'r' }, ...turns.reverse());
  const spans = [
    { traceId: 't', spanId: 's', startTimeUnixNano: '1772357400000000000', attributes: attributes(said) },
    { traceId: 'health', spanId: 'h', name: 'GET /health' },
  ];
  const judged = {
    'gen_ai.response.id': 'r',
    'gen_ai.evaluation.name': 'relevance',
    'gen_ai.evaluation.score.value': 4,
  };
  const logRecords = [{ eventName: 'gen_ai.evaluation.result', attributes: attributes(judged) }];
  const traces = await read(
    [{ batches: [{ instrumentationLibrarySpans: [{ spans }] }] }, { resourceLogs: [{ scopeLogs: [{ logRecords }] }] }],
    { scores: { relevance: [0, 5] } },
  );
  expect(await runsOf(traces)).toMatchObject([
    { input: 'Message 10', output: 'Done.', createdAt: '2026-03-01T09:30:00.000Z', feedback: [{ score: 0.8 }] },
  ]);
  expect(traces.summary).toMatchObject({ turns: 6, leftOut: [{ name: 'a trace holds no messages' }] });
});

test("joins LangSmith's post and patch rows, and takes a mean score only where the single ones are missing", async () => {
  const run = { id: 'r', trace_id: 'r', dotted_order: '20260301T093000Zr' };
  const stats = { stars: { n: 2, avg: 3 }, speed: { n: 1, avg: 5 } };
  const rows = [
    { ...run, run_type: 'llm', start_time: '2026-03-01T09:30:00', inputs: { messages: [user('Hi')] } },
    { ...run, inputs: null, outputs: { choices: [{ message: assistant('Hello.') }] }, feedback_stats: stats },
    ...[1, 5].map((score) => ({ run_id: 'r', key: 'stars', score })),
  ];
  const [joined] = await runsOf(read(rows, { scores: { stars: [1, 5], speed: [1, 5] } }));
  expect(joined).toMatchObject({
    ...{ input: 'Hi', output: 'Hello.', createdAt: '2026-03-01T09:30:00.000Z' },
    feedback: [
      { source: 'speed', score: 1 },
      { source: 'stars', score: 0 },
      { source: 'stars 2', score: 1 },
    ],
  });
});
