import type { Ace, Scope } from '@ace/core';
import { counted } from '../../shared/figures.ts';
import { oneLine } from '../../shared/print.ts';

const maxNames = 20;

const listed = (items: string[], total: number): string =>
  items.map((item) => oneLine(item)).join(', ') + (total > items.length ? ` and ${total - items.length} more` : '');

/** One line, or none if the store has no other playbook. */
export async function describeOtherNames(ace: Ace): Promise<string[]> {
  const { surveyOf } = await import('@ace/core/inspect');
  const names = await (await surveyOf(ace)).otherNames();
  if (names.length === 0) return [];
  return [
    `The store also holds other playbooks: ${listed(names.slice(0, maxNames), names.length)}. Choose one with --name.`,
  ];
}

/** For an empty playbook: a line on each place where lessons are instead. */
export async function describeElsewhere(ace: Ace, scope: Scope): Promise<string[]> {
  const survey = await (await import('@ace/core/inspect')).surveyOf(ace);
  const { scopes, scopeCount, hasOwnLessons } = await survey.elsewhere(scope);
  const inherited = scope.length > 0 && (await ace.playbook(scope).render()) !== '';
  const below = scopes.map(({ scope, lessons }) => `${scope.join('/')} (${counted(lessons, 'lesson')})`);
  return [
    inherited && 'It inherits lessons from above. `ace render` prints them.',
    scopeCount > 0 && `Scopes below it have lessons: ${listed(below, scopeCount)}. Choose one with --scope.`,
    hasOwnLessons && 'Some users have lessons of their own. `ace review --own` lists them.',
    ...(await describeOtherNames(ace)),
  ].filter((line) => line !== false);
}
