import { withoutBlock } from '../playbook/render.ts';
import type { Opening } from '../runs/opening.ts';
import type { RecordedRun } from '../runs/recorded.ts';
import type { Message, Step, ToolUse } from '../runs/types.ts';
import { pair } from './tool-results.ts';
import type { ContentPart, Stamp, ToolCall, ToolResult, Transcript, TranscriptEntry } from './types.ts';

/** One reply of the model, with the results that came back for its calls. */
export interface Round {
  role: 'assistant';
  text: string;
  calls: ToolCall[];
  results: ToolResult[];
  stamp: Stamp | undefined;
}

type Said = Round | { role: 'user'; text: string };

/** A request, split at the user's latest message. A run is that message and all that answers it. */
export interface Exchange {
  transcript: Transcript;
  instructions: string;
  earlier: Said[];
  /** Empty where the server holds the user's message. */
  input: string;
  /** The replies since then. */
  rounds: Round[];
  /** The latest reply, though the user may have spoken after it. */
  latest: Round | undefined;
  /** The latest of the signatures that the request replays. */
  signature: string | undefined;
  carrier: number | undefined;
}

export const isText = (part: ContentPart): part is string => typeof part === 'string';

const textOf = (parts: ContentPart[], separator = '\n'): string =>
  parts.map((part) => (isText(part) ? part : `[file: ${part.file}]`)).join(separator);

/** A block may be a part of its own, or span two. */
const instructionsIn = (parts: ContentPart[]): string =>
  withoutBlock(textOf(parts.filter((part) => !isText(part) || part === '' || withoutBlock(part) !== '')));

const signaturesOf = (entry: TranscriptEntry): string[] => (entry.role === 'assistant' && entry.signatures) || [];

function conversationOf(entries: TranscriptEntry[]): Said[] {
  const said: Said[] = [];
  for (const entry of entries) {
    if (entry.role === 'system') continue;
    if (entry.role === 'user') {
      said.push({ role: 'user', text: textOf(entry.parts) });
      continue;
    }
    let round = said.at(-1);
    // Some APIs give each call of one reply an entry of its own. Stamps tell of two replies.
    const isNext = (last: Round): boolean =>
      entry.role === 'assistant' && (last.results.length > 0 || !!(last.stamp && entry.stamp));
    if (round?.role !== 'assistant' || isNext(round)) {
      round = { role: 'assistant', text: '', calls: [], results: [], stamp: undefined };
      said.push(round);
    }
    if (entry.role === 'tool') round.results.push(entry);
    else {
      // A reply is split in mid-sentence around its citations.
      round.text = [round.text, textOf(entry.parts, '')].filter(Boolean).join('\n');
      round.calls.push(...(entry.calls ?? []));
      round.stamp ??= entry.stamp;
    }
  }
  return said;
}

export function exchangeOf(transcript: Transcript): Exchange {
  const entries: TranscriptEntry[] = [];
  for (const [position, entry] of transcript.entries.entries()) {
    if (entry.role !== 'user') entries.push(entry);
    // A tool's screenshot has to be sent as a user message, but nobody has spoken.
    else if (entries.at(-1)?.role !== 'tool' || entry.parts.some(isText))
      entries.push({ ...entry, index: entry.index ?? position });
  }
  const said = conversationOf(entries);
  const start = said.findLastIndex(({ role }) => role === 'user');
  const system = entries.flatMap((entry) => (entry.role === 'system' && instructionsIn(entry.parts)) || []);
  // Signed reasoning binds the block to the message that carried it at the time.
  const firstSigned = entries.findIndex((entry) => signaturesOf(entry).length > 0);
  const carrier = entries
    .slice(0, firstSigned === -1 ? undefined : firstSigned)
    .findLast((entry) => entry.role === 'user');
  return {
    transcript,
    instructions: system.join('\n\n'),
    earlier: said.slice(0, Math.max(start, 0)),
    input: said[start]?.text ?? '',
    rounds: said.slice(start + 1) as Round[],
    latest: said.findLast((each) => each.role === 'assistant'),
    signature: entries.flatMap(signaturesOf).at(-1),
    carrier: carrier?.index,
  };
}

function toMessages(said: Said): Message[] {
  if (said.role === 'user') return said.text ? [said] : [];
  const { role, text, calls, results } = said;
  const toolCalls = calls.map(({ name, input }): ToolUse => ({ name, input }));
  for (const { position, use } of pair(calls, results)) toolCalls[position === -1 ? toolCalls.length : position] = use;
  return text || toolCalls.length > 0 ? [{ role, text, toolCalls }] : [];
}

/** With `isHandedOver`, the replies so far are another agent's, and so belong to the history. */
export function openingOf(
  { transcript, instructions, earlier, input, rounds }: Exchange,
  isHandedOver = false,
): Opening {
  const handed: Said[] = isHandedOver && rounds.length > 0 ? [{ role: 'user', text: input }, ...rounds] : [];
  return { input, instructions, tools: transcript.tools, history: [...earlier, ...handed].flatMap(toMessages) };
}

// A step's id follows from its place, so that every process and every retry gives it the same.

export const modelStep = (step: number, { text, calls }: Pick<Round, 'text' | 'calls'>): Step & { type: 'model' } => ({
  type: 'model',
  id: `model-${step}`,
  text: text || undefined,
  toolCalls: calls.length > 0 ? calls : undefined,
});

export const toolSteps = (step: number, calls: ToolCall[], results: ToolResult[]): Step[] =>
  pair(calls, results).map(({ position, callId, use }) => ({
    type: 'tool',
    id: `tool-${step}-${position === -1 ? callId : position}`,
    ...use,
  }));

export const stepsOf = (round: Round, step: number): Step[] => [
  ...(round.text || round.calls.length > 0 ? [modelStep(step, round)] : []),
  ...toolSteps(step, round.calls, round.results),
];

/** A whole conversation as one run: the last message that was answered, with all before it as its history. */
export function runOfTranscript(transcript: Transcript): RecordedRun & { steps: Step[] } {
  const { entries } = transcript;
  const lastReply = entries.findLastIndex(({ role }) => role === 'assistant');
  const isClosing = (entry: TranscriptEntry, index: number): boolean =>
    entry.role === 'user' && lastReply !== -1 && index > lastReply;
  const exchange = exchangeOf({ ...transcript, entries: entries.filter((entry, index) => !isClosing(entry, index)) });
  const closing = entries.filter(isClosing).flatMap((entry) => (entry.role === 'user' ? entry.parts : []));
  const { instructions, ...opening } = openingOf(exchange);
  return {
    ...opening,
    instructions: instructions || undefined,
    steps: exchange.rounds.flatMap(stepsOf),
    output: exchange.rounds.at(-1)?.text ?? '',
    followUp: textOf(closing) || undefined,
  };
}
