import { toolUsesOf } from '../runs/steps.ts';
import type { RunRecord, ToolUse } from '../runs/types.ts';
import {
  foundIn,
  isCaseless,
  minTellingLength,
  missingFrom,
  namesIn,
  occursIn,
  particularsOf,
  plain,
  possibleNamesOf,
  tellingOf,
  termsOf,
} from './terms.ts';

type Witnessed = Partial<
  Pick<RunRecord, 'input' | 'instructions' | 'tools' | 'history' | 'steps' | 'output' | 'feedback' | 'followUp'>
>;

/** What some runs hold, by who put it there. It tells which words of a lesson are those runs' own. */
export class Testimony {
  /** What trusted feedback said, as it was written. */
  readonly trusted: string;
  readonly #names: Set<string>;
  readonly #written: string;
  readonly #texts: Record<'context' | 'errors' | 'remarks' | 'answers', string>;

  constructor(runs: Witnessed[]) {
    const messages = runs.flatMap(({ history = [] }) => history);
    const steps = runs.flatMap((run) => run.steps ?? []);
    const uses: ToolUse[] = [...messages.flatMap(({ toolCalls = [] }) => toolCalls), ...toolUsesOf(steps)];
    const feedback = runs.flatMap((run) => run.feedback ?? []);
    const join = (texts: unknown[]): string => texts.filter((text) => typeof text === 'string').join('\n');
    const wordsIn = (trusted: boolean): string =>
      join(feedback.flatMap((each) => (!!each.trusted === trusted ? [each.comment, each.expected] : [])));
    const tools = runs.flatMap((run) => run.tools ?? []);
    const texts = {
      // Instructions often hold the user's profile.
      context: join([
        ...runs.flatMap(({ instructions, input, followUp }) => [instructions, input, followUp]),
        ...tools.flatMap(({ name, description, parameters }) => [name, description, parameters]),
        ...messages.map(({ role, text }) => role === 'user' && text),
        ...uses.flatMap(({ name, output }) => [name, output]),
      ]),
      errors: join(uses.map(({ error }) => error)),
      remarks: wordsIn(false),
      answers: join([
        ...runs.map(({ output }) => output),
        ...messages.map(({ role, text }) => role === 'assistant' && text),
        ...steps.map((step) => step.type === 'model' && step.text),
        ...uses.map(({ input }) => input),
      ]),
    };
    this.trusted = wordsIn(true);
    this.#written = plain(Object.values(texts).join('\n'));
    this.#names = namesIn(this.#written);
    this.#texts = Object.fromEntries(
      Object.entries(texts).map(([part, text]) => [part, plain(text).toLowerCase()]),
    ) as typeof texts;
  }

  /** Those of the terms that the runs did not bring. The agent's answers do not count, as it repeats its lessons. */
  lacking(terms: string[]): string[] {
    const { context, errors, remarks } = this.#texts;
    const brought = (term: string): boolean => [context, errors, remarks].some((text) => occursIn(text, term));
    return missingFrom(this.trusted, terms).filter((term) => !brought(term));
  }

  /** Those of the terms that are nowhere in the runs. */
  unseen(terms: string[]): string[] {
    return terms.filter((term) => !Object.values(this.#texts).some((text) => occursIn(text, term)));
  }

  /** The terms of a lesson that may tell of these runs' user. With `wholeErrors`, any long word of a tool's error may. */
  privateIn(lesson: string, { wholeErrors }: { wholeErrors: boolean }): string[] {
    const [particulars, possible] = [particularsOf(lesson), possibleNamesOf(lesson)];
    const terms = missingFrom(this.trusted, termsOf(lesson));
    const unseen = this.unseen(terms);
    const lowerOnly = possible.length > 0 ? this.#written.replace(/\p{Lu}/gu, 'x') : '';
    return terms.filter((term) => {
      // A label that the agent alone has used is one of its own.
      if (unseen.includes(term) || (/^[a-z]+(?:_[a-z]+)+$/.test(term) && this.lacking([term]).length > 0)) return false;
      if (particulars.includes(term) || this.#names.has(term)) return true;
      if (isCaseless(term)) return possible.includes(term) && this.lacking([term]).length === 0;
      // A word that the runs also have in lower case is no name.
      if (possible.includes(term) && !occursIn(lowerOnly, term)) return true;
      return wholeErrors && term.length >= minTellingLength && occursIn(this.#texts.errors, term);
    });
  }

  /** Those of the terms that a text has, and can only have taken from what its writer was shown. */
  borrowed(text: string, terms: string[]): string[] {
    return this.lacking(foundIn(text, terms));
  }

  /** Whether a text has no word of any weight from `source` that the runs did not bring themselves. */
  owesNothingTo(text: string, source: string): boolean {
    return this.borrowed(text, [...particularsOf(source), ...tellingOf(source)]).length === 0;
  }
}
