import type { FailureGroup } from '@ace/core';
import { counted } from './figures.ts';
import { oneLine, scopeText } from './print.ts';

const maxExamples = 2;
const width = 110;

const lessonLabels = { live: 'Lesson', own: "Users' own lesson", waiting: 'Waiting lesson', retired: 'Retired lesson' };

function describeGroup(group: FailureGroup & { chosen?: string[] }): string[] {
  const { scope, kind, title, count, occurrences, examples, lessons, cameBack, chosen = [] } = group;
  const facts = [
    counted(count, 'run'),
    occurrences > count && counted(occurrences, 'error'),
    scope.length > 0 && `in ${scopeText(scope)}`,
    chosen.length > 0 && `${chosen.length} chosen to learn from`,
  ];
  const details = [
    ...examples.slice(0, maxExamples).map(({ runId, input, text }) => {
      return `${oneLine(runId)}: ${oneLine(kind === 'tool-error' ? text : input, width - 30)}`;
    }),
    ...lessons.map(({ id, status, content }) => `${lessonLabels[status]} ${id}: ${oneLine(content, 2 * width)}`),
    cameBack &&
      `Came back in ${counted(cameBack.count, 'run')} after its lesson, last on ${cameBack.lastAt.slice(0, 10)}.`,
  ];
  return [
    `${oneLine(title, width)} (${facts.filter(Boolean).join(', ')})`,
    ...details.flatMap((line) => (line ? `  ${line}` : [])),
  ];
}

export function describeFailures(groups: (FailureGroup & { chosen?: string[] })[]): string {
  return groups.map((group) => describeGroup(group).join('\n')).join('\n\n') || 'No failures.';
}
