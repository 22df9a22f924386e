import { html } from 'hono/html';
import { counted, percent, points, range, whole } from '../../shared/figures.ts';
import type { Point, ReportComparison, Training } from '../types.ts';
import type { Markup } from './parts.ts';

// Positions are percentages, with no viewBox, so that a chart fills any width and its labels keep their size.
const at = (share: number): string => `${(100 * share).toFixed(2)}%`;

export function intervalChart({ gain, interval }: ReportComparison): Markup {
  const reach = 1.15 * Math.max(0.01, ...[gain, ...interval].map(Math.abs));
  const x = (value: number): string => at(0.5 + value / reach / 2);
  return html`<svg class="interval" role="img" aria-label="The change is ${points(gain)} points, with a 95% interval of ${range(interval, points)}.">
    <line class="grid" x1="0" x2="100%" y1="20" y2="20"/>
    <line class="span" x1="${x(interval[0])}" x2="${x(interval[1])}" y1="20" y2="20"/>
    <line class="zero" x1="50%" x2="50%" y1="4" y2="36"/>
    <circle cx="${x(gain)}" cy="20" r="7"/>
    <text x="0" y="52">← worse</text><text x="50%" y="52" text-anchor="middle">no change</text><text x="100%" y="52" text-anchor="end">better →</text>
  </svg>`;
}

export function learningCurve({ validation, rollingMean, examplesSeen }: Training): Markup | undefined {
  const [checks, rolling] = [validation?.curve ?? [], rollingMean.curve].map((curve) =>
    curve.length > 1 ? curve : [],
  ) as [Point[], Point[]];
  if (checks.length + rolling.length === 0) return undefined;
  const end = Math.max(1, examplesSeen, rolling.at(-1)?.examplesSeen ?? 0);
  const line = (name: string, curve: Point[]): Markup =>
    html`<polyline class="${name}" points="${curve.map((point) => `${(point.examplesSeen / end).toFixed(4)},${(1 - point.score).toFixed(4)}`).join(' ')}"/>`;
  const winner = checks.find(({ score }) => score === validation?.after);
  const dot = (point: Point): Markup =>
    html`<circle class="${point === winner ? 'winner' : 'check'}" cx="${at(point.examplesSeen / end)}" cy="${at(1 - point.score)}" r="${point === winner ? 7 : 3.5}"><title>${percent(point.score)} after ${counted(point.examplesSeen, 'example')}</title></circle>`;
  const ticks = [...new Set([0, 0.25, 0.5, 0.75, 1].map((share) => Math.round(share * end)))];

  return html`<figure>
    <p class="legend">
      ${checks.length > 0 && html`<span class="validation">Validation</span>`}
      ${rolling.length > 0 && html`<span class="rolling">Training, mean of the last ${whole(rollingMean.window)} first tries</span>`}
    </p>
    <div class="plot"><svg role="img" aria-label="Score against training examples seen">
      ${[0, 25, 50, 75, 100].map((level) => html`<line class="grid" x1="0" x2="100%" y1="${100 - level}%" y2="${100 - level}%"/><text x="-10" y="${100 - level}%" dy="4" text-anchor="end">${level}%</text>`)}
      ${ticks.map((tick) => html`<text x="${at(tick / end)}" y="100%" dy="20" text-anchor="middle">${whole(tick)}</text>`)}
      <text x="50%" y="100%" dy="40" text-anchor="middle">Training examples seen</text>
      <svg viewBox="0 0 1 1" preserveAspectRatio="none">${line('rolling', rolling)}${line('validation', checks)}</svg>
      ${checks.map(dot)}
    </svg></div>
    ${validation && winner && html`<figcaption class="muted">Validation began at ${percent(validation.before)}. The ring marks the winner: ${percent(winner.score)} after ${counted(winner.examplesSeen, 'example')}. It was chosen on these rows, so they overstate any gain.</figcaption>`}
  </figure>`;
}
