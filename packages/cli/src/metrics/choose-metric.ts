import type { Example, TrainOptions } from '@ace/core';
import { usageError } from '../shared/errors.ts';
import type { Io } from '../shared/io.ts';
import { oneLine } from '../shared/print.ts';
import { textOf } from '../shared/text-of.ts';
import type { TaskOptions } from '../task/task-options.ts';
import { commandMetric } from './command-metric.ts';
import { numberIn, scoreAny, scoreExact, scoreList, scoreNumber } from './compare-answers.ts';
import { doubtAbout } from './expected-cells.ts';

type Metric = TrainOptions<Example, unknown>['metric'];

export interface ChosenMetric {
  label: string;
  metric: Metric;
  isNumeric?: boolean | undefined;
  /** What keeps a row from being scored. */
  problemWith?(row: Example): string | undefined;
}

export const metricName = (options: TaskOptions): TaskOptions['metric'] =>
  options.metric ?? (options.command === undefined ? undefined : 'command');

export function chooseMetric(options: TaskOptions, configured: Metric | undefined, io: Io): ChosenMetric {
  const { command, commandTimeout: timeoutSeconds = 30, tolerance } = options;
  const name = metricName(options) ?? (configured ? undefined : 'exact');
  if (tolerance !== undefined && name !== 'numeric') throw usageError('--tolerance needs --metric numeric.');
  if (command !== undefined && name !== 'command') throw usageError(`--command cannot go with --metric ${name}.`);

  if (name === undefined && configured && configured !== 'judge') return { label: "the config's", metric: configured };
  if (name === undefined || name === 'judge') return { label: 'judge', metric: 'judge' };
  if (name === 'command') {
    if (!command?.trim()) throw usageError('--metric command needs --command, such as --command "python check.py".');
    const metric = commandMetric({ command, timeoutSeconds, cwd: io.cwd, signal: io.interrupted() });
    return { label: `command, ${timeoutSeconds} s at most: ${command}`, metric };
  }

  const score = { exact: scoreExact, any: scoreAny, numeric: scoreNumber, list: scoreList }[name];
  return {
    label: tolerance ? `${name}, within ${tolerance}` : name,
    isNumeric: name === 'numeric',
    metric: ({ example, output }) => score(output, example.expected, tolerance ?? 0),
    problemWith({ expected }) {
      if (expected === undefined) return `--metric ${name} needs an expected answer.`;
      if (options.metric === undefined) return doubtAbout(expected);
      if (name !== 'numeric' || numberIn(expected) !== undefined) return undefined;
      return `"${oneLine(textOf(expected), 40)}" is not a number. Write it as 1234.5 or 1,234.5.`;
    },
  };
}
