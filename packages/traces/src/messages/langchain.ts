import { entryOf, type Message } from '@ace/adapter-kit/codecs/langchain';
import { callsOf } from '@ace/adapter-kit/codecs/openai-chat';
import * as z from 'zod';
import type { Messages, Notes } from '../conversation.ts';
import { asText, type Fields, invalid, isFields, parse, quoted } from '../fields.ts';
import { contentSchema, knownParts, partsSchema } from './known-parts.ts';

const kinds =
  /^(?:text|image(?:_url)?|audio|video|file|document|(?:redacted_)?thinking|reasoning(?:_content)?|tool_use|(?:invalid_)?tool_call|function_call)$/;

const calls = z.array(z.object({ id: z.string().nullish(), name: z.string().nullish(), args: z.unknown().optional() }));
const messageSchema = z.looseObject({
  content: contentSchema,
  tool_calls: calls.nullish(),
  invalid_tool_calls: calls.nullish(),
});

/** Of a serialized message, a stored one, or a plain one. */
function typeOf({ id, kwargs, type, role, data, content }: Fields): string | undefined {
  if (isFields(kwargs) && Array.isArray(id)) return /^(\w+)Message(?:Chunk)?$/.exec(id.at(-1))?.[1]?.toLowerCase();
  if (typeof type !== 'string' || (content === undefined && !isFields(data))) return undefined;
  const name = /^(human|ai|system|tool|function|chat|generic)(?:MessageChunk)?$/i.exec(type)?.[1]?.toLowerCase();
  return role === undefined || name === 'chat' || name === 'generic' ? name : undefined;
}

export const isLangChainMessage = (value: Fields): boolean => typeOf(value) !== undefined;

export function readLangChainMessage(given: Fields, notes: Notes): Messages {
  const type = typeOf(given)?.replace('function', 'tool') ?? '';
  const fields: Fields = Object(given.kwargs ?? given.data ?? given);
  const isData = type === 'tool' && !partsSchema.safeParse(fields.content).success;
  const message = parse(messageSchema, isData ? { ...fields, content: asText(fields.content) } : fields);
  // Early versions kept the calls only as OpenAI gave them.
  const older = callsOf(Object(fields.additional_kwargs)).map(({ id, name, input }) => ({ id, name, args: input }));
  const entry = entryOf(
    {
      ...message,
      type,
      content: isData
        ? asText(fields.content)
        : type === 'tool'
          ? message.content
          : knownParts(message.content, kinds, notes),
      tool_calls: message.tool_calls?.length || message.invalid_tool_calls?.length ? (message.tool_calls ?? []) : older,
      invalid_tool_calls: message.invalid_tool_calls ?? [],
    } as Message,
    0,
  );
  if (Array.isArray(entry)) throw invalid(`its role ${quoted(asText(fields.role ?? type))} is unknown`);
  return { entries: [entry], shape: 'LangChain' };
}
