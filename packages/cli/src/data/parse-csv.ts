import { CsvError, type Options, parse } from 'csv-parse/sync';
import { CliError } from '../shared/errors.ts';
import { type ColumnOptions, columnKey, matchColumns } from './columns.ts';
import type { Table } from './table.ts';

const delimiters = [',', ';', '\t', '|'];
const maxTitleRows = 20;
const lenient: Options = { relax_column_count: true, trim: true, record_delimiter: '\n' };

const filled = (cells: string[]): number => cells.filter((cell) => cell.trim() !== '').length;

/** Statistics of the text mislead where prose is full of commas, so the delimiter is the one that yields the header. */
function findHeader(text: string, options: ColumnOptions): { delimiter: string; index: number } {
  const opening = text.slice(0, 100_000);
  const candidates = delimiters.flatMap((delimiter) => {
    const skipping = { relax_quotes: true, skip_records_with_error: true, to: maxTitleRows + 1 };
    const rows = parse(opening, { ...lenient, ...skipping, delimiter });
    const firstWide = rows.findIndex((cells) => filled(cells) > 1);
    return rows.flatMap((cells, index) => {
      const { input, expected } = matchColumns(cells, options);
      const named = Number(input.length > 0) + Number(expected !== undefined);
      // A data row can hold a word such as "question", so one name alone counts only under rows that look like titles.
      const mayBeHeader = named === 2 || firstWide === -1 || index <= firstWide;
      const rank = 2 * named + Number(filled(cells) > 1);
      return mayBeHeader && filled(cells) > 0 ? [{ delimiter, index, rank }] : [];
    });
  });
  return candidates.sort((a, b) => b.rank - a.rank || a.index - b.index)[0] ?? { delimiter: ',', index: 0 };
}

function parseRows(path: string, text: string, options: Options): { line: number; cells: string[] }[] {
  const rows: { line: number; cells: string[] }[] = [];
  let line = 1;
  try {
    parse(text, {
      ...lenient,
      ...options,
      on_record(cells, { lines }) {
        rows.push({ line, cells });
        line = lines + 1;
        return null;
      },
    });
    return rows;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // Spreadsheets quote the cells of a TSV file, and most programs do not.
    if (options.delimiter === '\t' && options.quote !== false)
      return parseRows(path, text, { ...options, quote: false });
    const problem = error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quote is never closed' : 'a quote is out of place';
    throw new CliError(`${path}, line ${line}: ${problem}. Put the cell in quotes, and double each quote within it.`);
  }
}

/** In a TSV file whose lines are all whole rows, two stray quotes must not join the rows between them. */
function hasStrayQuotes(text: string, rows: { cells: string[] }[]): boolean {
  if (!rows.some(({ cells }) => cells.some((cell) => cell.includes('\n') && cell.includes('\t')))) return false;
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  return new Set(lines.map((line) => line.split('\t').length)).size === 1;
}

export function parseCsv(path: string, original: string, options: ColumnOptions): Table {
  const text = original.replace(/\r\n?/g, '\n');
  const { delimiter, index } = findHeader(text, options);
  const quoted = parseRows(path, text, { delimiter });
  const isPlain = delimiter === '\t' && hasStrayQuotes(text, quoted);
  const [header, ...rows] = (isPlain ? parseRows(path, text, { delimiter, quote: false }) : quoted).slice(index);
  const titles = header?.cells.map((cell) => cell.trim()) ?? [];
  const width = titles.findLastIndex((title) => title !== '') + 1;
  const names = titles.filter((title) => title !== '');

  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(columnKey(name))) {
      throw new CliError(`${path}, line ${header?.line}: two columns are named "${name}". Rename one of them.`);
    }
    seen.add(columnKey(name));
  }

  const records: Table['records'] = [];
  for (const { line, cells } of rows) {
    const isHeaderAgain = titles.every((title, column) => title === cells[column]);
    if (filled(cells) === 0 || isHeaderAgain) continue;
    if (filled(cells.slice(width)) > 0) {
      const remedy = `Put quotes around a cell that holds ${delimiter === '\t' ? 'a tab' : `"${delimiter}"`}.`;
      throw new CliError(`${path}, line ${line}: ${cells.length} cells, but the header has ${width}. ${remedy}`);
    }
    const values = titles.flatMap((title, column) => (title === '' ? [] : [[title, cells[column] ?? '']]));
    records.push({ place: `line ${line}`, values: Object.fromEntries(values) });
  }
  return { names, delimiter, records };
}
