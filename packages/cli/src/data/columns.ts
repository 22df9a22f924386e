import { CliError } from '../shared/errors.ts';
import { oneLine } from '../shared/print.ts';

export interface ColumnOptions {
  /** The column that holds the input. Several are joined by a blank line. */
  input?: string | readonly string[] | undefined;
  /** The column that holds the right answer, or `false` for none. */
  expected?: string | false | undefined;
}

export interface Columns {
  input: string[];
  expected: string | undefined;
}

const inputNames = ['input', 'question', 'prompt', 'query', 'text', 'message', 'context'];
const expectedNames = ['expected', 'expected_output', 'target', 'answer', 'label', 'category', 'intent', 'output'];

export const columnKey = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]/g, '');

/** What `names` has of the columns that were asked for, or else of the usual ones. */
export function matchColumns(names: readonly string[], options: ColumnOptions): Columns {
  const find = (wanted: readonly string[]): string[] =>
    wanted.flatMap((name) => names.find((each) => columnKey(each) === columnKey(name)) ?? []);
  const asked = options.expected ? find([options.expected])[0] : undefined;
  const guess = (): string[] => {
    const pair = find(['context', 'question']).filter((name) => name !== asked);
    if (pair.length === 2) return pair;
    return find(inputNames)
      .filter((name) => name !== asked)
      .slice(0, 1);
  };
  const input = options.input === undefined ? guess() : find([options.input].flat());
  const expected = options.expected === undefined ? find(expectedNames).find((name) => !input.includes(name)) : asked;
  return { input, expected };
}

export function listColumns(names: readonly string[]): string {
  const shown = names.slice(0, 30).map((name) => `"${oneLine(name, 40)}"`);
  return `Its columns are ${shown.join(', ')}${names.length > shown.length ? ' and more' : ''}.`;
}

export function chooseColumns(path: string, names: readonly string[], options: ColumnOptions): Columns {
  const keys = names.map(columnKey);
  const asked = [options.input ?? [], options.expected || []].flat();
  const absent = asked.find((name) => !keys.includes(columnKey(name)));
  if (absent !== undefined) throw new CliError(`${path} has no column "${absent}". ${listColumns(names)}`);
  const columns = matchColumns(names, options);
  if (columns.input.length === 0) {
    throw new CliError(`Name the column of ${path} that holds the input with --input. ${listColumns(names)}`);
  }
  if (columns.expected !== undefined && columns.input.includes(columns.expected)) {
    throw new CliError(`The column "${columns.expected}" cannot be both the input and the expected answer.`);
  }
  return columns;
}
