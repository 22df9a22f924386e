import type { Reply, ToolCall, ToolDefinition, ToolResult, TranscriptEntry } from '@ace/core';
import { type AIMessage, type BaseMessage, ToolMessage } from '@langchain/core/messages';
import { toJsonSchema } from '@langchain/core/utils/json_schema';
import { contentOf, finishReasonOf, partsOf, stampOf, textOf, usageOf } from './messages.ts';

export function entryOf(message: BaseMessage, index: number): TranscriptEntry | [] {
  if (ToolMessage.isInstance(message)) return { role: 'tool', ...resultOf(message) };
  const role = Object(message).role ?? message.type;
  const parts = contentOf(message);
  if (role === 'system' || role === 'developer') return { role: 'system', parts };
  if (role === 'human' || role === 'user') return { role: 'user', parts, index };
  if (role !== 'ai' && role !== 'assistant') return [];
  const signatures = signaturesOf(message);
  return { role: 'assistant', parts, calls: callsOf(message), signatures, stamp: stampOf(message) };
}

/** LangChain caches each JSON Schema. A provider's own tool comes in that provider's form. */
export function toolOf(tool: object): ToolDefinition {
  const { type, name = type, description, schema, parameters, input_schema } = Object(tool).function ?? tool;
  return { name, description, parameters: schema ? toJsonSchema(schema) : (parameters ?? input_schema) };
}

/** `shown` is the reply as the app's middleware has left it. Without it, all that could be redacted is left out. */
export function replyOf(reply: BaseMessage, shown: BaseMessage | undefined): Reply {
  const { id, object } = Object(reply.response_metadata);
  return {
    id: object === 'response' ? id : undefined,
    text: shown ? textOf(shown) : '',
    calls: shown ? callsOf(shown) : callsOf(reply).map((call) => ({ ...call, input: undefined })),
    signatures: signaturesOf(reply),
    usage: usageOf(reply),
    finish: finishReasonOf(reply) === 'stop' ? 'stop' : 'cut-off',
  };
}

const declined = new WeakSet<BaseMessage>();

/** Earlier versions of LangChain give a person's refusal as a tool's error. Only what resumed the run tells them apart. */
export function noteDeclined(messages: BaseMessage[], resumedWith: unknown): void {
  const { decisions } = Object(resumedWith);
  for (const { type, message: reason } of Array.isArray(decisions) ? decisions.map(Object) : []) {
    const isRefusal = ({ text }: BaseMessage): boolean =>
      text === reason || text.startsWith('User rejected the tool call');
    if (type === 'reject')
      for (const message of messages.filter(ToolMessage.isInstance).filter(isRefusal)) declined.add(message);
  }
}

export function resultOf(message: ToolMessage): ToolResult {
  const { tool_call_id: callId, content, status } = message;
  // A list of parts is what MCP calls a result's content.
  if (status !== 'error') return { callId, output: typeof content === 'string' ? content : { content } };
  const isDeclined = message.additional_kwargs.lc_source === 'hitl_interrupt_decision' || declined.has(message);
  if (isDeclined) return { callId, output: message.text, isDeclined };
  // LangChain adds a stack trace and a plea to a tool's error, and a small model would make a lesson of them.
  const output = message.text.replace(/\n {4}at .*|\n? ?Please fix (your mistakes|the error and try again)\.$/g, '');
  return { callId, output, isError: true };
}

function callsOf(message: BaseMessage): ToolCall[] {
  const { tool_calls: valid = [], invalid_tool_calls: invalid = [] } = message as AIMessage;
  return [...valid, ...invalid].map(({ id = '', name = '', args }) => ({ id, name, input: args }));
}

/** Covers Anthropic's own blocks, LangChain's standard ones and Bedrock's. */
function signaturesOf(message: BaseMessage): string[] {
  return partsOf(message).flatMap((part) => {
    const block = Object(part.type === 'non_standard' ? part.value : part);
    if (!/thinking|reasoning/.test(block.type)) return [];
    const signature: unknown = block.signature || block.data || block.reasoningText?.signature || block.redactedContent;
    return signature && typeof signature === 'string' ? signature : [];
  });
}
