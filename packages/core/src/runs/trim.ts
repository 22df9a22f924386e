import { trimText } from '../playbook/text.ts';
import type { Message, StartRunOptions, Step } from './types.ts';

export const maxTextLength = 8000;
const maxHistoryMessages = 10;
const maxSteps = 100;

function withoutBinary(this: unknown, key: string, value: unknown): unknown {
  // A Buffer has already been through its toJSON by the time that it is `value`.
  const original = (this as Record<string, unknown>)[key];
  if (ArrayBuffer.isView(original) || original instanceof ArrayBuffer) return `[${original.byteLength} bytes]`;
  if (typeof value === 'bigint') return String(value);
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (typeof value === 'string' && value.length > 1000 && /^(?:data:[^,]{0,100},)?[\w+/=-]{900}/.test(value)) {
    return `[${value.length} characters of encoded data]`;
  }
  return value;
}

/** Any value as text of a bounded length. */
export function toText(value: unknown, maxLength = maxTextLength): string {
  if (typeof value === 'string') return trimText(value, maxLength);
  try {
    return trimText(JSON.stringify(value, withoutBinary) ?? '', maxLength);
  } catch {
    return '[a value that has no JSON form]';
  }
}

const optionalText = (value: unknown): string | undefined => (value === undefined ? undefined : toText(value, 4000));

/** Also a snapshot: hosts change their objects after a hook returns. */
export function trimStep(step: Step): Step {
  const id = step.id === undefined ? crypto.randomUUID() : toText(step.id, 256);
  if (step.type === 'tool') {
    const [input, output, error] = [step.input, step.output, step.error].map(optionalText);
    return { type: 'tool', id, name: toText(step.name, 256), input, output, error };
  }
  return {
    type: 'model',
    id,
    text: step.text === undefined ? undefined : toText(step.text),
    toolCalls: step.toolCalls
      ?.slice(0, 50)
      .map(({ name, input }) => ({ name: toText(name, 256), input: optionalText(input) })),
    usage: step.usage && { inputTokens: step.usage.inputTokens, outputTokens: step.usage.outputTokens },
  };
}

type Opening = Pick<StartRunOptions, 'input' | 'instructions' | 'history'>;

/** What a run began with, whether it is live or was recorded elsewhere. */
export function trimOpening({ input, instructions, history = [] }: Opening): Opening & { history: Message[] } {
  return {
    input: toText(input),
    instructions: optionalText(instructions || undefined),
    history: history.slice(-maxHistoryMessages).map(({ role, text }) => ({ role, text: toText(text, 2000) })),
  };
}

export const isToolError = (step: Step): boolean => step.type === 'tool' && step.error !== undefined;

const gap: Step = { type: 'model', id: 'trimmed', text: '[… steps trimmed …]' };

/** Past the limit, the start, the end and the tool errors between them are kept. */
export function appendStep(steps: Step[], step: Step): Step[] {
  const known = steps.findIndex(({ id }) => id === step.id);
  if (known >= 0) return steps.with(known, step);
  const all = [...steps, step];
  const keptAtStart = 20;
  if (all.length > maxSteps && !all.some(({ id }) => id === gap.id)) all.splice(keptAtStart, 0, gap);
  while (all.length > maxSteps) {
    const spare = all.findIndex((each, index) => index > keptAtStart && index < maxSteps / 2 && !isToolError(each));
    all.splice(spare < 0 ? maxSteps / 2 : spare, 1);
  }
  return all;
}
