import type { ReactNode } from 'react';
import { ChartTable } from '../parts/chart-table.tsx';
import { counted, number } from '../parts/words.ts';
import { type Bar, dayMs, timelineOf } from './timeline.ts';

const dayFormat = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
const dayText = (day: number): string => dayFormat.format(day * dayMs);
const rangeText = ({ first, last }: Bar): string => dayFormat.formatRange(first * dayMs, last * dayMs);

interface Props {
  days: { date: string; count: number }[];
  /** When its lesson went live, in epoch milliseconds. */
  liveAt: number | undefined;
}

export function FailureChart({ days, liveAt }: Props): ReactNode {
  const { bars, liveShare } = timelineOf(days, liveAt, Date.now());
  const [first, last] = [bars[0], bars.at(-1)];
  if (!first || !last) return null;
  const peak = bars.reduce((highest, bar) => (bar.count > highest.count ? bar : highest));
  const summary = [
    `Failed runs from ${dayText(first.first)} to ${dayText(last.last)}.`,
    `At most ${number(peak.count)}, on ${rangeText(peak)}.`,
    ...(liveAt === undefined ? [] : [`Its lesson went live on ${dayFormat.format(liveAt)}.`]),
  ];
  const liveX = liveShare === undefined ? undefined : `${liveShare * 100}%`;
  return (
    <figure className="failure-chart">
      {liveShare !== undefined && (
        <p
          className={`muted went-live ${liveShare > 0.5 ? 'late' : ''}`}
          style={liveShare > 0.5 ? { marginRight: `${100 - liveShare * 100}%` } : { marginLeft: liveX }}
          aria-hidden
        >
          Lesson went live
        </p>
      )}
      <svg role="img" aria-label={summary.join(' ')}>
        {bars.map((bar, index) => {
          const height = Math.max(4, (bar.count / peak.count) * 100);
          return (
            bar.count > 0 && (
              <rect
                key={bar.first}
                className={liveAt !== undefined && bar.first * dayMs > liveAt ? 'bad' : 'blue'}
                x={`${((index + 0.15) / bars.length) * 100}%`}
                width={`${70 / bars.length}%`}
                y={`${100 - height}%`}
                height={`${height}%`}
              >
                <title>{`${rangeText(bar)}: ${counted(bar.count, 'run')}`}</title>
              </rect>
            )
          );
        })}
        {liveX && <line x1={liveX} x2={liveX} y1="-22" y2="100%" />}
      </svg>
      <p className="facts" aria-hidden>
        <span>{dayText(first.first)}</span>
        <span>
          Up to {number(peak.count)} {first.first === first.last ? 'a day' : `in ${first.last - first.first + 1} days`}
        </span>
        <span>{dayText(last.last)}</span>
      </p>
      <ChartTable
        headings={['When (UTC)', 'Runs']}
        rows={bars.filter(({ count }) => count > 0).map((bar) => [rangeText(bar), number(bar.count)])}
      />
    </figure>
  );
}
