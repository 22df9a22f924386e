import { CliError } from '../shared/errors.ts';
import { oneLine } from '../shared/print.ts';
import { textOf } from '../shared/text-of.ts';
import type { Table } from './table.ts';

const totalLabel = /^((grand |sub-? ?)?totals?|sum|summe|gesamt|totale|totaal|somme|suma|average|合计|合計):?$/i;
const figure = /^[^\p{L}]*\d[^\p{L}]*$/u;

/** A row of sums is the last, or stands among figures. A task that is the word "total" is neither. */
export function refuseTotals(path: string, { records }: Table, expected: string | undefined): void {
  for (const [index, { place, values }] of records.entries()) {
    const label = Object.values(values).map(textOf).find(Boolean) ?? '';
    if (!totalLabel.test(label)) continue;
    if (index < records.length - 1 && !figure.test(textOf(expected && values[expected]))) continue;
    throw new CliError(`${path}, ${place}: "${label}" looks like a row of sums, and not an example. Remove the row.`);
  }
}

/**
 * Spreadsheets separate cells by semicolons where the comma marks decimals, so 1,250 and 1.250 may each be two numbers.
 * Gives the row at fault and why, unless another cell shows that the point marks decimals.
 */
export function doubtfulNumber(
  cells: unknown[],
  delimiter: string | undefined,
): { index: number; problem: string } | undefined {
  if (delimiter === undefined || delimiter === ',') return undefined;
  const texts = cells.map(textOf);
  const doubtful = delimiter === ';' ? /^\D*[1-9]\d{0,2}[.,]\d{3}\D*$/ : /^\D*[1-9]\d{0,2},\d{3}\D*$/;
  const index = texts.findIndex((text) => doubtful.test(text));
  const showsPoint = (text: string): boolean => /^[^.]*\.\d+\D*$/.test(text) && !doubtful.test(text);
  if (index === -1 || texts.some(showsPoint)) return undefined;
  const text = oneLine(texts[index] ?? '', 40);
  const [whole, decimal] = [text.replace(/[.,]/, ''), text.replace(/[.,](\d{3})/, '.$10')];
  return { index, problem: `"${text}" may mean ${whole} or ${decimal} in this sheet. Write it as one of those.` };
}
