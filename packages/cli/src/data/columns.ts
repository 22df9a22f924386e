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

const inputNames = ['input', 'question', 'prompt', 'query', 'text', 'message', 'context', 'instruction'];
/** Parts of a task that go with its main column. */
const namesBefore = ['system_prompt', 'instruction', 'instructions', 'subject', 'context', 'passage', 'paragraph'];
const namesAfter = ['choices', 'options'];
const optionName = /^(option|choice)?[a-e]$/;
const expectedNames = ['expected', 'expected_output', 'target', 'answer', 'label', 'category', 'intent', 'output'];

export const columnKey = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]/g, '');

/** The column of one answer to choose from, such as `A` or `option_b`. */
export const isOption = (name: string): boolean => optionName.test(columnKey(name));

/** `outputs.answer` is a field within the column `outputs`. */
function columnNamed(names: readonly string[], wanted: string): string | undefined {
  const find = (name: string): string | undefined => names.find((each) => columnKey(each) === columnKey(name));
  const [head = '', ...path] = wanted.split('.');
  return find(wanted) ?? (find(head) && [find(head), ...path].join('.'));
}

/** What `names` has of the columns that were asked for, or else of the usual ones. */
export function matchColumns(names: readonly string[], options: ColumnOptions): Columns {
  const find = (wanted: readonly string[]): string[] => wanted.flatMap((name) => columnNamed(names, name) ?? []);
  const asked = options.expected ? find([options.expected])[0] : undefined;
  const guess = (): string[] => {
    const free = (wanted: readonly string[]): string[] => find(wanted).filter((name) => name !== asked);
    const [main] = free(free(['context']).length > 0 ? ['question', ...inputNames] : inputNames);
    if (main === undefined) return [];
    const options = names.filter(isOption);
    return [...new Set(free([...namesBefore, main, ...namesAfter, ...(options.length > 1 ? options : [])]))];
  };
  const input = options.input === undefined ? guess() : find([options.input].flat());
  const expected = options.expected === undefined ? find(expectedNames).find((name) => !input.includes(name)) : asked;
  return { input, expected };
}

export function quoteColumns(names: readonly string[]): string {
  const shown = names.slice(0, 30).map((name) => `"${oneLine(name, 40)}"`);
  return `${shown.join(', ')}${names.length > shown.length ? ' and more' : ''}`;
}

export const listColumns = (names: readonly string[]): string => `Its columns are ${quoteColumns(names)}.`;

export function chooseColumns(path: string, names: readonly string[], options: ColumnOptions): Columns {
  const asked = [options.input ?? [], options.expected || []].flat();
  const absent = asked.find((name) => !columnNamed(names, name));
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
