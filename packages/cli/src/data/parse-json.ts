import { CliError, messageOf } from '../shared/errors.ts';
import { oneLine } from '../shared/print.ts';
import { type ColumnOptions, matchColumns } from './columns.ts';
import { isRecord, type Table } from './table.ts';

const linesOf = (text: string): { line: number; text: string }[] =>
  text.split(/\r\n?|\n/).flatMap((each, index) => (each.trim() === '' ? [] : [{ line: index + 1, text: each.trim() }]));

/** A double would round a long id, and drop the zero of an answer such as 19.90, which only a person writes. */
function digitKeeper(options: ColumnOptions): (key: string, value: unknown, context?: { source?: string }) => unknown {
  return (key, value, { source = '' } = {}) => {
    if (Number.isInteger(value) && !Number.isSafeInteger(value)) return source;
    if (typeof value !== 'number' || !/\.\d+0$/.test(source)) return value;
    const { input, expected } = matchColumns([key], options);
    return input.length > 0 || expected ? source : value;
  };
}

function parseAt(where: string, text: string, options: ColumnOptions): unknown {
  try {
    return JSON.parse(text, /\d{16}|\.\d+0\b/.test(text) ? digitKeeper(options) : undefined);
  } catch (error) {
    throw new CliError(`${where}: it is not valid JSON (${oneLine(messageOf(error), 200)}).`);
  }
}

function itemsOf(path: string, text: string, options: ColumnOptions): { place: string; value: unknown }[] {
  const lines = linesOf(text);
  const isNamedJsonl = /\.(jsonl|ndjson)$/i.test(path) && !text.trimStart().startsWith('[');
  if (isNamedJsonl || (lines.length > 1 && /^\{.*\}$/s.test(lines[0]?.text ?? ''))) {
    return lines.map(({ line, text }) => ({
      place: `line ${line}`,
      value: parseAt(`${path}, line ${line}`, text, options),
    }));
  }
  const whole = parseAt(path, text, options);
  const lists = isRecord(whole) ? Object.values(whole).filter((each) => Array.isArray(each) && isRecord(each[0])) : [];
  const items = lists.length === 1 ? lists[0] : whole;
  if (!Array.isArray(items)) throw new CliError(`${path} must hold one list of objects, or one object on each line.`);
  return items.map((value, index) => ({ place: `item ${index + 1}`, value }));
}

/** A list of objects, an object that holds one such list, or JSONL. */
export function parseJson(path: string, text: string, options: ColumnOptions): Table {
  const names = new Set<string>();
  const records = itemsOf(path, text, options).map(({ place, value }) => {
    if (!isRecord(value)) throw new CliError(`${path}, ${place}: it must be an object, with a key for each column.`);
    for (const name of Object.keys(value)) names.add(name);
    return { place, values: value };
  });
  return { names: [...names], records };
}
