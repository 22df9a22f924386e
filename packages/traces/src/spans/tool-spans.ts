import type { ToolCall, TranscriptEntry } from '@ace/core';
import type { Notes } from '../conversation.ts';
import { asText, isFields, unpacked } from '../fields.ts';
import { isLangChainMessage } from '../messages/langchain.ts';
import { readMessages } from '../messages/read-messages.ts';
import type { Span } from './types.ts';

const callsIn = (entries: TranscriptEntry[]): ToolCall[] =>
  entries.flatMap((entry) => (entry.role === 'assistant' && entry.calls) || []);

function resultOf({ output, error }: Span, callId: string, notes: Notes): TranscriptEntry {
  const value = unpacked(output);
  const [entry] =
    error === undefined && isFields(value) && isLangChainMessage(value) ? readMessages([value], notes).entries : [];
  return entry?.role === 'tool'
    ? { ...entry, callId }
    : { role: 'tool', callId, output: error ?? output, isError: !!error || undefined };
}

/** A tool's span has what the messages may lack: that it failed, its result if the model never saw it, or the whole call. */
export function withToolSpans(
  given: TranscriptEntry[],
  replayed: number,
  tools: Span[],
  notes: Notes,
): TranscriptEntry[] {
  const entries = given.slice(replayed);
  const unclaimed = new Set(callsIn(entries));
  const byId = (span: Span): boolean => [...unclaimed].some(({ id }) => id === span.callId);
  for (const span of [...tools.filter(byId), ...tools.filter((each) => !byId(each))]) {
    const named = [...unclaimed].filter(({ id, name }) => id === span.callId || name === span.name);
    const isSame = ({ input }: ToolCall): boolean => asText(input) === asText(unpacked(span.input));
    const call = named.find(({ id }) => id === span.callId) ?? named.find(isSame) ?? named[0];
    if (!call) {
      const own = { id: span.id, name: span.name ?? 'tool', input: unpacked(span.input) };
      const place = entries.at(-1)?.role === 'assistant' ? -1 : entries.length;
      entries.splice(place, 0, { role: 'assistant', parts: [], calls: [own] }, resultOf(span, own.id, notes));
      continue;
    }
    unclaimed.delete(call);
    const asked = entries.findIndex((entry) => entry.role === 'assistant' && entry.calls?.includes(call));
    const position = entries.findIndex(
      (entry, index) => index > asked && entry.role === 'tool' && entry.callId === call.id,
    );
    const result = entries[position];
    if (result?.role !== 'tool') {
      const next = entries.findIndex(
        (entry, index) => index > asked && (entry.role !== 'assistant' || !entry.calls?.length),
      );
      entries.splice(next === -1 ? entries.length : next, 0, resultOf(span, call.id, notes));
    } else if (span.error !== undefined && !result.isDeclined) entries[position] = { ...result, isError: true };
  }
  // An earlier turn's error is counted in that turn's trace.
  const earlier = given
    .slice(0, replayed)
    .map((entry) => (entry.role === 'tool' ? { ...entry, isError: false } : entry));
  return [...earlier, ...entries];
}
