import type { EvaluateReport, Example } from '@ace/core';
import { answerOf, comparisonOf, errorsOf, rowOf } from './rows.ts';
import type { Report, RunInfo } from './types.ts';

export function reportOfEvaluation(report: EvaluateReport<Example, unknown>, info: RunInfo): Report {
  const { score, interval, rows, comparison } = report;
  return {
    formatVersion: 1,
    name: info.name,
    verdict: comparison?.verdict ?? null,
    comparison: comparison && comparisonOf(comparison),
    evaluation: {
      score,
      interval,
      rows: rows.length,
      errorRows: rows.filter(({ error }) => error).length,
      missed: rows
        .flatMap((row, index) => (row.score < 1 ? { ...rowOf(row, index), ...answerOf(row) } : []))
        .sort((first, second) => first.score - second.score),
    },
    usage: report.usage,
    replayedCalls: report.replayedCalls,
    errors: errorsOf([report, comparison?.before]),
    settings: info.settings,
    seconds: info.seconds,
  };
}
