import { isPlaybookText } from '../../playbook/render.ts';
import type { Message, Step } from '../../runs/types.ts';
import { thinkingAlias } from '../claude.ts';
import type { ContentPart, ToolCall, ToolResult, TranscriptEntry } from './protocol.ts';

/** What a request says about the user's latest turn. */
export interface Turn {
  input: string;
  history: Message[];
  instructions: string | undefined;
  /** Whether a reply or a tool result has followed the input, or the request has none of its own. */
  continues: boolean;
  /** The calls of the latest reply, and the results that came after it. */
  calls: ToolCall[];
  results: ToolResult[];
  /** Those and all earlier ones. */
  allResults: ToolResult[];
  /** The index of the user message that takes the block in user placement. */
  carrier: number | undefined;
  /** The alias of the latest thinking block that is replayed. */
  thinking: string | undefined;
}

const isText = (part: ContentPart): part is string => typeof part === 'string';

const textOf = (parts: ContentPart[]): string =>
  parts.map((part) => (isText(part) ? part : `[file: ${part.file}]`)).join('\n');

const signaturesOf = (entry: TranscriptEntry): string[] => (entry.role === 'assistant' && entry.signatures) || [];

/** A user message's first part is the user's own, whatever it says. */
export function holdsBlock(entries: TranscriptEntry[]): boolean {
  return entries.some((entry) => {
    if (entry.role === 'user') return entry.parts.slice(1).filter(isText).some(isPlaybookText);
    // An API with one system text has the block as its last paragraph.
    return (
      entry.role === 'system' &&
      textOf(entry.parts)
        .split(/\n(?=# )/)
        .some(isPlaybookText)
    );
  });
}

export function turnOf(all: TranscriptEntry[]): Turn {
  // A tool's screenshot has to be sent as a user message, but nobody has spoken.
  const entries: TranscriptEntry[] = [];
  for (const entry of all) {
    const isScreenshot = entry.role === 'user' && entries.at(-1)?.role === 'tool' && !entry.parts.some(isText);
    if (!isScreenshot) entries.push(entry);
  }
  const start = entries.findLastIndex(({ role }) => role === 'user');
  const request = entries[start];
  const history = entries.slice(0, Math.max(start, 0)).flatMap((entry): Message[] => {
    if (entry.role !== 'user' && entry.role !== 'assistant') return [];
    const text = textOf(entry.parts);
    return text ? [{ role: entry.role, text }] : [];
  });
  const system = entries.flatMap((entry) => (entry.role === 'system' && textOf(entry.parts)) || []);

  // Some APIs give each call of one reply an entry of its own.
  const replyEnd = entries.findLastIndex(({ role }) => role === 'assistant') + 1;
  const replyStart = entries.slice(0, replyEnd).findLastIndex(({ role }) => role !== 'assistant') + 1;

  const firstThinking = entries.findIndex((entry) => signaturesOf(entry).length > 0);
  const carrier = entries
    .slice(0, firstThinking === -1 ? undefined : firstThinking)
    .findLast(({ role }) => role === 'user');
  const signature = entries.flatMap(signaturesOf).at(-1);

  return {
    input: request?.role === 'user' ? textOf(request.parts) : '',
    history,
    instructions: system.join('\n\n') || undefined,
    continues: !request || entries.slice(start + 1).some(({ role }) => role !== 'system'),
    calls: entries.slice(replyStart, replyEnd).flatMap((entry) => (entry.role === 'assistant' && entry.calls) || []),
    results: entries.slice(replyEnd).filter((entry) => entry.role === 'tool'),
    allResults: entries.filter((entry) => entry.role === 'tool'),
    carrier: carrier?.role === 'user' ? carrier.index : undefined,
    thinking: signature && thinkingAlias(signature),
  };
}

/**
 * The calls that a request answers, with their results. `made` are those of the last reply, where this process saw
 * it. The request has none of them if the server holds that reply, and seems to have just one if the app has put
 * each result right after its call.
 */
export function answersOf(turn: Turn, made: ToolCall[] = []): { calls: ToolCall[]; results: ToolResult[] } {
  if (turn.calls.length === 0) return { calls: made, results: turn.results };
  const isInterleaved = made.length > turn.calls.length && made.at(-1)?.id === turn.calls.at(-1)?.id;
  if (!isInterleaved) return turn;
  const results = turn.allResults.slice(-made.length).filter(({ callId }) => made.some(({ id }) => id === callId));
  return { calls: made, results };
}

/** Some servers repeat a call's id even within one reply, so each call is matched once, in order. */
export function toolSteps(prefix: string, calls: ToolCall[], results: ToolResult[]): Step[] {
  const open = [...calls];
  return results.map(({ callId, output, isError }, position) => {
    const index = open.findIndex(({ id }) => id === callId);
    const [call] = index === -1 ? [] : open.splice(index, 1);
    const result = isError ? { error: output || 'The tool failed.' } : { output };
    return { type: 'tool', id: `${prefix}-${position}`, name: call?.name ?? 'unknown', input: call?.input, ...result };
  });
}
