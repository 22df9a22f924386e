import { gainInterval, mean, scoreInterval } from './intervals.ts';
import type { Comparison, Evaluation, Example } from './types.ts';

type Rows<Row extends Example, Output> = readonly { row: Evaluation<Row, Output>['rows'][number] }[];

export function evaluationOf<Row extends Example, Output>(scored: Rows<Row, Output>): Evaluation<Row, Output> {
  const rows = scored.map(({ row }) => row);
  const scores = rows.map(({ score }) => score);
  return { score: mean(scores), interval: scoreInterval(scores), rows };
}

function verdictOf([low, high]: [number, number]): Comparison['verdict'] {
  if (low > 0) return 'better';
  return high < 0 ? 'worse' : 'cannot tell';
}

export function compare<Row extends Example, Output>(
  before: Rows<Row, Output>,
  after: Rows<Row, Output>,
): Comparison<Row, Output> {
  // A row that the start lost to an outage would be a free gain.
  const differences = before.map(({ row }, index) =>
    row.error?.code === 'model-failed' ? 0 : (after[index]?.row.score ?? 0) - row.score,
  );
  const interval = gainInterval(differences);
  return {
    before: evaluationOf(before),
    after: evaluationOf(after),
    gain: mean(differences),
    interval,
    verdict: verdictOf(interval),
    fixed: differences.flatMap((difference, index) => (difference > 0 ? index : [])),
    broken: differences.flatMap((difference, index) => (difference < 0 ? index : [])),
  };
}
