import type { Example } from '@ace/core';
import type { ColumnOptions, Columns } from '../data/columns.ts';
import { listColumns } from '../data/columns.ts';
import { readDataFile } from '../data/read-examples.ts';
import type { ChosenMetric } from '../metrics/choose-metric.ts';
import { CliError, usageError } from '../shared/errors.ts';
import type { Io } from '../shared/io.ts';
import { textOf } from '../shared/text-of.ts';
import type { TaskOptions } from './task-options.ts';

export interface Rows {
  rows: readonly Example[];
  /** The file, or `the config`. */
  source: string;
  columns?: Columns | undefined;
}

const maxChoices = 1000;

/** From the file if there is one, and else from the config. Every row is checked before any call is paid for. */
export async function loadRows(
  io: Io,
  from: { path: string | undefined; configured: readonly Example[] | undefined },
  options: ColumnOptions,
  metric: ChosenMetric,
): Promise<Rows | undefined> {
  const { path, configured } = from;
  const check = (rows: readonly Example[], place: (index: number) => string): void => {
    for (const [index, row] of rows.entries()) {
      const problem = typeof row?.input === 'string' ? metric.problemWith?.(row) : 'its `input` must be a string.';
      if (problem) throw new CliError(`${place(index)}: ${problem}`);
    }
  };
  if (path === undefined) {
    if (configured === undefined) return undefined;
    if (!Array.isArray(configured)) throw new CliError("The config's examples must be arrays of { input, expected }.");
    check(configured, (index) => `The config, example ${index + 1}`);
    return { rows: configured, source: 'the config' };
  }

  const { rows, places, names, columns } = await readDataFile(path, { cwd: io.cwd }, options);
  if (metric.problemWith && columns.expected === undefined) {
    const remedy = 'or check answers with --command or --metric judge';
    throw new CliError(
      `Name the column of ${path} with the right answer with --expected, ${remedy}. ${listColumns(names)}`,
    );
  }
  check(rows, (index) => `${path}, ${places[index]}`);
  return { rows, source: path, columns };
}

export function choicesFrom(given: TaskOptions['choices'], rows: readonly Example[]): string[] | undefined {
  if (given !== 'auto') return given;
  const choices = [...new Set(rows.flatMap(({ expected }) => (expected === undefined ? [] : textOf(expected))))].sort();
  if (choices.length >= 2 && choices.length <= maxChoices) return choices;
  throw usageError(`--choices auto needs from 2 to 1,000 distinct expected answers, and found ${choices.length}.`);
}
