import { digestOf } from '../digest.ts';
import { factsOf, profileOf } from '../playbook/compare.ts';
import { senseOf, withDigits } from '../playbook/cue-words.ts';
import { hashOf, wordsOf } from '../playbook/text.ts';
import { coverage, sensesOf } from '../review/likeness.ts';
import { hasSucceeded, isPlainSuccess } from '../runs/feedback.ts';
import { flawInOutcome } from '../runs/record.ts';
import { heardOf } from '../runs/speaker.ts';
import type { RunRecord, ToolUse } from '../runs/types.ts';
import { callsOf, failedCallsOf, requestOf } from '../runs/whole-run.ts';
import type { CauseKind, Signature } from '../store/failure-kinds.ts';
import { maskedError } from './mask.ts';

/** One way in which a run failed, as far as code can tell. */
export interface Cause {
  kind: CauseKind;
  /** Equal for equal signatures. */
  key: string;
  signature: Signature;
  title: string;
  /** The error, the correction, or the answer that scored low. */
  text: string;
  times: number;
  /** The first call that failed in this way. */
  call?: ToolUse | undefined;
}

const maxErrors = 10;
const maxLength = 1000;
const maxWords = 40;
/** A correction with fewer, such as "No, 30 days" or a label, means little without its question. */
const minWords = 3;

/** Corrections begin with these, whatever they are about. */
const protest =
  /^(?:(?:no|nope|wrong|incorrect|actually|that(?:'s| is) (?:wrong|incorrect|not right))\s*[,.:;!]+\s*)+/i;
const fillers = new Set(['actually', 'wrong', 'really', 'but', 'i', 'we', 'our', 'my', 'me'].map(senseOf));
const longId = /\b(?=[\w-]*\d)[\w-]{5,}/g;

const shortDigest = (...parts: unknown[]): string => digestOf(...parts).slice(0, 8);
const sensesIn = (text: string): string[] =>
  [...sensesOf(profileOf(withDigits(text.slice(0, maxLength))))].filter((sense) => !fillers.has(sense));
const tagsOf = (senses: string[]): number[] =>
  [...new Set(senses.slice(0, maxWords).map((sense) => hashOf(sense) >>> 20))].sort((a, b) => a - b);

export const requestTagsOf = (run: RunRecord): number[] => tagsOf(sensesIn(requestOf(run).replace(longId, '')));

function causeOf(
  found: Omit<Cause, 'key' | 'signature'>,
  exact: unknown,
  words: number[] = [],
  subject: number[] = [],
): Cause {
  const signature = { exact: shortDigest(found.kind, exact), words, subject };
  return { ...found, signature, key: shortDigest(signature) };
}

function errorsOf(run: RunRecord): Cause[] {
  const causes = failedCallsOf(run).map((call) => {
    const title = `${call.name}: ${maskedError(call)}`;
    return causeOf({ kind: 'tool-error', title, text: call.error ?? '', times: 1, call }, wordsOf(title));
  });
  return [...Map.groupBy(causes, ({ key }) => key).values()]
    .slice(0, maxErrors)
    .map((same) => ({ ...(same[0] as Cause), times: same.length }));
}

/** Two that differ in a number or in a negation are never one, since only a few of a group are learned from. */
function correctionOf(kind: CauseKind, text: string, { input = '' }: RunRecord): Cause {
  const said = text
    .slice(0, maxLength)
    .replace(protest, '')
    .replace(longId, (id) => (input.includes(id) ? '' : id));
  const { numbers, negations, identifiers } = factsOf(profileOf(said));
  const [senses, asked] = [sensesIn(said), sensesIn(input.replace(longId, ''))];
  const exact = [[...new Set(numbers.split(' '))].sort(), negations > 0];
  const found = { kind, title: text, text, times: 1 };
  if (senses.length < minWords) return causeOf(found, [exact, senses], kind === 'remark' ? [] : tagsOf(asked));
  const subject = [...senses.filter((sense) => asked.includes(sense)), ...sensesIn(identifiers.join(' '))];
  return causeOf(found, exact, tagsOf(senses), tagsOf(subject));
}

/** By the last thing that the agent did. Where it had no choice of tools, by what was asked. */
function lowScoreOf(run: RunRecord): Cause {
  const tools = callsOf(run).map(({ name }) => name);
  const found = { kind: 'low-score' as const, text: run.output ?? '', times: 1 };
  if (new Set(tools).size > 1) return causeOf({ ...found, title: `Low score after ${tools.at(-1)}` }, tools.at(-1));
  return causeOf({ ...found, title: `Low score on: ${requestOf(run)}` }, null, requestTagsOf(run));
}

/** A correction comes first. A bare score is a cause only where nothing else explains it. */
export function causesOf(run: RunRecord, passScore: number): Cause[] {
  if (run.input === undefined || run.holdout?.isHeldOut || flawInOutcome(run)) return [];
  // A parent's feedback is about the parent's answer.
  const feedback = heardOf(run).filter(({ isFromParent }) => !isFromParent);
  const failing = feedback.filter((each) => !hasSucceeded({ feedback: [each], output: run.output }, passScore));
  const words = (failing.length > 0 ? failing : feedback)
    .flatMap(({ comment, expected }) => [comment, expected])
    .filter((text) => text !== undefined)
    .join('\n');
  const errors = errorsOf(run);
  if (failing.length > 0 && words) return [correctionOf('correction', words, run), ...errors];
  if (errors.length > 0) return errors;
  if (failing.length > 0) return [lowScoreOf(run)];
  return run.imported && words && !isPlainSuccess(run, passScore) ? [correctionOf('remark', words, run)] : [];
}

/** The causes that the run's lesson speaks of: the one that it was chosen for, or else the first, unless others fit. */
export function causesTaught({ reflection, imported }: RunRecord, causes: Cause[]): Cause[] {
  if (!reflection?.keyInsight) return [];
  const lesson = profileOf(reflection.keyInsight);
  const named = causes.filter(({ title }) => coverage(profileOf(title.slice(0, maxLength)), lesson) >= 0.5);
  const chosen = causes.filter(({ key }) => key === imported?.chosenFor);
  const taught = [...new Set([...chosen, ...named])];
  return taught.length > 0 ? taught : causes.slice(0, 1);
}

/** The share of the longer list that the other has too. */
export const overlapOf = (a: number[], b: number[]): number =>
  a.length + b.length === 0 ? 1 : a.filter((tag) => b.includes(tag)).length / Math.max(a.length, b.length);

/** From 0, for two that do not belong in one group, to 1. */
export function likenessOf({ kind, signature: a }: Cause, b: Signature): number {
  if (a.exact !== b.exact) return 0;
  const overlap = overlapOf(a.words, b.words);
  if (kind === 'low-score') return overlap >= 0.5 ? overlap : 0;
  const lacking = (tags: number[], other: Signature): number => tags.filter((tag) => !other.words.includes(tag)).length;
  // As in "Use the red form" beside "Use the blue form".
  const isSwap = lacking(a.words, b) === 1 && lacking(b.words, a) === 1;
  const isOtherSubject = lacking(a.subject, b) > 0 && lacking(b.subject, a) > 0;
  return overlap < 0.6 || isSwap || isOtherSubject ? 0 : overlap;
}
