import type { Draft } from './draft.ts';
import { defaultSection } from './render.ts';
import { wordsOf } from './text.ts';

/** `FORMULAS & CALCULATIONS` and `formulas_and_calculations` are one section. */
const keyOf = (section: string): string => wordsOf(section.replaceAll('&', ' and ').replaceAll('_', ' ')).join(' ');

/** Whether its heading would bring no words but those of a section that the playbook has, or of the other one. */
export function isAgreed(draft: Draft, section: string, other = ''): boolean {
  const known = draft.context.rules.sections ?? draft.visible().map((entry) => entry.section);
  const key = keyOf(section);
  return section === other || (key !== '' && [other, ...new Set(known)].some((each) => keyOf(each) === key));
}

/** The section's name as the playbook spells it, or nothing if the sections are fixed and it is none of them. */
export function resolveSection(draft: Draft, requested: string | undefined): string | undefined {
  const fixed = draft.context.rules.sections;
  if (requested === undefined) return fixed?.[0] ?? defaultSection;
  const known = fixed ?? [
    defaultSection,
    ...[...draft.ancestors, draft.state, draft.written].flatMap((state) => [...state.index.sections]),
  ];
  if (known.includes(requested)) return requested;
  const key = keyOf(requested);
  const match = key === '' ? undefined : known.find((section) => keyOf(section) === key);
  if (match || !fixed) return match ?? requested;
  // A good lesson is not thrown away over a model's choice of heading.
  return draft.isLearned ? fixed[0] : undefined;
}
