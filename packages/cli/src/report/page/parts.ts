import { html } from 'hono/html';
import { counted, whole } from '../../shared/figures.ts';

export type Markup = ReturnType<typeof html>;

const unfolded = 5;
const maxCharacters = 600;

/** Keeps both ends, since a long input often ends with its question and a long answer with its result. */
export function clipped(text: string, limit = maxCharacters): Markup {
  if (text.length <= limit + 50) return html`${text}`;
  const [head, tail] = [text.slice(0, limit / 2), text.slice(-limit / 2)].map((part) => part.toWellFormed());
  return html`${head} <i class="muted">[${counted(text.length - limit, 'character')} left out]</i> ${tail}`;
}

/** Shows the first few items, folds the rest up to `limit`, and says how many are left out. */
export function folded<Item>(items: Item[], limit: number, noun: string, render: (items: Item[]) => Markup): Markup {
  const rest = items.slice(unfolded, limit);
  return html`${render(items.slice(0, unfolded))}
    ${rest.length > 0 && html`<details class="more"><summary>${counted(rest.length, `more ${noun}`)}</summary>${render(rest)}</details>`}
    ${items.length > limit && html`<p class="muted">This page leaves out ${whole(items.length - limit)} of ${counted(items.length, noun)}. The JSON report has them all.</p>`}`;
}

/** On a phone a `stacked` table shows each row as a card, and takes its labels from `data-label`. */
export function table(kind: 'stacked' | 'numbers' | 'tally', headings: string[], rows: (Markup | string)[][]): Markup {
  return html`<table class="${kind}">
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows.map((cells) => html`<tr>${cells.map((cell, index) => html`<td data-label="${headings[index]}"><div>${cell}</div></td>`)}</tr>`)}</tbody>
  </table>`;
}

export function section(title: string, count: number | undefined, body: Markup): Markup {
  return html`<section><h2>${title}${count !== undefined && html` <span class="count">${whole(count)}</span>`}</h2>${body}</section>`;
}
