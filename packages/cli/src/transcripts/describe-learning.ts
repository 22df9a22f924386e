import type { ImportStatus } from '@ace/core';
import type { Tally, TraceSummary } from '#traces';
import { describeFailures } from '../shared/describe-failures.ts';
import { counted, whole } from '../shared/figures.ts';
import { oneLine } from '../shared/print.ts';
import { textOf } from '../shared/text-of.ts';
import type { Imported, Outcome } from './import-traces.ts';

const maxGroups = 12;

const headings: Record<Exclude<ImportStatus, 'learned'>, string> = {
  chosen: 'Chosen to learn from',
  known: 'Already imported',
  forgotten: 'Left out, as forgotten (a newer run needs its date)',
  unscored: 'Skipped (it has no feedback and no tool error)',
  skipped: 'Skipped',
  failed: 'Not learned yet',
};

const order = Object.keys(headings);

function describeScore({ name, count, range, labels = [] }: Tally): string {
  const values = [...(range ? [[...new Set(range)].join(' to ')] : []), ...labels];
  return oneLine(`${name} (${counted(count, 'value')}: ${values.join(', ')})`);
}

export function describeSummary(summary: TraceSummary): string {
  const { conversations, turns, toolCalls, toolErrors, scores, dates, users, scopes, unread, leftOut } = summary;
  const shapes = Object.keys(summary.shapes).join(', ');
  const days = dates && [...new Set([dates.first, dates.last].map((date) => date.slice(0, 10)))].join(' to ');
  return [
    `Read ${counted(conversations, 'conversation')}${shapes && ` (${shapes})`}: ${counted(turns, 'turn')}, ${counted(toolCalls, 'tool call')}, ${counted(toolErrors, 'tool error')}.`,
    `  Scores: ${scores.map(describeScore).join(', ') || 'none'}`,
    `  Dates: ${days ?? 'none'}. Users: ${whole(users)}. Scopes: ${whole(scopes)}.`,
    ...(unread.length > 0 ? [`  Not read: ${oneLine(unread.map(({ name }) => name).join(', '))}`] : []),
    ...leftOut.map(
      ({ name, count, place }) =>
        `  Left out: ${name} (${count > 1 ? `${whole(count)} times, first at ` : ''}${oneLine(place)})`,
    ),
  ].join('\n');
}

function listPlaces({ places, count }: Outcome): string {
  const numbers = places.map((place) => /^(line|item) (\d+)(?: \(line \d+\))?$/.exec(place));
  const isPlain = numbers.every((match) => match && match[1] === numbers[0]?.[1]);
  const shown = isPlain ? numbers.map((match) => Number(match?.[2])).toSorted((a, b) => a - b) : places.slice(0, 3);
  const list = isPlain ? `${numbers[0]?.[1]}${count > 1 ? 's' : ''} ${shown.join(', ')}` : shown.join('; ');
  return `${oneLine(list)}${count > shown.length ? ` and ${whole(count - shown.length)} more` : ''}`;
}

function describeChanges({ runs, applied, rejected, proposed: all }: Imported): string[] {
  const proposed = all.filter(({ isServed }) => !isServed);
  const own = all.length - proposed.length;
  const changes = applied.filter(({ operation }) => operation.type !== 'vote');
  const contentOf = (operation: unknown): string => oneLine(textOf(Object(operation).content ?? operation), 200);
  return [
    `Learned from ${whole(runs.learned)} of ${counted(runs.read, 'conversation')}, with ${counted(changes.length, 'change')}.`,
    ...changes.map(({ id, operation }) => `  ${operation.type} ${id} ${oneLine(textOf(Object(operation).content))}`),
    ...(proposed.length > 0 ? [`Waiting for \`ace review\`: ${counted(proposed.length, 'proposal')}.`] : []),
    ...proposed.map(
      ({ id, operation, reasons }) => `  ${id} (${oneLine(reasons.join('; '))}): ${contentOf(operation)}`,
    ),
    ...(own > 0 ? [`Kept for the users who taught them: ${counted(own, 'lesson')} (\`ace review --own\`).`] : []),
    ...new Set(
      rejected.map(({ operation, reason, cause }) =>
        cause?.type === 'duplicate'
          ? `Taught again: ${oneLine(cause.id)}`
          : `Rejected (${oneLine(reason)}): ${contentOf(operation)}`,
      ),
    ),
  ];
}

export function describeImport(imported: Imported, isDryRun: boolean): string {
  const { runs, groups, outcomes, cost } = imported;
  const each =
    cost.callsForEachRun > cost.calls ? ` Learning from each one would take about ${whole(cost.callsForEachRun)}.` : '';
  const more = groups.length > maxGroups ? `\n\nThese are the ${maxGroups} largest groups. --json has more.` : '';
  const result = [
    ...(isDryRun
      ? [`Would learn from ${whole(runs.chosen)} of ${counted(runs.read, 'conversation')}.`]
      : describeChanges(imported)),
    ...outcomes
      .toSorted((a, b) => order.indexOf(a.status) - order.indexOf(b.status))
      .flatMap((outcome) => {
        const { status, reason } = outcome;
        return status === 'learned'
          ? []
          : `${headings[status]}${reason ? ` (${oneLine(reason)})` : ''}: ${listPlaces(outcome)}`;
      }),
    isDryRun
      ? `It would take about ${whole(cost.tokens)} tokens in ${counted(cost.calls, 'model call')}.${each} Nothing was stored.`
      : `It took ${counted(cost.calls, 'model call')}.${each}`,
  ].join('\n');
  return groups.length > 0 ? `${describeFailures(groups.slice(0, maxGroups))}${more}\n\n${result}` : result;
}
