import type { ToolCall, TranscriptEntry } from '@ace/core';
import { withoutBlock } from '@ace/core/adapter';
import type { Messages, Notes } from '../conversation.ts';
import { type Fields, invalid, isBlank, isFields, keyOf, quoted } from '../fields.ts';
import { readChatMessage } from './chat.ts';
import { isLangChainMessage, readLangChainMessage } from './langchain.ts';
import { readPartsMessage } from './parts.ts';
import { isResponsesItem, readResponsesItem } from './responses.ts';

const roles: Record<string, string> = { human: 'user', ai: 'assistant', model: 'assistant', function: 'tool' };
const roleName = /^(?:system|developer|user|assistant|tool)$/;

/** What the codecs read, and what says nothing about the conversation. */
const knownFields = new Set(
  `role content parts type id name refusal tool_calls tool_call_id function_call is_error status index phase
   additional_kwargs response_metadata usage_metadata invalid_tool_calls tool_call_chunks artifact example
   annotations model usage finish_reason stop_reason stop_sequence stop_details container logprobs weight channel
   reasoning reasoning_content reasoning_details thinking_blocks cache_control provider_options provider_specific_fields
   created_at timestamp parsed`
    .split(/\s+/)
    .map(keyOf),
);

export function isMessage(value: unknown): value is Fields {
  if (!isFields(value)) return false;
  const hasBody = 'content' in value || 'parts' in value || 'tool_calls' in value || 'function_call' in value;
  return (typeof value.role === 'string' && hasBody) || isLangChainMessage(value) || isResponsesItem(value);
}

function noteUnknownFields({ role, content, toolInvocations, ...others }: Fields, notes: Notes): void {
  // AI SDK 4 repeats in `toolInvocations` what its parts hold.
  for (const [name, value] of Object.entries(others.parts ? others : { ...others, toolInvocations })) {
    if (!isBlank(value) && !knownFields.has(keyOf(name))) notes.unknown('field', `messages.${name}`, value);
  }
}

function readMessage(message: unknown, open: ToolCall[], notes: Notes): Messages {
  if (!isFields(message)) throw invalid('it must be an object');
  if (isLangChainMessage(message)) return readLangChainMessage(message, notes);
  if (message.role === undefined && typeof message.type === 'string') return readResponsesItem(message, notes);
  if (typeof message.role !== 'string') throw invalid('it has no role');
  noteUnknownFields(message, notes);
  const given = message.role.trim().toLowerCase();
  const known = Object.hasOwn(roles, given) ? roles[given] : roleName.exec(given)?.[0];
  // Langfuse puts a tool's name in the place of its role.
  const role = known ?? (open.some(({ name }) => name === message.role) ? 'tool' : undefined);
  if (!role) throw invalid(`its role ${quoted(message.role)} is unknown`);
  if (Array.isArray(message.parts)) return readPartsMessage({ ...message, role }, notes);
  // A result without an id belongs to the first open call of its name.
  const name = known ? message.name : message.role;
  const callId = role === 'tool' ? open.find((call) => !name || call.name === name)?.id : undefined;
  return readChatMessage({ ...message, role, tool_call_id: message.tool_call_id ?? callId }, notes);
}

/** A log holds the block that an adapter added, which must not be learned from as the user's words. */
function withoutOurs(entry: TranscriptEntry): TranscriptEntry {
  if (entry.role !== 'user') return entry;
  return {
    ...entry,
    parts: entry.parts.flatMap((part) => (typeof part === 'string' ? withoutBlock(part) || [] : part)),
  };
}

/** Each message is read by its own shape, since logs mix them. */
export function readMessages(messages: unknown[], notes: Notes): Messages {
  const all: Messages = { entries: [] };
  let open: ToolCall[] = [];
  for (const [index, message] of messages.entries()) {
    try {
      const { entries, tools, shape } = readMessage(message, open, notes);
      for (const entry of entries) {
        if (entry.role === 'assistant') open = entry.calls ?? [];
        if (entry.role === 'tool') open = open.filter(({ id }) => id !== entry.callId);
        all.entries.push(withoutOurs(entry));
      }
      if (tools) all.tools = [...(all.tools ?? []), ...tools];
      all.shape ??= shape;
    } catch (error) {
      throw invalid(`message ${index + 1}: ${Object(error).message}`);
    }
  }
  return all;
}
