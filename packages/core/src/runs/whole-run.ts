import { toolUsesOf } from './steps.ts';
import type { Message, RunRecord, ToolUse } from './types.ts';

// A live run is one exchange, and its history belongs to earlier runs. An imported one is the whole conversation.

type Whole = Pick<RunRecord, 'input' | 'history' | 'steps' | 'imported'>;

/** A shorter message is a greeting or a "yes". */
const minRequestLength = 20;

const ownHistoryOf = ({ imported, history }: Whole): Message[] => (imported ? history : []);

export const callsOf = (run: Whole): ToolUse[] => [
  ...ownHistoryOf(run).flatMap(({ toolCalls = [] }) => toolCalls),
  ...toolUsesOf(run.steps),
];

export const failedCallsOf = (run: Whole): ToolUse[] => callsOf(run).filter(({ error }) => error !== undefined);

export const hasToolError = (run: Whole): boolean => failedCallsOf(run).length > 0;

/** The message that says what the run is about. */
export const requestOf = (run: Whole): string =>
  ownHistoryOf(run).find(({ role, text }) => role === 'user' && text.length >= minRequestLength)?.text ??
  run.input ??
  '';

/** Of an exchange in an imported conversation, whose opening may be about something else: the last that was asked. */
export const latestRequestOf = (run: Whole): string =>
  [...ownHistoryOf(run), { role: 'user', text: run.input ?? '' }].findLast(
    ({ role, text }) => role === 'user' && text.length >= minRequestLength,
  )?.text ??
  run.input ??
  '';

/** The run as it stood at the end of the exchange that made this call, if that is in its history. */
export function exchangeWith(run: RunRecord, call: ToolUse): RunRecord {
  const { history } = run;
  const at = history.findIndex(({ toolCalls }) => toolCalls?.includes(call));
  const start = history.findLastIndex(({ role }, index) => role === 'user' && index < at);
  if (start < 0) return run;
  const next = history.findIndex(({ role }, index) => role === 'user' && index > at);
  const replies = history.slice(start + 1, next < 0 ? undefined : next);
  return {
    ...run,
    history: history.slice(0, start),
    input: history[start]?.text,
    steps: replies.flatMap(({ toolCalls = [] }) => toolCalls).map((use) => ({ type: 'tool', ...use })),
    output: replies.at(-1)?.text,
    followUp: undefined,
  };
}
