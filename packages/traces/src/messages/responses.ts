import { entryOf, hostedResultOf } from '@ace/adapter-kit/codecs/openai-responses';
import type { Messages, Notes } from '../conversation.ts';
import type { Fields } from '../fields.ts';

const toolItem = /^(?:(?!tool_call$)\w+_call(?:_output)?|tool_search_output|mcp_approval_(?:request|response))$/;
/** The model's thinking, and what the server keeps for itself. */
const silentItem = /^(?:reasoning|mcp_list_tools)$/;

export const isResponsesItem = ({ type, text }: Fields): boolean =>
  // A `reasoning` with text is a part of an AI SDK message.
  typeof type === 'string' && (toolItem.test(type) || (silentItem.test(type) && text === undefined));

/** An item of OpenAI's Responses API that is no message. */
export function readResponsesItem(item: Fields, notes: Notes): Messages {
  const shape = 'OpenAI Responses';
  if (!isResponsesItem(item)) {
    notes.unknown('part', String(item.type));
    return { entries: [] };
  }
  const hosted = hostedResultOf(item);
  return { shape, entries: [entryOf(item, 0), hosted ? { role: 'tool' as const, ...hosted } : []].flat() };
}
