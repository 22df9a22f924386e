import type { ToolResult } from '@ace/core';
import { countBlocks, heading } from './blocks.ts';
import type { Chunk } from './driver.ts';
import {
  type Fault,
  onBegin,
  onCalls,
  onEntries,
  onOptions,
  onReplies,
  onSend,
  onTranscript,
  onWire,
} from './fault.ts';
import { withBegin } from './with-calls.ts';

const onResults = (change: (result: ToolResult) => Partial<ToolResult>): Fault =>
  onEntries((entry) => (entry.role === 'tool' ? { ...entry, ...change(entry) } : entry));

const hidesFailures: Fault = (setup, driver) => {
  const ace = withBegin(setup.ace, async (options, next) => {
    const call = await next({ ...options, signal: undefined });
    return { ...call, fail: () => call.reply({ text: '' }) };
  });
  return driver.createAgent({ ...setup, ace });
};

const keepsAnOldBlock: Fault = (setup, driver, stall) => {
  let first: string | undefined;
  return onCalls(({ block }) => {
    first ??= block;
    return { block: first };
  })(setup, driver, stall);
};

const injectsTwice = onCalls(({ block }) => ({ block: block && `${block}\n${block}` }));
const injectsNothing = onCalls(() => ({ block: '' }));
const swapsPlacement = onCalls(({ placement }) => ({
  placement: placement === 'user' ? 'system' : 'user',
  carrier: 1,
}));
const dropsTheRunId = onOptions(() => ({ runId: undefined }));
const forgetsThinking = onEntries((entry) =>
  entry.role === 'assistant' ? { ...entry, signatures: undefined, stamp: undefined } : entry,
);

const seesOnlyTheLatestExchange = onTranscript(({ entries }) => {
  const start = entries.findLastIndex(({ role }) => role === 'user');
  return { entries: entries.filter(({ role }, index) => role === 'system' || index >= start) };
});

const takesTheHeadingForABlock = onBegin(({ transcript }) =>
  JSON.stringify(transcript).includes(heading) ? { options: { enabled: false } } : {},
);

const addsASystemMessage = onWire(({ messages }) =>
  countBlocks(messages) > 0 ? { messages: [{ role: 'system', content: '' }, messages].flat() } : {},
);

const putsTheBlockInTheInput = onWire(({ instructions, input }) => ({
  instructions: undefined,
  input: [{ role: 'system', content: instructions }, input].flat(),
}));

const leavesAFailedRun: Fault = (setup, driver) => {
  const ace = withBegin(setup.ace, async (options, next) => {
    const attempt = await next({
      transcript: { entries: [{ role: 'user', parts: ['?'] }] },
      newId: crypto.randomUUID(),
    });
    attempt.fail();
    return next(options);
  });
  return driver.createAgent({ ...setup, ace });
};

const inventsAUser: Fault = (setup, driver, stall) => {
  const userId = crypto.randomUUID();
  return onOptions(() => ({ userId }))(setup, driver, stall);
};

const storesTheBlock: Fault = async (setup, driver) => {
  const agent = await driver.createAgent(setup);
  return { ...agent, stored: async (id) => [await agent.stored(id), await setup.ace.playbook().render()] };
};

const buffersTheStream = onSend(async (exchange, agent, { stall }) => {
  const chunks: Chunk[] = [];
  const reply = await agent.send({ ...exchange, onChunk: (chunk) => chunks.push(chunk) && chunk.text && stall() });
  for (const chunk of chunks) exchange.onChunk?.(chunk);
  return reply;
});

const awaitsTheStore = onSend(async (exchange, agent, { ace, stall }) => {
  const reply = await agent.send(exchange);
  stall();
  await ace.runs.list();
  return reply;
});

const looksUpEveryRun: Fault = (setup, driver, stall) =>
  onBegin(() => {
    stall();
    return { resumes: crypto.randomUUID() };
  })(setup, driver, stall);

const neverLetsGo: Fault = (setup, driver, stall) => onCalls(() => ({ stall, reply: stall }))(setup, driver, stall);

/** By the start of a behaviour's name: a bug that it must catch, and the start of its complaint. */
export const faults: [behaviour: string, complaint: string, fault: Fault][] = [
  ['a warm call', 'whether the call waited for a query', looksUpEveryRun],
  ['an empty playbook', 'the requests, with', onCalls(({ block }) => ({ block: block || 'None yet.' }))],
  ['each request gains', 'blocks in the request', injectsTwice],
  ['each request gains', 'the block and what it follows', swapsPlacement],
  ['the playbook is in no', 'blocks in the stored history', storesTheBlock],
  [
    'the playbook is in no',
    'blocks in the trajectories',
    onCalls((call) => ({ reply: (reply) => call.reply({ ...reply, text: call.block }) })),
  ],
  ['wrapping twice', 'blocks in the request', injectsTwice],
  [
    'feedback on a reply',
    'the runs learned from',
    onCalls(() => ({ runId: 'another', stamp: { runId: 'another', step: 0 } })),
  ],

  ['roles and content types', 'the roles and content types', addsASystemMessage],
  ['an app with no system text', 'the roles and content types', addsASystemMessage],
  ["the block's heading", 'real blocks in the request', takesTheHeadingForABlock],
  ['a conversation that the server holds', "blocks in the model's context", putsTheBlockInTheInput],
  ['a conversation that the server holds', 'the history', onTranscript(() => ({ held: undefined }))],

  ['a tool loop', 'the runs', onOptions(() => ({ scope: ['elsewhere'] }))],
  ['a tool loop', 'the steps', onResults(() => ({ output: 'Done.' }))],
  ['a tool error', 'the tool errors', onResults(() => ({ isError: false }))],
  ['the next exchange', 'the history', seesOnlyTheLatestExchange],
  [
    'a run keeps its block',
    'the block and what it follows',
    onCalls(async (_call, ace) => ({ block: await ace.playbook().render() })),
  ],
  ['a run and its Reflector', 'the tools', onTranscript(() => ({ tools: undefined }))],
  ['a run and its Reflector', 'the history', seesOnlyTheLatestExchange],

  ['a reply with both', 'the steps', onReplies(({ text, calls = [] }) => ({ text: calls.length > 0 ? '' : text }))],
  ['parallel calls', 'the tool steps', onResults(() => ({ output: 'Order 2 left on Monday.' }))],
  ['a tool with no arguments', 'the tool steps', onResults(({ output }) => ({ isError: !output }))],
  [
    'an empty reply',
    'the ending',
    onReplies(({ text, calls = [] }) => (text || calls.length > 0 ? {} : { finish: 'failed' })),
  ],
  ['a refusal', 'the outcome', onReplies(() => ({ finish: 'stop' }))],
  [
    'tool call ids that repeat',
    'the tool steps',
    onTranscript(({ entries }) => {
      const first = entries.find((entry) => entry.role === 'tool');
      return { entries: entries.map((entry) => (entry.role === 'tool' && first ? first : entry)) };
    }),
  ],
  [
    'an image from the user',
    'binary data in the runs',
    onEntries((entry) => (entry.role === 'user' ? { ...entry, parts: [...entry.parts, '\u0089PNG\r\n'] } : entry)),
  ],
  [
    'binary data from a tool',
    'binary data in the runs',
    onResults(({ output }) => ({ output: String(output).replaceAll(/\w{12}|,/g, '$& ') })),
  ],
  ['binary data from a tool', 'the results with their caption', onResults(() => ({ output: '[file]' }))],

  ['a result that reports an error', 'the tool errors', onResults(() => ({ isError: false }))],
  [
    'a result that only mentions',
    'the tool errors',
    onResults(({ output }) => ({ isError: /error/i.test(String(output)) })),
  ],
  ['a call that a person declines', 'the tool steps', onResults(() => ({ isDeclined: false, isError: true }))],
  ['an answer that misses', 'the feedback', onTranscript(() => ({ outputSchema: undefined }))],
  ['an answer that fits', 'the feedback', onTranscript(() => ({ outputSchema: { type: 'array' } }))],

  ['a second answer', 'the block and what it follows', keepsAnOldBlock],
  ['a retry stays one run, when the host', 'the runs', leavesAFailedRun],
  ['a retry stays one run, when the app', 'the run behind the alias', dropsTheRunId],
  ["feedback under the app's runId", 'what the Reflector saw', dropsTheRunId],

  ['50 concurrent runs', 'the block and what it follows', onOptions(() => ({ scope: ['globex'] }))],
  ['a malformed tenant', 'blocks in the request', onOptions(() => ({ scope: [] }))],
  ['a misspelt key', 'blocks in the request', onBegin(() => ({ options: undefined }))],
  ["a user's own lesson", 'bob', onOptions(() => ({ userId: 'ann' }))],
  [
    'all users share the prefix',
    'the cached prefix',
    onWire(({ system }) => ({
      system: (system as object[]).map((part, index, all) => ({
        ...part,
        cache_control: index === all.length - 1 ? { type: 'ephemeral' } : undefined,
      })),
    })),
  ],
  [
    'the tenant does not',
    'the requests',
    onSend((exchange, agent) => agent.send({ ...exchange, input: `${exchange.scope}` })),
  ],
  [
    "a call from a tenant's tool",
    "other tenants' requests",
    onSend((exchange, agent) => agent.send({ ...exchange, scope: exchange.scope ?? [] })),
  ],
  ['feedback on a supervisor', 'the parent', inventsAUser],
  ['feedback on a supervisor', 'the children', onReplies(() => ({ text: 'The customer owes $900' }))],

  [
    'a stream has the same',
    'the chunks',
    onSend((exchange, agent) => agent.send(exchange).finally(() => exchange.onChunk?.({ type: 'run-id' }))),
  ],
  ['the first chunk', 'what was read', buffersTheStream],
  ['a reader that leaves', 'whether `waitUntil` was still held', neverLetsGo],
  ['a model failure', 'the outcome', hidesFailures],
  ['a failed first request', 'calls to the learner', hidesFailures],
  ['an abort', 'the outcome', hidesFailures],
  ['a connection that drops', 'the outcome', hidesFailures],
  [
    'a store that is down',
    'promise rejected',
    onSend((exchange, agent, { ace }) => ace.runs.list().then(() => agent.send(exchange))),
  ],
  ['a store that hangs', 'whether the call waited', awaitsTheStore],
  ['train reaches', 'the validation scores', injectsNothing],
  ['a wrapped Ace', 'the validation scores', injectsNothing],
  ['replayed thinking', 'the block and what it follows', forgetsThinking],
  ['thinking that was signed', 'blocks in the requests', forgetsThinking],
  [
    'a conversation whose block is lost',
    'bound to a different conversation',
    onWire(({ messages }) => ({
      messages: (messages as { role: string; content: object[] }[]).map(({ role, content }) => ({
        role,
        content: role === 'assistant' ? [{ type: 'thinking', thinking: '', signature: 'a' }, ...content] : content,
      })),
    })),
  ],
  ['the block is marked', 'the marked parts', injectsNothing],
];
