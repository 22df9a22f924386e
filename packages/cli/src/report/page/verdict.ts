import { html } from 'hono/html';
import { counted, percent, points, range } from '../../shared/figures.ts';
import { cautionsOf } from '../cautions.ts';
import { comparisonsOf, summaryOf } from '../summary.ts';
import type { MeanScore, Report, Verdict } from '../types.ts';
import { intervalChart } from './charts.ts';
import type { Markup } from './parts.ts';

const toneOf = (verdict: Verdict | null): string => verdict?.replace(' ', '-') ?? '';

const tile = (label: string, { score, interval }: MeanScore): Markup =>
  html`<div><dt>${label}</dt><dd><b>${percent(score)}</b><small>${range(interval, percent)}</small></dd></div>`;

export function verdictOf(report: Report, title: string): Markup {
  const { headline, details, publication } = summaryOf(report);
  const cautions = cautionsOf(report);
  const [beforeLabel, afterLabel] = report.training ? ['Before', 'After'] : ['No playbook', 'With playbook'];
  return html`<header class="${toneOf(report.verdict)}">
    <p class="muted">${title}</p>
    <h1>${headline}</h1>
    ${details.map((sentence) => html`<p>${sentence}</p>`)}
    ${publication && html`<p class="publication">${publication}</p>`}
    ${comparisonsOf(report).map(
      (comparison) => html`<div class="scores ${toneOf(comparison.verdict)}">
        <h2>${counted(comparison.rows, comparison.noun)}, with 95% intervals</h2>
        <dl>${tile(beforeLabel, comparison.before)}${tile(afterLabel, comparison.after)}
          <div class="change"><dt>Change</dt><dd><b>${points(comparison.gain)}</b><small>${range(comparison.interval, points)}</small></dd></div>
        </dl>
        ${intervalChart(comparison)}
        <p class="muted">The dot is the change that was measured, in points. The true change probably lies within the bar.</p>
      </div>`,
    )}
  </header>
  ${cautions.length > 0 && html`<section class="cautions"><h2>Keep in mind</h2><ul>${cautions.map((caution) => html`<li>${caution}</li>`)}</ul></section>`}`;
}
