import type { AceError } from '../errors.ts';
import { gainInterval, mean, scoreInterval, verdictOf } from '../stats/intervals.ts';
import { plain } from './leaks.ts';
import type { Comparison, Evaluation, Example } from './types.ts';

type Rows<Row extends Example, Output> = readonly { row: Evaluation<Row, Output>['rows'][number] }[];

/** Whether a row's 0 says nothing about the playbook. On the start's side it would be a free gain. */
export const isLost = (error: AceError | undefined): boolean =>
  error?.code === 'model-failed' || error?.role === 'judge' || Object(error).isRefusal === true;

function byInput<Row extends Example, Output>(scored: Rows<Row, Output>, values: number[]): number[][] {
  const inputs = scored.map(({ row }) => plain(row.example));
  return [...Map.groupBy(values, (_, index) => inputs[index]).values()];
}

export function evaluationOf<Row extends Example, Output>(scored: Rows<Row, Output>): Evaluation<Row, Output> {
  const rows = scored.map(({ row }) => row);
  const scores = rows.map(({ score }) => score);
  return { score: mean(scores), interval: scoreInterval(byInput(scored, scores)), rows };
}

export function compare<Row extends Example, Output>(
  before: Rows<Row, Output>,
  after: Rows<Row, Output>,
): Comparison<Row, Output> {
  const differences = before.map(({ row }, index) =>
    isLost(row.error) ? 0 : (after[index]?.row.score ?? 0) - row.score,
  );
  const groups = byInput(before, differences);
  const interval = gainInterval(groups);
  return {
    before: evaluationOf(before),
    after: evaluationOf(after),
    gain: mean(differences),
    interval,
    verdict: verdictOf(interval),
    distinctInputs: groups.length,
    fixed: differences.flatMap((difference, index) => (difference > 0 ? index : [])),
    broken: differences.flatMap((difference, index) => (difference < 0 ? index : [])),
  };
}
