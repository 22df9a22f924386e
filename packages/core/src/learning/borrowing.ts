import { isPersons } from '../playbook/state.ts';
import { trimText } from '../playbook/text.ts';
import type { Entry } from '../playbook/types.ts';
import { textsOfToolUse } from '../runs/steps.ts';
import type { Reflection, RunRecord, TrialRecord } from '../runs/types.ts';
import { callsOf, requestOf } from '../runs/whole-run.ts';
import { particularsOf, possibleNamesOf, withoutTerms } from '../safety/terms.ts';
import type { Testimony } from '../safety/testimony.ts';
import type { Teacher } from '../store/traces.ts';

// A role may copy a name or a number from a lesson that it was shown, and `forget` has to follow it there.

/** The runs that gave the bullet its first text and its present one. */
const writersOf = ({ scope, sources, backers = [] }: Entry): NonNullable<Teacher['lenders']> =>
  [...new Set([...sources.slice(0, 1), ...backers.slice(0, 1)])].map((runId) => ({ scope, runId }));

const termsByEntry = new WeakMap<Entry, string[]>();

/** A text that a person has typed is no run's. One that a person has approved was never checked for names. */
function termsLentBy(entry: Entry): string[] {
  const { sources, isTyped, origin, rewrittenIn, content } = entry;
  if (sources.length === 0 || isTyped || (origin !== 'learned' && !rewrittenIn)) return [];
  const terms = termsByEntry.get(entry) ?? [
    ...particularsOf(content),
    ...(isPersons(entry) ? possibleNamesOf(content) : []),
  ];
  termsByEntry.set(entry, terms);
  return terms;
}

export const lendersTo = (content: string, shown: Entry[], testimony: Testimony): Teacher['lenders'] =>
  shown.filter((entry) => testimony.borrowed(content, termsLentBy(entry)).length > 0).flatMap(writersOf);

/** All of another run that the Reflector may have seen. */
export const shownTextOf = (run: RunRecord): string =>
  [
    requestOf(run),
    ...callsOf(run).flatMap(textsOfToolUse),
    run.output,
    ...(run.trials ?? []).map(({ content }) => content),
  ]
    .map((text = '') => trimText(text, 2000))
    .join('\n');

interface Lent {
  bullets: Entry[];
  runs: RunRecord[];
  testimony: Testimony;
}

/** Gives a function that takes out of a text what it has copied. The text is only read by people, and can do without. */
function eraserFor({ ownLessons }: RunRecord, { bullets, runs, testimony }: Lent): (text: string) => string {
  const others = [ownLessons?.text.replaceAll('- ', '') ?? '', ...runs.map(shownTextOf)].join('\n');
  const lent = [...bullets.flatMap(termsLentBy), ...particularsOf(others), ...possibleNamesOf(others)];
  return (text) => withoutTerms(text, testimony.borrowed(text, [...new Set(lent)]));
}

export function withoutBorrowed(run: RunRecord & { reflection: Reflection }, lent: Lent): Reflection {
  const { bulletTags, shownIds, shownRunIds, ...texts } = run.reflection;
  const erase = eraserFor(run, lent);
  const kept = Object.entries(texts).map(([field, text]) => [field, text && erase(text)]);
  return { ...run.reflection, ...Object.fromEntries(kept), shownRunIds: undefined };
}

/** An answer in a trial may repeat any bullet, and not only those that its run was sent. */
export function trialsWithoutBorrowed(run: RunRecord, trials: TrialRecord[], lent: Lent): TrialRecord[] {
  const erase = eraserFor(run, lent);
  return trials.map(({ content, before, after, ...rest }) => ({
    ...rest,
    content: erase(content),
    before: before && erase(before),
    after: after && erase(after),
  }));
}
