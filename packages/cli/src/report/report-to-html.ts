import { createHash } from 'node:crypto';
import { html, raw } from 'hono/html';
import { counted, duration, sum, whole } from '../shared/figures.ts';
import { learningCurve } from './page/charts.ts';
import { bulletList, changedRows, maxRows, missedRows } from './page/evidence.ts';
import { clipped, folded, type Markup, section, table } from './page/parts.ts';
import { styles } from './page/styles.ts';
import { verdictOf } from './page/verdict.ts';
import { comparisonsOf } from './summary.ts';
import type { Report } from './types.ts';

function tally(
  title: string,
  headings: [string, string],
  rows: [number, string][],
  noun: string,
  count: number,
): Markup | false {
  const render = (some: typeof rows): Markup =>
    table(
      'tally',
      headings,
      some.map(([number, text]) => [whole(number), clipped(text)]),
    );
  return rows.length > 0 && section(title, count, folded(rows, maxRows, noun, render));
}

function troubleOf({ training, errors }: Report): Markup {
  const overlap =
    training?.overlap.test.flatMap(({ row, input }): [number, string][] =>
      input === undefined ? [] : [[row, input]],
    ) ?? [];
  const rejected = training?.rejected ?? [];
  return html`${tally('Test rows that are also training rows', ['Row', 'Input'], overlap, 'row', overlap.length)}
    ${tally(
      'Rejected operations',
      ['Count', 'Why the proposed change was not made'],
      rejected.map(({ count, reason }) => [count, reason]),
      'reason',
      sum(rejected.map(({ count }) => count)),
    )}
    ${tally(
      'Errors',
      ['Count', 'Cause'],
      errors.map(({ count, message }) => [count, message]),
      'cause',
      sum(errors.map(({ count }) => count)),
    )}`;
}

function usageOf({ usage, replayedCalls, seconds }: Report): Markup {
  const fields = ['calls', 'inputTokens', 'outputTokens'] as const;
  const rows = Object.entries(usage).map(([role, used]) => [role, ...fields.map((field) => whole(used[field]))]);
  const total = ['Total', ...fields.map((field) => whole(sum(Object.values(usage).map((used) => used[field]))))];
  return section(
    'Calls and tokens',
    undefined,
    html`${table('numbers', ['Role', 'Calls', 'Tokens in', 'Tokens out'], [...rows, total])}
    <p class="muted">Took ${duration(seconds)}.${replayedCalls > 0 && ` ${counted(replayedCalls, 'call')} came from an earlier run, at no new cost.`}</p>`,
  );
}

/** One file that runs no script and loads nothing. */
export function reportToHtml(report: Report): string {
  const { training, evaluation } = report;
  const title = `${training ? 'Training' : 'Evaluation'} report: ${report.name}`;
  const styleHash = createHash('sha256').update(styles).digest('base64');
  const curve = training && learningCurve(training);
  const settings = Object.entries(report.settings).map(
    ([name, value]) => html`<dt>${name}</dt><dd>${clipped(value)}</dd>`,
  );
  const changes = comparisonsOf(report).map(({ noun, fixed, broken }) => {
    const rows = `${noun.charAt(0).toUpperCase()}${noun.slice(1)}s`;
    return html`${changedRows(`${rows} fixed`, fixed)}${changedRows(`${rows} broken`, broken)}`;
  });

  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${styleHash}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(styles)}</style>
</head>
<body><main>
${verdictOf(report, title)}
${curve && section('Learning curve', undefined, curve)}
${changes}
${evaluation && missedRows(evaluation.missed)}
${training && training.bullets.length > 0 && bulletList(training.bullets)}
${troubleOf(report)}
${usageOf(report)}
${settings.length > 0 && section('Settings', undefined, html`<dl class="settings">${settings}</dl>`)}
</main></body>
</html>
`.toString();
}
