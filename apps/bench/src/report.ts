import type { Evaluation, Example, TrainReport } from '@ace/core';
import { oneLine } from 'demo-kit';

const points = (share: number): string => (share * 100).toFixed(1);
const range = ([low, high]: [number, number]): string => `95% interval ${points(low)} to ${points(high)}`;
const describeScore = ({ score, interval }: Evaluation<Example>): string => `${points(score)}% (${range(interval)})`;

export function describeTraining(report: TrainReport<Example>): string {
  const { stopReason, examplesSeen, playbook, copiedExamples, rejected, validation, test, usage, errors } = report;
  const active = playbook.bullets.filter(({ status }) => status === 'active');
  const failedRows = [test?.before, test?.after].flatMap((each) => each?.rows.filter(({ error }) => error) ?? []);
  return [
    stopReason !== 'finished' && `Stopped early (${stopReason}) after ${examplesSeen} examples.`,
    `Playbook: ${active.length} bullets, ${copiedExamples} of which repeat a training row. ${rejected.length} operations were rejected.`,
    validation && `Validation: ${points(validation.before)}% before, ${points(validation.after)}% after.`,
    test && `Test before: ${describeScore(test.before)}`,
    test && `Test after:  ${describeScore(test.after)}`,
    test && `Gain: ${points(test.gain)} points (${range(test.interval)})`,
    failedRows.length > 0 && `${failedRows.length} test calls failed and scored 0.`,
    ...Object.entries(usage).map(
      ([role, { calls, inputTokens, outputTokens }]) =>
        `${role}: ${calls} calls, ${inputTokens} tokens in, ${outputTokens} out`,
    ),
    ...new Set(errors.map(({ message }) => `Error: ${oneLine(message, 300)}`)),
  ]
    .filter(Boolean)
    .join('\n');
}
