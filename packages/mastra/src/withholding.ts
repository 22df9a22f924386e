// `processOutputResult` runs once, at the very end. Where it may redact, what tools were given and gave back is kept
// out of the store until then.
import type { ToolCall, TranscriptEntry } from '@ace/core';

/** A workflow does not tell which hooks it has. */
export const mayRedact = (outputProcessors: { id: string }[] = []): boolean =>
  outputProcessors.some((each) => each.id !== 'ace' && ('processOutputResult' in each || 'createRun' in each));

export const withoutInputs = (calls: ToolCall[] = []): ToolCall[] =>
  calls.map((call) => ({ ...call, input: undefined }));

/** The earlier exchanges have been through the processors. */
export function withholding(entries: TranscriptEntry[]): TranscriptEntry[] {
  const start = entries.findLastIndex(({ role }) => role === 'user');
  return entries.map((entry, index) => {
    if (index <= start) return entry;
    if (entry.role === 'assistant') return { ...entry, calls: withoutInputs(entry.calls) };
    return entry.role === 'tool' ? { ...entry, output: undefined } : entry;
  });
}
