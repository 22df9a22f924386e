import type { Example, TrainReport } from '@ace/core';
import { comparisonOf, errorsOf } from './rows.ts';
import type { Point, Report, ReportBullet, RunInfo, Training } from './types.ts';

type Trained = TrainReport<Example, unknown>;

const maxCurvePoints = 100;
const bulletId = /[\p{L}\p{N}-]+-\d{5,}/gu;

function outcomeOf({
  published,
  test,
  isTestUnfinished,
  online,
  check,
  validation,
  bullets,
}: Trained): Training['outcome'] {
  if (published) {
    if (published.applied.length === 0 && published.proposed.length > 0) return 'proposed';
    return published.applied.length + published.rejected.length > 0 ? 'published' : 'nothing learned';
  }
  if (validation && validation.after <= validation.before) {
    return validation.curve.length > 1 ? 'start won' : 'nothing learned';
  }
  const hasFallen = !validation && ((test ?? check?.winner)?.gain ?? 0) < 0;
  if (hasFallen || [test, online, check?.firstTries].some((each) => each?.verdict === 'worse')) return 'worse';
  if (!validation && bullets.length === 0 && !test?.gain) return 'nothing learned';
  return isTestUnfinished ? 'untested' : 'not requested';
}

function rollingMeanOf({ trainingScores: scores, examplesSeen }: Trained): Training['rollingMean'] {
  // A run that carries on from a published playbook has scores only for its own examples.
  const skipped = examplesSeen - scores.length;
  const window = Math.min(scores.length, Math.max(10, Math.round(scores.length / 10)));
  const step = Math.ceil((scores.length - window + 1) / maxCurvePoints);
  const curve: Point[] = [];
  for (let end = scores.length; end >= Math.max(1, window); end -= step) {
    const sum = scores.slice(end - window, end).reduce((total, score) => total + score, 0);
    curve.unshift({ examplesSeen: skipped + end, score: sum / window });
  }
  return { window, curve };
}

function bulletOf(bullet: Trained['bullets'][number], comparison: Trained['test']): ReportBullet {
  const { id, section, content, helpful, harmful, test, taughtBy } = bullet;
  // Sent with every row, a bullet only shares the playbook's record, and one unlucky row would mark them all.
  const hasOwnRecord = test?.sent !== comparison?.after.rows.length || comparison?.verdict === 'worse';
  const evidenceAgainst = harmful > helpful || (test !== undefined && hasOwnRecord && test.broken > test.fixed);
  return {
    id,
    section,
    content,
    helpful,
    harmful,
    test,
    evidenceAgainst,
    taughtBy: taughtBy.map(({ input, expected, score, output, comment }) => ({
      input,
      expected,
      score,
      output,
      comment,
    })),
  };
}

function rejectedOf({ rejected, published }: Trained): Training['rejected'] {
  // With its id left in, "duplicate of tips-00007" would be a group for each bullet.
  const reasons = [...rejected, ...(published?.rejected ?? [])].map(({ reason }) =>
    reason.replace(bulletId, 'a lesson'),
  );
  return [...Map.groupBy(reasons, (reason) => reason)]
    .map(([reason, { length }]) => ({ reason, count: length }))
    .sort((first, second) => second.count - first.count);
}

export function reportOfTraining(report: TrainReport<Example, unknown>, info: RunInfo): Report {
  const { test, online, overlap } = report;
  return {
    formatVersion: 1,
    name: info.name,
    verdict: (test ?? online)?.verdict ?? null,
    comparison: test && comparisonOf(test),
    online: online && comparisonOf(online),
    training: {
      outcome: outcomeOf(report),
      revision: report.published?.revision,
      proposals: report.published?.proposed.length ?? 0,
      leftOut: report.published?.rejected.filter(({ cause }) => cause?.type !== 'duplicate').length ?? 0,
      stopReason: report.stopReason,
      examplesSeen: report.examplesSeen,
      examplesSeenEarlier: report.examplesSeen - report.trainingScores.length,
      validation: report.validation,
      rollingMean: rollingMeanOf(report),
      bullets: report.bullets.map((bullet) => bulletOf(bullet, test)),
      copiedExamples: report.copiedExamples,
      overlap: {
        validation: overlap.validation.map((index) => ({ row: index + 1 })),
        test: overlap.test.map((index) => ({ row: index + 1, input: test?.after.rows[index]?.example.input })),
      },
      testRowsInValidation: overlap.testInValidation.length,
      rejected: rejectedOf(report),
    },
    usage: report.usage,
    replayedCalls: report.replayedCalls,
    errors: errorsOf([test?.before, test?.after, online?.before, online?.after], report.errors),
    settings: info.settings,
    seconds: info.seconds,
  };
}
