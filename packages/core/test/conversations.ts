import type { Feedback, Message, ModelRequest, RecordedRun } from '../src/index.ts';

export const daysAgo = (days: number): string => new Date(Date.now() - days * 86_400_000).toISOString();

export const turn = (request: string, tool: string, error?: string): Message[] => [
  { role: 'user', text: request },
  { role: 'assistant', text: '', toolCalls: [{ name: tool, input: {}, ...(error ? { error } : { output: 'ok' }) }] },
  { role: 'assistant', text: 'Anything else?' },
];

/** A conversation whose only call lies before its last exchange. */
export const booking = (id: number, error?: string, more: Partial<RecordedRun> = {}): RecordedRun => ({
  id: `run-${id}`,
  history: turn(`Please book a meeting room for team ${id}.`, 'book_room', error),
  input: 'No, thanks.',
  output: 'Goodbye!',
  feedback: error ? undefined : { score: 1 },
  ...more,
});

export const clash = (id: number, more: Partial<RecordedRun> = {}): RecordedRun =>
  booking(id, `Error: room R${id} is taken on 2026-03-${(id % 28) + 1}`, more);

export const corrected = (
  id: number,
  input: string,
  feedback: Feedback,
  more: Partial<RecordedRun> = {},
): RecordedRun => ({
  ...{ id: `run-${id}`, input, output: 'I do not know.', feedback },
  ...more,
});

export const clashLesson = 'Look up whether a room is free before booking it.';

/** It teaches a comment, or else what to do about a room that is taken. */
export const reflector = ({ prompt }: ModelRequest): Record<string, string> => ({
  key_insight: JSON.parse(/comment (".*?")(?:,|$)/m.exec(prompt)?.[1] ?? 'null') ?? clashLesson,
});

export const times = <Value>(count: number, make: (index: number) => Value): Value[] =>
  Array.from({ length: count }, (_, index) => make(index));
