import type { AceError, Comparison, Evaluation, Example } from '@ace/core';
import { textOf } from '../shared/text-of.ts';
import type { Answer, ChangedRow, Report, ReportComparison, Row } from './types.ts';

type Scored = Evaluation<Example, unknown>['rows'][number];

const textIfAny = (value: unknown): string | undefined => (value === undefined ? undefined : textOf(value));

export function rowOf({ example }: Scored, index: number): Row {
  return { row: index + 1, input: example.input, expected: textIfAny(example.expected) };
}

export function answerOf({ score, output, comment, error }: Scored): Answer {
  return { score, output: textIfAny(output), comment, error: error?.message };
}

function scoresOf({ score, interval, rows }: Evaluation<Example, unknown>): ReportComparison['before'] {
  return { score, interval, scores: rows.map((row) => row.score) };
}

export function comparisonOf(comparison: Comparison<Example, unknown>): ReportComparison {
  const { before, after, verdict, gain, interval, distinctInputs } = comparison;
  const changed = (index: number): ChangedRow[] => {
    const [first, second] = [before.rows[index], after.rows[index]];
    return first && second ? [{ ...rowOf(first, index), before: answerOf(first), after: answerOf(second) }] : [];
  };
  return {
    verdict,
    rows: after.rows.length,
    distinctInputs,
    errorRows: after.rows.filter(({ error }, index) => error ?? before.rows[index]?.error).length,
    before: scoresOf(before),
    after: scoresOf(after),
    gain,
    interval,
    fixed: comparison.fixed.flatMap(changed),
    broken: comparison.broken.flatMap(changed),
  };
}

/** The commonest first. One failure can be listed in two places, and counts once. */
export function errorsOf(evaluations: ({ rows: Scored[] } | undefined)[], others: AceError[] = []): Report['errors'] {
  const ofRows = evaluations.flatMap((evaluation) => evaluation?.rows.flatMap(({ error }) => error ?? []) ?? []);
  const groups = Map.groupBy(new Set([...others, ...ofRows]), ({ code, message }) => `${code} ${message}`);
  return [...groups.values()]
    .flatMap((group) => group.slice(0, 1).map(({ code, message }) => ({ code, message, count: group.length })))
    .sort((first, second) => second.count - first.count);
}
