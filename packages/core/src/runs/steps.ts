import { trimText } from '../playbook/text.ts';
import { finishSnapshot, lengthToFit, snapshotText, toText } from './text.ts';
import type { Redact, Step, ToolUse } from './types.ts';

const maxSteps = 400;
const maxStepsLength = 400_000;
const maxToolCalls = 50;
/** An error is what most lessons are drawn from, so no budget cuts it shorter than this. */
export const minErrorLength = 500;

/** What is done to each text of a step or a message. */
export type Convert = (value: unknown, minLength?: number) => string;

const ifGiven = (value: unknown, convert: Convert, minLength?: number): string | undefined =>
  value === undefined ? undefined : convert(value, minLength);

/** The `count` items whose indexes are first among the `wanted`, in their own order. */
export function keptFirst<Item>(items: Item[], count: number, wanted: number[]): Item[] {
  const kept = new Set([...new Set(wanted)].slice(0, count));
  return items.filter((_, index) => kept.has(index));
}

/** Past the limit, those that failed are kept, and the first of the others. */
export function firstCalls<Call extends ToolUse>(
  calls: Call[] | undefined,
): (Call | { id?: undefined; name: string; input?: undefined })[] | undefined {
  if (!calls || calls.length <= maxToolCalls) return calls;
  const failed = calls.flatMap(({ error }, index) => (error === undefined ? [] : index));
  const kept = keptFirst(calls, maxToolCalls - 1, [...failed, ...calls.keys()]);
  return [...kept, { name: `[… ${calls.length - kept.length} calls trimmed …]` }];
}

export function convertToolUse(use: ToolUse, convert: Convert): ToolUse {
  const [input, output] = [use.input, use.output].map((value) => ifGiven(value, convert));
  const error = ifGiven(use.error, convert, minErrorLength);
  return { name: toText(use.name, 256), input, output, error, ...(use.isDeclined && { isDeclined: true }) };
}

function convertStep(step: Step, convert: Convert): Step {
  const id = step.id === undefined ? crypto.randomUUID() : trimText(String(step.id), 256);
  if (step.type === 'tool') return { type: 'tool', id, ...convertToolUse(step, convert) };
  return {
    type: 'model',
    id,
    text: ifGiven(step.text, convert),
    toolCalls: firstCalls(step.toolCalls)?.map((call) => ({
      ...(call.id && { id: shortId(call.id) }),
      name: toText(call.name, 256),
      input: ifGiven(call.input, convert),
    })),
    usage: step.usage && { inputTokens: step.usage.inputTokens, outputTokens: step.usage.outputTokens },
  };
}

/** Some gateways pack a whole signature into a call's id. */
export const shortId = (id: string): string => String(id).slice(0, 256);

/** Snapshots are taken at once, since hosts change their objects after a hook returns. */
export const snapshotStep = (step: Step): Step => convertStep(step, snapshotText);

export const finishStep = (snapshot: Step, redact: Redact): Step =>
  convertStep(snapshot, (text) => finishSnapshot(String(text), redact));

export const isToolError = (step: Step): boolean => step.type === 'tool' && step.error !== undefined;

export const toolUsesOf = (steps: Step[]): ToolUse[] => steps.filter((step) => step.type === 'tool');

export const textsOfToolUse = ({ input, output, error }: ToolUse): string[] =>
  [input, output, error].filter((text) => typeof text === 'string');

const textsOf = (step: Step): string[] =>
  step.type === 'tool' ? textsOfToolUse(step) : [step.text ?? '', ...(step.toolCalls ?? []).flatMap(textsOfToolUse)];

function withinBudget(steps: Step[]): Step[] {
  const limit = lengthToFit(
    steps.flatMap(textsOf).map(({ length }) => length),
    maxStepsLength,
  );
  const isLong = (step: Step): boolean => textsOf(step).some(({ length }) => length > limit);
  return steps.map((step) =>
    isLong(step)
      ? convertStep(step, (text, minLength = 0) => trimText(String(text), Math.max(limit, minLength)))
      : step,
  );
}

const gap: Step = { type: 'model', id: 'trimmed', text: '[… steps trimmed …]' };

/** Past the limit, the start, the end and the tool errors between them are kept. */
export function appendStep(steps: Step[], step: Step): Step[] {
  const known = steps.findIndex(({ id }) => id === step.id);
  if (known >= 0) return withinBudget(steps.with(known, step));
  const all = [...steps, step];
  const keptAtStart = 20;
  if (all.length > maxSteps && !all.some(({ id }) => id === gap.id)) all.splice(keptAtStart, 0, gap);
  while (all.length > maxSteps) {
    const spare = all.findIndex((each, index) => index > keptAtStart && index < maxSteps / 2 && !isToolError(each));
    all.splice(spare < 0 ? maxSteps / 2 : spare, 1);
  }
  return withinBudget(all);
}
