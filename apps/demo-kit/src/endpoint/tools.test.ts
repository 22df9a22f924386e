import { generateText, stepCountIs, streamText, type ToolSet, tool } from 'ai';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { scriptedEndpoint } from '../../test/scripted-endpoint.ts';
import { toolCallSchema } from './tools.ts';

const call = '{"name": "query", "arguments": {"sql":"SELECT 1"}}';
const toolsWith = (execute: () => unknown): ToolSet => ({
  query: tool({ description: 'Runs SQL.', inputSchema: z.object({ sql: z.string() }), execute }),
  clock: tool({ inputSchema: z.object({}), execute }),
});
const loop = { prompt: 'How many?', stopWhen: stepCountIs(9) };

test.each([generateText, streamText])('calls a tool, then answers from its result (%#)', async (run) => {
  const { model, requests } = await scriptedEndpoint(call, 'Just one');
  const result = await run({ model, ...loop, tools: toolsWith(() => ({ error: null, rows: 1 })) });
  expect(await result.text).toBe('Just one');
  expect((await result.steps)[0]?.toolCalls).toMatchObject([{ toolName: 'query', input: { sql: 'SELECT 1' } }]);
  expect(requests).toMatchObject([
    { system: expect.stringContaining('query: Runs SQL.'), schema: { anyOf: [{}, {}] } },
    {
      schema: undefined,
      examples: [{ prompt: 'How many?', reply: call }],
      prompt: 'Result of query: {"error":null,"rows":1}\n\nUsing this result, answer in plain words: How many?',
    },
  ]);
});

test.each([
  () => ({ error: 'no such table' }),
  () => 'Error: no such table',
  () => Promise.reject(new Error('no such table')),
])('tries a failing tool three times, then answers (%#)', async (execute) => {
  const { model, requests } = await scriptedEndpoint(call, call, call, 'I could not');
  expect((await generateText({ model, ...loop, tools: toolsWith(execute) })).text).toBe('I could not');
  expect(requests.map((request) => request.schema !== undefined)).toEqual([true, true, true, false]);
});

test.each([
  ['none', undefined],
  ['required', { anyOf: [{}, {}] }],
  [{ type: 'tool', toolName: 'query' }, { anyOf: [{ properties: { name: { const: 'query' } } }] }],
] as const)('follows the tool choice %j', async (toolChoice, schema) => {
  const { model, requests } = await scriptedEndpoint(call);
  const result = await generateText({ model, prompt: 'Hi', tools: toolsWith(() => 1), toolChoice });
  expect(result.finishReason).toBe(schema ? 'tool-calls' : 'stop');
  expect(requests).toMatchObject([{ schema }]);
});

test('makes no call of a reply that was cut off', async () => {
  const { model } = await scriptedEndpoint(async () => ({ text: '{"name": "que', finishReason: 'length' }));
  const result = await generateText({ model, ...loop, tools: toolsWith(() => 1) });
  expect([result.finishReason, result.toolCalls]).toEqual(['length', []]);
});

test("keeps references pointing into their own tool's parameters", () => {
  const schema = toolCallSchema([{ name: 'a' }, { name: 'b', parameters: { items: { $ref: '#/$defs/item' } } }]);
  expect(schema).toHaveProperty('anyOf.1.properties.arguments.items.$ref', '#/anyOf/1/properties/arguments/$defs/item');
});
