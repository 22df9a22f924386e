import cliTruncate from 'cli-truncate';
import wrapAnsi from 'wrap-ansi';
import { counted, duration, percent, whole } from '../shared/figures.ts';
import { oneLine } from '../shared/print.ts';
import { cautionsOf } from './cautions.ts';
import { comparisonsOf, doubtfulFirst, summaryOf } from './summary.ts';
import type { Answer, ChangedRow, Point, Report, ReportBullet, Training } from './types.ts';

const width = 80;
const maxExamples = 2;
const maxBullets = 3;
const maxSparks = 24;

/** Every text that came from a user or a model goes through here. */
const fit = (text: string, columns = width): string => cliTruncate(oneLine(text, 1000), columns);
const wrap = (text: string, lead = ''): string =>
  lead + wrapAnsi(text, width - lead.length).replaceAll('\n', `\n${' '.repeat(lead.length)}`);

function section<Item>(title: string, items: Item[], limit: number, linesOf: (item: Item) => string[]): string[] {
  if (items.length === 0) return [];
  const count = items.length > limit ? `${limit} of ${whole(items.length)}` : items.length;
  return [
    `${title} (${count})`,
    ...items
      .slice(0, limit)
      .flatMap(linesOf)
      .map((line) => `  ${line}`),
  ];
}

function answer({ output, error }: Answer, columns: number): string {
  return error === undefined ? fit(output ?? '', columns) || '(empty)' : '(error)';
}

function changedRow({ input, expected, before, after }: ChangedRow): string[] {
  const change = `${answer(before, 21)} → ${answer(after, 21)}`;
  return [fit(input, 78), `  ${change}${expected === undefined ? '' : `, expected ${fit(expected, 20)}`}`];
}

function bulletLines({ content, helpful, harmful, test, evidenceAgainst }: ReportBullet): string[] {
  const onTest = test ? `; test rows: ${test.sent} sent, ${test.fixed} fixed, ${test.broken} broken` : '';
  return [
    fit(evidenceAgainst ? `[evidence against] ${content}` : content, 78),
    `  ${helpful} helpful, ${harmful} harmful${onTest}`,
  ];
}

function sparkline(curve: Point[]): string {
  const step = Math.ceil(curve.length / maxSparks);
  const shown = curve.filter((_, index) => (curve.length - 1 - index) % step === 0);
  return shown.map(({ score }) => '▁▂▃▄▅▆▇█'[Math.round(score * 7)]).join('');
}

function curveLines({ validation, rollingMean: { curve, window } }: Training): string[] {
  const lines: string[] = [];
  const [first, last] = [curve[0], curve.at(-1)];
  if (validation && validation.curve.length > 1) {
    lines.push(
      `Validation  ${sparkline(validation.curve)}  ${percent(validation.before)} at the start, ${percent(validation.after)} at best`,
    );
  }
  if (first && last && first !== last) {
    lines.push(
      `Training    ${sparkline(curve)}  ${percent(first.score)} to ${percent(last.score)}, rolling mean of ${whole(window)}`,
    );
  }
  return lines;
}

function usageLines({ usage, replayedCalls, seconds }: Report): string[] {
  const line = (role: string, ...cells: string[]): string =>
    role.padEnd(14) + cells.map((cell) => cell.padStart(14)).join('');
  const replayed =
    replayedCalls > 0 ? ` ${counted(replayedCalls, 'call')} came from an earlier run, at no new cost.` : '';
  return [
    line('Role', 'Calls', 'Tokens in', 'Tokens out'),
    ...Object.entries(usage).map(([role, { calls, inputTokens, outputTokens }]) =>
      line(`  ${fit(role, 12)}`, whole(calls), whole(inputTokens), whole(outputTokens)),
    ),
    wrap(`Took ${duration(seconds)}.${replayed}`),
  ];
}

/** About one screen of 80 columns, without a final line break. */
export function reportToText(report: Report): string {
  const { training, evaluation } = report;
  const { headline, details, publication } = summaryOf(report);
  const [changes] = comparisonsOf(report);
  const tally = (count: number, text: string): string[] => [fit(`${whole(count)} × ${text}`, 78)];
  const blocks = [
    [headline, ...details, publication ?? ''].filter(Boolean).map((sentence) => wrap(sentence)),
    cautionsOf(report).map((caution) => wrap(caution, '! ')),
    training ? curveLines(training) : [],
    [
      ...section('Rows fixed', changes?.fixed ?? [], maxExamples, changedRow),
      ...section('Rows broken', changes?.broken ?? [], maxExamples, changedRow),
      ...section('Rows missed', evaluation?.missed ?? [], maxExamples, (row) => [
        fit(row.input, 78),
        `  got ${answer(row, 31)}${row.expected === undefined ? '' : `, expected ${fit(row.expected, 30)}`}`,
      ]),
    ],
    section('Lessons learned', doubtfulFirst(training?.bullets ?? []), maxBullets, bulletLines),
    [
      ...section('Rejected operations, by reason', training?.rejected ?? [], maxExamples, ({ count, reason }) =>
        tally(count, reason),
      ),
      // An error's remedy comes at its end, so it is wrapped and not cut to a line.
      ...section('Errors, by cause', report.errors, maxExamples, ({ count, message }) =>
        wrapAnsi(fit(`${whole(count)} × ${message}`, 300), 78, { hard: true }).split('\n'),
      ),
    ],
    usageLines(report),
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
