import {
  AIMessage,
  HumanMessage,
  mapChatMessagesToStoredMessages,
  SystemMessage,
  ToolMessage,
} from '@langchain/core/messages';
import { convertToModelMessages, type UIMessage } from 'ai';
import { expect, test } from 'vitest';
import { assistant, errorsOf, messages, problemsOf, read, refund, runsOf, user } from './read.ts';

const { instructions: system, input: asked, output: answer } = refund;
const [input, error] = [{ order: 'A17' }, 'Order A17 has shipped.'];
const call = { name: 'refund', arguments: JSON.stringify(input) };

const ui: UIMessage[] = [
  { id: '1', role: 'user', parts: [{ type: 'text', text: asked }] },
  {
    id: '2',
    role: 'assistant',
    parts: [
      { type: 'step-start' },
      { type: 'reasoning', text: 'Hmm.' },
      { type: 'tool-refund', toolCallId: 'c', state: 'output-error', input, errorText: error },
      { type: 'step-start' },
      { type: 'text', text: answer },
    ],
  },
];
const langChain = [
  new SystemMessage(system),
  new HumanMessage(asked),
  new AIMessage({ content: '', tool_calls: [{ id: 'c', name: 'refund', args: input }] }),
  new ToolMessage({ content: `${error}\n Please fix your mistakes.`, tool_call_id: 'c', status: 'error' }),
  new AIMessage(answer),
];
const stored = mapChatMessagesToStoredMessages(langChain);
const chat = [
  { role: 'developer', content: system },
  user(asked),
  { role: 'assistant', content: null, tool_calls: [{ id: 'c', type: 'function', function: call }] },
  { role: 'tool', tool_call_id: 'c', content: error, is_error: true },
];
const anthropic = [
  user(asked),
  assistant([
    { type: 'thinking', thinking: 'Hmm.', signature: 's' },
    { type: 'tool_use', id: 'c', name: 'refund', input },
  ]),
  user([{ type: 'tool_result', tool_use_id: 'c', content: [{ type: 'text', text: error }], is_error: true }]),
];

test.each<[string, unknown]>([
  ['OpenAI chat', { messages: [...chat, assistant(answer)] }],
  ['OpenAI chat', [...chat, assistant(answer)]],
  ['OpenAI chat', { request: { model: 'm', messages: chat }, response: { choices: [{ message: assistant(answer) }] } }],
  [
    'OpenAI Responses',
    {
      instructions: system,
      input: [
        user([{ type: 'input_text', text: asked }]),
        { type: 'reasoning', summary: [] },
        { type: 'function_call', call_id: 'c', ...call },
        { type: 'function_call_output', call_id: 'c', output: error, status: 'failed' },
      ],
      output: [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: answer }] }],
    },
  ],
  ['Anthropic', { system: [{ type: 'text', text: system }], messages: [...anthropic, assistant(answer)] }],
  ['AI SDK', { system, messages: await convertToModelMessages(ui) }],
  ['AI SDK UI', { system, messages: ui }],
  ['LangChain', { messages: langChain }],
  ['LangChain', { messages: stored }],
  ['LangChain', { messages: stored.map(({ type, data }) => ({ ...data, type })) }],
])('reads %s messages as the same run (%#)', async (shape, row) => {
  const traces = await read([row, row]);
  const [run] = await runsOf(traces);
  expect(run).toMatchObject(refund);
  expect(errorsOf(run)).toEqual([error]);
  expect(traces.summary).toMatchObject({ shapes: { [shape]: 2 }, turns: 2, toolCalls: 2, toolErrors: 2 });
});

test('reads a conversation whole, up to the words that close it', async () => {
  const traces = await read([
    { messages: [...anthropic, assistant(answer), user('Why not?'), assistant('It left.'), user('Bye')] },
  ]);
  expect(await runsOf(traces)).toMatchObject([
    {
      history: [{ text: asked }, { toolCalls: [{ name: 'refund', input, error }] }, { text: answer }],
      input: 'Why not?',
      output: 'It left.',
      followUp: 'Bye',
    },
  ]);
  expect(traces.summary).toMatchObject({ turns: 3, toolCalls: 1, toolErrors: 1 });
});

test('reads the results of tools that the provider ran, a declined call, and the older forms of a call', async () => {
  const failed = { type: 'web_search_tool_result_error', error_code: 'invalid_input' };
  const invocation = { state: 'result', toolCallId: 'c', toolName: 'refund', args: input, result: 'ok' };
  const denied = { type: 'tool-refund', toolCallId: 'c', state: 'output-denied', input, approval: { reason: 'No.' } };
  const replies = [
    [{ type: 'mcp_call', id: 'c', ...call, error }],
    [
      assistant([
        { type: 'server_tool_use', id: 'c', name: 'refund', input },
        { type: 'web_search_tool_result', tool_use_id: 'c', content: failed },
      ]),
    ],
    [{ role: 'assistant', parts: [denied] }],
    [{ role: 'assistant', parts: [{ type: 'tool-invocation', toolInvocation: invocation }] }],
    [
      { role: 'assistant', function_call: call },
      { role: 'function', name: 'refund', content: [{ type: 'order', id: 7 }] },
    ],
  ];
  const runs = await runsOf(read(replies.map((reply) => ({ messages: [user(asked), ...reply] }))));
  expect(runs.map(({ steps }) => steps?.[1])).toMatchObject(
    [
      { error },
      { error: expect.stringContaining('invalid_input') },
      { isDeclined: true, output: 'No.' },
      { output: 'ok' },
      { output: '[{"type":"order","id":7}]' },
    ].map((outcome) => ({ name: 'refund', input, ...outcome })),
  );
});

test.each<[string, unknown]>([
  ['a part', user([{ type: 'hologram', said: 'Hi' }])],
  ['a UI part', { role: 'user', parts: [{ type: 'hologram' }] }],
  ['a LangChain part', new HumanMessage({ content: [{ type: 'hologram' }] })],
  ['a GenAI part', { role: 'user', parts: [{ type: 'hologram', content: 'Hi' }] }],
  ['an item', { type: 'hologram' }],
])('refuses %s of an unknown kind by name, until it is ignored', async (_, message) => {
  const rows = [{ messages }, { messages: [message, ...messages] }];
  expect(await problemsOf(rows)).toMatch(/^line 2: the part "hologram" is unknown.*--ignore hologram/s);
  await expect(runsOf(read(rows))).rejects.toThrow('hologram');
  const traces = await read(rows, { ignore: ['hologram'] });
  expect([traces.problems, traces.summary.unread]).toEqual([[], [{ name: 'hologram', count: 1, place: 'line 2' }]]);
});

test.each<[unknown, string]>([
  [{ role: 'robot', content: 'Hi' }, 'message 1: its role "robot" is unknown'],
  [user([{ type: 'text', value: 'Hi' }]), 'message 1: its "text" part has no `text`'],
  [user({ text: 'Hi' }), 'message 1: content: must be text or a list of parts'],
  [{ role: 'user', parts: [{ text: 'Hi' }] }, 'message 1: parts[0].type: a part must have a type'],
  [{ ...user('Hi'), user_id: 'u1' }, 'the field "messages.user_id" is unknown'],
])('refuses the message %j', async (message, problem) => {
  expect(await problemsOf([{ messages: [message, ...messages] }])).toContain(`line 1: ${problem}`);
});

test("takes an adapter's block out of the user's words", async () => {
  const { createAce } = await import('@ace/core');
  const ace = createAce({ name: 'a', learning: 'external' });
  await ace.playbook().apply([{ type: 'add', content: 'Quote prices in euros.' }]);
  const logged = user(`${asked}\n\n${await ace.playbook().render()}`);
  await ace.close();
  expect(await runsOf(read([{ messages: [logged, assistant(answer)] }]))).toMatchObject([{ input: asked }]);
});
