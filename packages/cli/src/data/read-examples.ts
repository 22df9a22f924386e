import { assertKeys } from '@ace/core/adapter';
import type { DataRow } from '../config/define-config.ts';
import { CliError } from '../shared/errors.ts';
import type { Io } from '../shared/io.ts';
import { readText } from '../shared/read-text.ts';
import { textOf } from '../shared/text-of.ts';
import { type ColumnOptions, type Columns, chooseColumns, columnKey, isOption } from './columns.ts';
import { parseCsv } from './parse-csv.ts';
import { parseJson } from './parse-json.ts';
import { refuseTotals } from './sheet-doubts.ts';
import { isRecord } from './table.ts';

export interface DataFile {
  rows: DataRow[];
  /** Where each row stands, as in `line 7`. */
  places: string[];
  names: string[];
  columns: Columns;
  delimiter: string | undefined;
}

function cell(values: unknown, name: string): unknown {
  if (!isRecord(values)) return undefined;
  if (Object.hasOwn(values, name)) return values[name];
  const found = Object.entries(values).find(([key]) => columnKey(key) === columnKey(name));
  const [head = '', ...path] = name.split('.');
  return found || path.length === 0 ? found?.[1] : cell(cell(values, head), path.join('.'));
}

export async function readDataFile(path: string, from: Pick<Io, 'cwd'>, options: ColumnOptions): Promise<DataFile> {
  const text = await readText(path, from);
  if (text.trim() === '') throw new CliError(`${path} is empty.`);
  const isJson = /\.(jsonl?|ndjson)$/i.test(path) || (!/\.[ct]sv$/i.test(path) && /^\s*[[{]/.test(text));
  const table = isJson ? parseJson(path, text, options) : parseCsv(path, text, options);
  const { names, records, delimiter } = table;
  if (records.length === 0) throw new CliError(`${path} has no rows.`);
  const columns = chooseColumns(path, names, options);
  if (!isJson) refuseTotals(path, table, columns.expected);
  const hasOptions = columns.input.length > 2;

  const rows = records.map(({ place, values }): DataRow => {
    const empty = (name: string): CliError =>
      new CliError(`${path}, ${place}: "${name}" is empty. Fill it in, or remove the row.`);
    const parts = columns.input.map((name) => {
      const part = textOf(cell(values, name)).trim();
      return part && hasOptions && isOption(name) ? `${name}: ${part}` : part;
    });
    const input = parts.filter((part) => part !== '').join('\n\n');
    if (input === '') throw empty(columns.input.at(-1) ?? '');
    if (columns.expected === undefined) return { input, columns: values };
    const expected = cell(values, columns.expected);
    if (textOf(expected).trim() === '') throw empty(columns.expected);
    return { input, expected: typeof expected === 'string' ? expected.trim() : expected, columns: values };
  });
  return { rows, places: records.map(({ place }) => place), names, columns, delimiter };
}

/**
 * Reads a CSV, TSV, JSON or JSONL file as `ace train --data` does.
 *
 * @example
 * const examples = await readExamples('tickets.csv', { input: 'text', expected: 'category' });
 */
export async function readExamples(path: string, options: ColumnOptions = {}): Promise<DataRow[]> {
  assertKeys(options, ['input', 'expected'], 'An option of readExamples');
  return (await readDataFile(path, { cwd: process.cwd() }, options)).rows;
}
