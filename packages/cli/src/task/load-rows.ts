import type { Example } from '@ace/core';
import type { ColumnOptions, Columns } from '../data/columns.ts';
import { listColumns, quoteColumns } from '../data/columns.ts';
import { readDataFile } from '../data/read-examples.ts';
import { doubtfulNumber } from '../data/sheet-doubts.ts';
import type { ChosenMetric } from '../metrics/choose-metric.ts';
import { acceptedAnswers } from '../metrics/expected-cells.ts';
import { CliError, usageError } from '../shared/errors.ts';
import type { Io } from '../shared/io.ts';
import { note } from '../shared/print.ts';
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

  const { rows, places, names, columns, delimiter } = await readDataFile(path, { cwd: io.cwd }, options);
  if (metric.problemWith && columns.expected === undefined) {
    const remedy = 'or check answers with --command or --metric judge';
    throw new CliError(
      `Name the column of ${path} with the right answer with --expected, ${remedy}. ${listColumns(names)}`,
    );
  }
  check(rows, (index) => `${path}, ${places[index]}`);
  const doubt =
    metric.isNumeric &&
    doubtfulNumber(
      rows.map(({ expected }) => expected),
      delimiter,
    );
  if (doubt) throw new CliError(`${path}, ${places[doubt.index]}: ${doubt.problem}`);

  const read = [...columns.input, columns.expected ?? ''].flatMap((name) => [name, name.split('.')[0]]);
  const unread = names.filter((name) => !read.includes(name));
  if (unread.length > 0 && (options.input === undefined || options.expected === undefined)) {
    const remedy = 'If the task or its answer is in one of them, pass --input for each part, and --expected.';
    note(io, `Not read from ${path}: ${quoteColumns(unread)}. ${remedy}`);
  }
  return { rows, source: path, columns };
}

export function choicesFrom({ choices: given, metric }: TaskOptions, rows: readonly Example[]): string[] | undefined {
  if (given !== 'auto') return given;
  const answers = rows.flatMap(({ expected }) => (metric === 'any' ? acceptedAnswers(expected) : [expected]));
  const choices = [...new Set(answers.filter((answer) => answer !== undefined).map(textOf))].sort();
  if (choices.length >= 2 && choices.length <= maxChoices) return choices;
  throw usageError(`--choices auto needs from 2 to 1,000 distinct expected answers, and found ${choices.length}.`);
}
