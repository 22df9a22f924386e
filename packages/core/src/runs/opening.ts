import type { Steps } from '../pacer.ts';
import { type Convert, convertToolUse, firstCalls, keptFirst, textsOfToolUse } from './steps.ts';
import { finishSnapshot, lengthToFit, maxTextLength, snapshotText, toText } from './text.ts';
import type { Message, Redact, StartRunOptions, ToolDefinition } from './types.ts';

const maxMessages = 400;
const maxHistoryLength = 200_000;
const maxTools = 500;
const maxToolsLength = 100_000;

/** What a run began with, whether it is live or was recorded elsewhere. */
export type Opening = Pick<StartRunOptions, 'input' | 'instructions' | 'tools' | 'history'>;

/** The request that opened the conversation, which says what all the rest is about. */
export const openingIndexOf = (history: Message[]): number => history.findIndex(({ role }) => role === 'user');

/** Past the limit, the opening, the messages with a tool error and the latest are kept. */
function withinCount(history: Message[]): Message[] {
  if (history.length <= maxMessages) return history;
  const opening = history.slice(0, Math.min(openingIndexOf(history) + 1, maxMessages / 2));
  const rest = history.slice(opening.length);
  const room = maxMessages - opening.length - 1;
  const hasError = ({ toolCalls = [] }: Message): boolean => toolCalls.some(({ error }) => error !== undefined);
  const failed = rest.flatMap((message, index) => (hasError(message) ? index : [])).slice(0, room / 2);
  const kept = keptFirst(rest, room, [...failed, ...[...rest.keys()].reverse()]);
  return [...opening, { role: 'user', text: `[… ${rest.length - kept.length} messages trimmed …]` }, ...kept];
}

function convertMessage({ role, text, toolCalls }: Message, convert: Convert): Message {
  const uses = firstCalls(toolCalls)?.map((use) => convertToolUse(use, convert));
  return { role, text: convert(text), ...(uses?.length ? { toolCalls: uses } : {}) };
}

const convertTool = ({ name, description, parameters }: ToolDefinition, convert: Convert): ToolDefinition => ({
  name: toText(name, 256),
  ...(description ? { description: convert(description) } : {}),
  ...(parameters === undefined ? {} : { parameters: convert(parameters) }),
});

export function snapshotOpening({ input, instructions, tools = [], history = [] }: Opening): Opening {
  const listed =
    tools.length <= maxTools
      ? tools
      : [...tools.slice(0, maxTools - 1), { name: `[… ${tools.length - maxTools + 1} tools trimmed …]` }];
  return {
    input: snapshotText(input),
    instructions: instructions ? snapshotText(instructions) : undefined,
    tools: listed.map((tool) => convertTool(tool, snapshotText)),
    history: withinCount(history).map((message) => convertMessage(message, snapshotText)),
  };
}

/** `redactShared` is for the texts that most runs of an agent repeat. */
export function* finishOpening(
  { input, instructions, tools = [], history = [] }: Opening,
  redact: Redact,
  redactShared: Redact = redact,
): Steps<Opening & { history: Message[] }> {
  const lengthsOf = (texts: unknown[]): number[] => texts.map((text) => String(text ?? '').length);
  const kept = withinCount(history);
  const opening = openingIndexOf(kept);
  const spoken = kept
    .filter((_, index) => index !== opening)
    .flatMap(({ text, toolCalls = [] }) => [text, ...toolCalls.flatMap(textsOfToolUse)]);
  const historyLimit = lengthToFit(lengthsOf(spoken), maxHistoryLength);
  const messages: Message[] = [];
  for (const [index, message] of kept.entries()) {
    const limit = index === opening ? maxTextLength : historyLimit;
    messages.push(
      convertMessage(message, (text, minLength = 0) =>
        finishSnapshot(String(text), redact, Math.max(limit, minLength)),
      ),
    );
    yield;
  }

  const toolLimit = lengthToFit(
    lengthsOf(tools.flatMap((tool) => [tool.description, tool.parameters])),
    maxToolsLength,
  );
  const finishTool = (tool: ToolDefinition): ToolDefinition =>
    convertTool(tool, (text) => finishSnapshot(String(text), redactShared, toolLimit));
  return {
    input: finishSnapshot(input, redact),
    instructions: instructions && finishSnapshot(instructions, redactShared),
    ...(tools.length > 0 && { tools: tools.map(finishTool) }),
    history: messages,
  };
}
