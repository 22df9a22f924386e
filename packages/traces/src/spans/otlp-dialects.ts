import { type Fields, isBlank, isFields, listIn, textIn, unpacked, unquoted } from '../fields.ts';
import { systemMessageOf } from '../messages/payloads.ts';
import type { Span } from './types.ts';

/** Attributes such as `prefix.0.tool_calls.1.id`, as the list that they were made from. */
function listAt(attributes: Fields, prefix: string): Fields[] | undefined {
  const root: Fields = Object.create(null);
  for (const [key, value] of Object.entries(attributes)) {
    if (!key.startsWith(`${prefix}.`) || !/^\d/.test(key.slice(prefix.length + 1))) continue;
    const path = key.slice(prefix.length + 1).split('.');
    let node = root;
    for (const name of path.slice(0, -1)) {
      if (!isFields(node[name])) node[name] = Object.create(null);
      node = node[name] as Fields;
    }
    node[path.at(-1) ?? ''] = value;
  }
  return isBlank(root) ? undefined : itemsOf(root);
}

/** Keys that are numbers come in their order. */
const itemsOf = (node: unknown): Fields[] => listIn(Object.values(node ?? {}));

/** OpenLLMetry's older form, which writes a list of parts as JSON text. */
function fromNumbered({ role = 'assistant', content, tool_calls: calls, tool_call_id, refusal }: Fields): Fields {
  const parts = unpacked(content);
  const isParts = Array.isArray(parts) && parts.some((part) => /^(?:text|image|tool_(?:use|result))/.test(part?.type));
  return { role, content: isParts ? parts : content, tool_calls: itemsOf(calls), tool_call_id, refusal };
}

function fromOpenInference({ message }: Fields): Fields {
  const { role, name, content, contents, tool_calls: calls, tool_call_id, ...older } = Object(message);
  return {
    role,
    name,
    tool_call_id,
    content: content ?? itemsOf(contents).map((part) => part.message_content),
    tool_calls: itemsOf(calls).map((call) => call.tool_call),
    function_call: older.function_call_name && {
      name: older.function_call_name,
      arguments: older.function_call_arguments_json,
    },
  };
}

function requestOf(attributes: Fields): unknown {
  const messages =
    unpacked(attributes['gen_ai.input.messages'] ?? attributes['ai.prompt.messages']) ??
    listAt(attributes, 'gen_ai.prompt')?.map((message) => fromNumbered({ role: 'user', ...message })) ??
    listAt(attributes, 'llm.input_messages')?.map(fromOpenInference);
  // A collector that limits the length of attributes leaves half a list.
  if (typeof messages === 'string') return { truncated: true };
  if (!Array.isArray(messages)) return attributes['ai.prompt'];
  const hasSystem = messages.some((message) => message?.role === 'system');
  return [...(hasSystem ? [] : systemMessageOf(attributes['gen_ai.system_instructions'])), ...messages];
}

function aiSdkReplyOf(attributes: Fields): Fields | undefined {
  const text = textIn(attributes['ai.response.text'] ?? attributes['ai.response.object']);
  const calls = listIn(unpacked(attributes['ai.response.toolCalls']));
  const content = [
    ...(text ? [{ type: 'text', text }] : []),
    ...calls.map((call) => ({ ...call, type: 'tool-call', input: unpacked(call.input ?? call.args) })),
  ];
  return content.length > 0 ? { role: 'assistant', content } : undefined;
}

/** Further messages in a numbered reply are other choices, except in OpenInference, where they are further items. */
const replyOf = (attributes: Fields): unknown =>
  attributes['gen_ai.output.messages'] ??
  listAt(attributes, 'gen_ai.completion')?.slice(0, 1).map(fromNumbered) ??
  listAt(attributes, 'llm.output_messages')?.map(fromOpenInference) ??
  aiSdkReplyOf(attributes);

const names = {
  tool: ['gen_ai.tool.name', 'ai.toolCall.name', 'tool.name', 'traceloop.entity.name'],
  callId: ['gen_ai.tool.call.id', 'ai.toolCall.id', 'tool_call.id', 'tool.id', 'gen_ai.response.id'],
  input: [
    'gen_ai.tool.call.arguments',
    'ai.toolCall.args',
    'input.value',
    'traceloop.entity.input',
    'langfuse.observation.input',
  ],
  output: [
    'gen_ai.tool.call.result',
    'ai.toolCall.result',
    'output.value',
    'traceloop.entity.output',
    'langfuse.observation.output',
  ],
  kind: [
    'openinference.span.kind',
    'traceloop.span.kind',
    'langfuse.observation.type',
    'ai.operationId',
    'gen_ai.operation.name',
  ],
  userId: [
    'user.id',
    'enduser.id',
    'langfuse.user.id',
    'ai.telemetry.metadata.userId',
    'traceloop.association.properties.user_id',
  ],
  conversationId: ['gen_ai.conversation.id', 'session.id', 'langfuse.session.id', 'ai.telemetry.metadata.sessionId'],
};

/** What a span's attributes say, in the GenAI conventions or in OpenLLMetry's, OpenInference's or the AI SDK's. */
export function meaningOf(attributes: Fields): Partial<Span> {
  const first = (keys: string[]): unknown => attributes[keys.find((key) => !isBlank(attributes[key])) ?? ''];
  const kinds = names.kind.map((key) => textIn(attributes[key]) ?? '');
  const isTool = kinds.some((kind) => /^(?:tool|execute_tool|ai\.toolCall)$/i.test(kind));
  const request = isTool ? undefined : requestOf(attributes);
  const isModel = request !== undefined || kinds.some((kind) => /^(?:llm|generation)$/i.test(kind));
  return {
    kind: isTool ? 'tool' : isModel ? 'model' : undefined,
    name: isTool ? textIn(first(names.tool)) : undefined,
    input: request ?? unquoted(first(names.input)),
    output: (isTool ? undefined : replyOf(attributes)) ?? unquoted(first(names.output)),
    tools:
      attributes['gen_ai.tool.definitions'] ??
      attributes['ai.prompt.tools'] ??
      listAt(attributes, 'llm.request.functions') ??
      listAt(attributes, 'llm.tools')?.map(({ tool }) => Object(tool).json_schema),
    callId: textIn(first(names.callId)),
    userId: first(names.userId),
    conversationId: first(names.conversationId),
  };
}
