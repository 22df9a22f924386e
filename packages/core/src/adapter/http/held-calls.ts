import type { RunRecord } from '../../runs/types.ts';
import { digest } from './digest.ts';
import type { ToolCall, ToolResult } from './protocol.ts';

// Where the server holds the conversation, a request has a tool's result but neither its name nor its input. Those
// are in the run's stored step, which has no call ids, so an alias keeps their order.

const prefix = 'order:';
const idLength = 5;
const maxCalls = 50;

const shortId = (id: string): string => digest(id).slice(0, idLength);

export const callOrderAlias = (calls: ToolCall[]): string =>
  prefix +
  calls
    .slice(0, maxCalls)
    .map(({ id }) => shortId(id))
    .join('');

/** The calls that these results answer, as another process has stored them. */
export function storedCalls(run: RunRecord | undefined, results: ToolResult[]): ToolCall[] {
  const step = run?.steps.findLast((each) => each.type === 'model' && each.toolCalls?.length);
  const calls = (step?.type === 'model' && step.toolCalls) || [];
  const order = run?.aliases.findLast((alias) => alias.startsWith(prefix))?.slice(prefix.length) ?? '';
  return results.flatMap(({ callId }) => {
    const call = calls.length === 1 ? calls[0] : calls[order.indexOf(shortId(callId)) / idLength];
    return call ? [{ id: callId, name: call.name, input: call.input }] : [];
  });
}
