import * as codec from '@ace/adapter-kit/codecs/langchain';
import type { Reply, ToolDefinition, ToolResult, TranscriptEntry } from '@ace/core';
import { type BaseMessage, ToolMessage } from '@langchain/core/messages';
import { toJsonSchema } from '@langchain/core/utils/json_schema';
import { finishReasonOf, stampOf, usageOf } from './messages.ts';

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
    text: shown ? codec.textOf(shown) : '',
    calls: shown ? codec.callsOf(shown) : codec.callsOf(reply).map((call) => ({ ...call, input: undefined })),
    signatures: codec.signaturesOf(reply),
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

export const resultOf = (message: ToolMessage): ToolResult => codec.resultOf(message, declined.has(message));

export const entryOf = (message: BaseMessage, index: number): TranscriptEntry | [] =>
  codec.entryOf(message, index, { stamp: stampOf(message), isDeclined: declined.has(message) });
