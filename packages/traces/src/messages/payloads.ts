import { toolOf } from '@ace/adapter-kit/codecs/openai-content';
import type { ToolDefinition } from '@ace/core';
import type { Messages, Notes } from '../conversation.ts';
import { asText, type Fields, fieldsIn, isBlank, isFields, unpacked } from '../fields.ts';
import { isMessage, readMessages } from './read-messages.ts';

// Where the messages are in a logged request or reply. What a message says is for `readMessages`.

export const isMessageList = (value: unknown): value is unknown[] => Array.isArray(value) && value.some(isMessage);

export function systemMessageOf(system: unknown): Fields[] {
  if (isBlank(system)) return [];
  const parts = unpacked(system);
  if (isMessage(parts) || isMessageList(parts)) return [parts].flat() as Fields[];
  if (!Array.isArray(parts) || !parts.every((part) => part?.type)) return [{ role: 'system', content: system }];
  return [{ role: 'system', [parts.some((part) => 'content' in part) ? 'parts' : 'content']: parts }];
}

/** Nothing, if it is not a request of any known shape. */
export function messagesOfRequest(request: unknown): unknown[] | undefined {
  const value = unpacked(request);
  if (isMessageList(value)) return value;
  if (isMessage(value)) return [value];
  // LangChain logs a batch of one.
  if (Array.isArray(value) && value.length === 1) return messagesOfRequest(value[0]);
  const { messages, input, prompt, prompts, system, instructions } = fieldsIn(value);
  const inner = messages ?? input ?? prompt ?? prompts;
  const found = inner === undefined ? undefined : messagesOfRequest(inner);
  if (found) return [...systemMessageOf(system ?? instructions), ...found];
  return typeof request === 'string' && typeof value === 'string' ? [{ role: 'user', content: request }] : undefined;
}

function repliesIn(value: unknown): unknown[] | undefined {
  if (isMessageList(value)) return value;
  if (isMessage(value)) return [value];
  if (Array.isArray(value)) {
    const [first] = value.flat();
    // OpenAI's choices, LangChain's generations, the AI SDK's calls, or the parts of a reply.
    if (isMessage(first?.message)) return [first.message];
    if (first?.toolCallId && !first.type)
      return [
        {
          role: 'assistant',
          content: value.map((call) => ({ type: 'tool-call', ...call, input: unpacked(call.input ?? call.args) })),
        },
      ];
    return value.some((part) => /^(?:text|tool_use|tool-call)$/.test(part?.type))
      ? [{ role: 'assistant', content: value }]
      : undefined;
  }
  if (!isFields(value)) return undefined;
  const { choices, generations, output, messages, message } = value;
  const first = Array.isArray(choices ?? generations) ? Object([choices ?? generations].flat(2)[0]) : {};
  if (isMessage(first.message)) return [first.message];
  if (typeof first.text === 'string') return [{ role: 'assistant', content: first.text }];
  if ('tool_calls' in value) return [{ role: 'assistant', ...value }];
  const inner = repliesIn(output) ?? repliesIn(messages) ?? repliesIn(message);
  return inner ?? (Object.keys(value).length === 1 && output !== undefined ? messagesOfReply(output) : undefined);
}

/** What is of no known shape is the answer itself, as structured output is. */
export function messagesOfReply(reply: unknown): unknown[] {
  if (isBlank(reply)) return [];
  return repliesIn(unpacked(reply)) ?? [{ role: 'assistant', content: asText(reply) }];
}

/** A request and its reply as one conversation. `requestLength` is where the reply begins. */
export function readCall(request: unknown[], reply: unknown, notes: Notes): Messages & { requestLength: number } {
  const [asked, answered] = [readMessages(request, notes), readMessages(messagesOfReply(reply), notes)];
  // A graph's output is its whole state, with the request in it.
  const news = answered.entries.slice(answered.entries.findLastIndex(({ role }) => role === 'user') + 1);
  // A log may hold the answer both among the messages and beside them.
  const isCopy = news.length === 1 && asText(news[0]) === asText(asked.entries.at(-1));
  return {
    entries: isCopy ? asked.entries : [...asked.entries, ...news],
    tools: asked.tools,
    shape: asked.shape ?? answered.shape,
    requestLength: asked.entries.length - Number(isCopy),
  };
}

export function toolsIn(tools: unknown): ToolDefinition[] | undefined {
  const given = unpacked(tools);
  // Langfuse's exports map each name to its definition.
  const list = isFields(given) ? Object.entries(given).map(([name, tool]) => ({ name, ...fieldsIn(tool) })) : given;
  if (!Array.isArray(list) || list.length === 0) return undefined;
  return list
    .map(fieldsIn)
    .map((tool) => toolOf({ ...tool, parameters: unpacked(tool.parameters ?? tool.input_schema ?? tool.inputSchema) }));
}
