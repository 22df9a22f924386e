import { html } from 'hono/html';
import { counted, percent, whole } from '../../shared/figures.ts';
import { doubtfulFirst } from '../summary.ts';
import type { Answer, ChangedRow, ReportBullet, Row } from '../types.ts';
import { clipped, folded, type Markup, section, table } from './parts.ts';

export const maxRows = 100;
const maxBullets = 200;

function answerCell({ score, output, comment, error }: Answer, limit?: number): Markup {
  const mark =
    score === 1
      ? html`<b class="good" role="img" aria-label="right">✓</b>`
      : score === 0
        ? html`<b class="bad" role="img" aria-label="wrong">✗</b>`
        : html`<b>${percent(score)}</b>`;
  const text = output ? clipped(output, limit) : html`<i class="muted">${error === undefined ? 'empty' : 'error'}</i>`;
  const note = error ?? comment;
  return html`${mark} ${text}${note && html`<small>${clipped(note, 200)}</small>`}`;
}

function rowTable<Item extends Partial<Row> & { input: string }>(
  rows: Item[],
  answers: Record<string, (row: Item) => Answer>,
  limit?: number,
): Markup {
  const hasExpected = rows.some(({ expected }) => expected !== undefined);
  return table(
    'stacked',
    ['Input', ...(hasExpected ? ['Expected'] : []), ...Object.keys(answers)],
    rows.map((row) => [
      html`${clipped(row.input, limit)}${row.row && html`<small>Row ${whole(row.row)}</small>`}`,
      ...(hasExpected ? [clipped(row.expected ?? '', limit)] : []),
      ...Object.values(answers).map((pick) => answerCell(pick(row), limit)),
    ]),
  );
}

export function changedRows(title: string, rows: ChangedRow[]): Markup {
  const render = (some: ChangedRow[]): Markup =>
    rowTable(some, { Before: (row) => row.before, After: (row) => row.after });
  return section(
    title,
    rows.length,
    rows.length > 0 ? folded(rows, maxRows, 'row', render) : html`<p class="muted">None.</p>`,
  );
}

export function missedRows(rows: (Row & Answer)[]): Markup {
  const render = (some: (Row & Answer)[]): Markup => rowTable(some, { Answer: (row) => row });
  return section(
    'Rows missed',
    rows.length,
    rows.length > 0 ? folded(rows, maxRows, 'row', render) : html`<p class="muted">None.</p>`,
  );
}

function bulletItem({ id, section, content, helpful, harmful, test, evidenceAgainst, taughtBy }: ReportBullet): Markup {
  return html`<li class="${evidenceAgainst ? 'against' : ''}">
    ${evidenceAgainst && html`<strong class="flag">The evidence is against it</strong>`}
    <p class="content">${clipped(content, 2000)}</p>
    <p class="facts">
      <span>Votes: ${whole(helpful)} helpful, ${whole(harmful)} harmful</span>
      ${test && html`<span>Sent with ${counted(test.sent, 'test row')}: ${whole(test.fixed)} fixed, ${whole(test.broken)} broken</span>`}
      <span><bdi>${clipped(section, 100)}</bdi> · <bdi>${clipped(id, 100)}</bdi></span>
    </p>
    ${taughtBy.length > 0 && html`<details><summary>${counted(taughtBy.length, 'run')} that taught it</summary>${rowTable(taughtBy, { Answer: (run) => run }, 300)}</details>`}
  </li>`;
}

export function bulletList(bullets: ReportBullet[]): Markup {
  const render = (some: ReportBullet[]): Markup => html`<ul class="bullets">${some.map(bulletItem)}</ul>`;
  return section(
    'Lessons learned',
    bullets.length,
    html`<p class="muted">A lesson is one entry of the playbook that the model reads. Votes are from training. A row counts for every lesson sent with it, so these figures are a hint and not proof.</p>
    ${folded(doubtfulFirst(bullets), maxBullets, 'lesson', render)}`,
  );
}
