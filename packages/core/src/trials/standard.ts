import { type Profile, profileOf } from '../playbook/compare.ts';
import { isNegation, withDigits } from '../playbook/cue-words.ts';
import { parseLoosely, wordingOf, wordsOf } from '../playbook/text.ts';
import { mayContradict, sensesOf } from '../review/likeness.ts';
import { isLabel } from '../roles/prompts/compact.ts';
import { hasSucceeded, isSameAnswer } from '../runs/feedback.ts';
import { heardOf } from '../runs/speaker.ts';
import { isToolError, toolUsesOf } from '../runs/steps.ts';
import type { RunRecord, ToolUse } from '../runs/types.ts';
import { foundIn, missingFrom, particularsOf } from '../safety/terms.ts';
import type { Answer } from './types.ts';

/**
 * What is known of a run's right outcome. `text` is the expected output, the correction, the tool's error, or the
 * output that was approved. A `score` is a failure that says no more.
 */
export interface Standard {
  kind: 'expected' | 'correction' | 'error' | 'approved' | 'score';
  text: string;
  /** Staff's later word, which holds where the two disagree. */
  since?: string | undefined;
}

export interface KnownRun {
  run: RunRecord;
  standard: Standard;
}

export function standardOf(run: RunRecord, passScore: number): Standard | undefined {
  // A parent's feedback is about the parent's answer.
  const feedback = heardOf(run).filter(({ isFromParent }) => !isFromParent);
  const expected = feedback.findLast((each) => each.expected !== undefined)?.expected;
  if (expected !== undefined) return { kind: 'expected', text: expected };
  const isSuccess = hasSucceeded({ ...run, feedback }, passScore);
  const comments = isSuccess ? [] : feedback.flatMap(({ comment }) => comment ?? []);
  if (comments.length > 0) return { kind: 'correction', text: comments.join('\n') };
  const failed = toolUsesOf(run.steps.filter(isToolError))[0];
  if (failed) return { kind: 'error', text: String(failed.error) };
  if (isSuccess) return { kind: 'approved', text: run.output ?? '' };
  return feedback.length > 0 ? { kind: 'score', text: '' } : undefined;
}

const sortedKeys = (_: string, value: unknown): unknown =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b)))
    : value;
const canonical = (text: unknown): string => JSON.stringify(parseLoosely(String(text || '{}')), sortedKeys);

export const isSameCall = (a: ToolUse, b: ToolUse): boolean =>
  a.name === b.name && canonical(a.input) === canonical(b.input);

/** The names and numbers of a text that the run had not been given. "45-day" holds 45. */
function newParticulars(text: string, run: RunRecord): string[] {
  const given = [run.input, ...run.history.map((message) => message.text)];
  const results = toolUsesOf(run.steps).map(({ output }) => output);
  return missingFrom(
    withDigits([...given, ...results].join('\n')),
    particularsOf(withDigits(text).replaceAll('-', ' ')),
  );
}

/** The names and numbers that a right answer holds. One that a correction shares with the wrong answer tells nothing. */
function factsIn({ kind, text }: Standard, run: RunRecord): string[] {
  if (kind === 'error' || kind === 'score') return [];
  const facts = newParticulars(text, run);
  return kind === 'correction' ? missingFrom(withDigits(run.output ?? ''), facts) : facts;
}

const holdsFacts = (text: string, facts: string[]): boolean =>
  facts.length > 0 && 2 * foundIn(withDigits(text), facts).length >= facts.length;

const isNumber = (term: string): boolean => /^\p{N}/u.test(term);

export function lacksFacts(text: string, { run, standard }: KnownRun): boolean {
  const facts = factsIn(standard, run);
  return facts.length > 0 && !holdsFacts(text, facts);
}

/** A judge may overrule `likely` and `doubtful`, since an answer can hedge, or be right in other words. */
export type Check = 'passes' | 'likely' | 'doubtful' | 'fails' | undefined;

/** A number outweighs a name: "Pelican takes 5 days" is wrong where it takes 3. */
function checkFacts(standard: Standard, run: RunRecord, output: string): Check {
  const facts = factsIn(standard, run);
  if (facts.length === 0) return undefined;
  const numbers = facts.filter(isNumber);
  const others = missingFrom(withDigits(standard.text), newParticulars(output, run).filter(isNumber));
  const hasRival = numbers.length > 0 && others.length > 0;
  if (holdsFacts(output, numbers.length > 0 ? numbers : facts)) return hasRival ? 'likely' : 'passes';
  // A correction's number need not be one to repeat, as in "Keep it under 20 words".
  return hasRival && standard.kind !== 'correction' ? 'fails' : 'doubtful';
}

/** For a correction with no name or number: whether the answer has taken up the words that were news. */
function echoes({ text }: Standard, run: RunRecord, output: string): boolean {
  const old = sensesOf(profileOf(`${run.input}\n${run.output}`));
  const news = [...sensesOf(profileOf(text))].filter((sense) => !old.has(sense));
  const said = sensesOf(profileOf(output));
  return news.length >= 2 && 2 * news.filter((sense) => said.has(sense)).length > news.length;
}

function checkCalls(run: RunRecord, { steps }: Answer): Check {
  const [recorded, made] = [toolUsesOf(run.steps), toolUsesOf(steps)];
  const failed = recorded.filter(({ error }) => error !== undefined);
  if (made.some((call) => call.error !== undefined && failed.some(({ name }) => name === call.name))) return 'fails';
  const worked = (call: ToolUse): boolean => call.output !== undefined && failed.some(({ name }) => name === call.name);
  return made.some(worked) ? 'passes' : undefined;
}

const repeatsRun = (run: RunRecord, { output, steps }: Answer): boolean => {
  const [recorded, made] = [toolUsesOf(run.steps), toolUsesOf(steps)];
  const isSameWay = made.length === recorded.length && made.every((call, at) => isSameCall(call, recorded[at] ?? call));
  return run.output !== undefined && isSameWay && isSameAnswer(output, run.output);
};

function checkAgainstRight(standard: Standard, run: RunRecord, output: string): Check {
  const { text } = standard;
  if (isSameAnswer(text, output) || canonical(text) === canonical(output)) return 'passes';
  if (!isLabel(text)) return checkFacts(standard, run, output);
  const holdsLabel = (answer: string): boolean =>
    ` ${wordsOf(answer).join(' ')} `.includes(` ${wordsOf(text).join(' ')} `);
  // Where the wrong answer held the label too, it was wanted alone.
  const recorded = run.output ?? '';
  if (standard.kind === 'expected' && holdsLabel(recorded) && !isSameAnswer(text, recorded)) return 'doubtful';
  const negationsIn = (each: string): number => wordsOf(each).filter(isNegation).length;
  if (holdsLabel(output)) return negationsIn(output) > negationsIn(text) ? 'doubtful' : 'passes';
  const isOtherLabel = wordsOf(text).length === 1 && wordsOf(output).length === 1 && text.includes('_');
  return isOtherLabel ? 'fails' : (checkFacts(standard, run, output) ?? 'doubtful');
}

/** What code can tell of a new answer to the run. */
export function checkByCode(standard: Standard, run: RunRecord, answer: Answer): Check {
  const { kind } = standard;
  if (kind === 'error') return checkCalls(run, answer);
  if (kind === 'approved' && repeatsRun(run, answer)) return 'passes';
  if (kind === 'approved' && toolUsesOf(run.steps).length + toolUsesOf(answer.steps).length > 0) {
    const isOnRecord = (call: ToolUse): boolean => toolUsesOf(run.steps).some((each) => isSameCall(each, call));
    const made = toolUsesOf(answer.steps);
    if (!made.every(isOnRecord) || made.length !== toolUsesOf(run.steps).length) return 'doubtful';
    if (answer.isPartial) return 'likely';
  }
  if (answer.isPartial) return undefined;
  if (kind === 'expected' || kind === 'approved') return checkAgainstRight(standard, run, answer.output);
  if (repeatsRun(run, answer)) return 'fails';
  if (kind === 'score') return undefined;
  return checkFacts(standard, run, answer.output) ?? (echoes(standard, run, answer.output) ? 'likely' : undefined);
}

export const hasSameInput = (a: RunRecord, b: RunRecord): boolean =>
  wordingOf(a.input ?? '') === wordingOf(b.input ?? '') && JSON.stringify(a.history) === JSON.stringify(b.history);

interface Gist {
  profile: Profile;
  facts: string[];
}

/** Each run is compared with many others. */
const gists = new WeakMap<KnownRun, Gist>();

function gistOf(known: KnownRun): Gist {
  const { standard, run } = known;
  const gist = gists.get(known) ?? { profile: profileOf(standard.text), facts: factsIn(standard, run) };
  gists.set(known, gist);
  return gist;
}

/** Whether the newer feedback says that what was right for the older run is right no more. */
export function outdates(newer: KnownRun, older: KnownRun): boolean {
  if (older.run.createdAt > newer.run.createdAt || newer.standard.kind === 'approved') return false;
  if (hasSameInput(newer.run, older.run)) return true;
  // A label that was wrong for one input is still right for others.
  if (isLabel(older.standard.text) && older.standard.kind === 'expected') return false;
  const [now, then] = [gistOf(newer), gistOf(older)];
  return (
    mayContradict(now.profile, then.profile) || (now.facts.length > 0 && holdsFacts(newer.run.output ?? '', then.facts))
  );
}
