import { type ReactNode, useEffect, useRef } from 'react';
import uPlot from 'uplot';
import { ChartTable } from '../parts/chart-table.tsx';

export interface Series {
  title: string;
  /** One for each UTC day, oldest first. */
  points: { date: string; value: number | undefined }[];
  format(value: number): string;
  max?: number;
  bars?: boolean;
}

const dayFormat = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });
const dayMs = 86_400_000;
const height = 170;

function draw(target: HTMLElement, { title, points, format, max, bars }: Series): uPlot {
  // A canvas cannot read the page's colours by itself.
  const colour = (name: string) => (): string => getComputedStyle(target).getPropertyValue(name);
  const axis = { stroke: colour('--muted'), font: '12px Inter, sans-serif', ticks: { show: false } };
  const dayOf = (day: number): string => dayFormat.format(day * dayMs);
  const options: uPlot.Options = {
    width: target.clientWidth,
    height,
    cursor: { y: false, drag: { x: false } },
    scales: {
      x: { time: false, range: (_, first, last) => [first - 0.5, last + 0.5] },
      y: { range: (_, __, highest) => [0, max ?? Math.max(4, highest * 1.1)] },
    },
    axes: [
      {
        ...axis,
        size: 28,
        space: 70,
        grid: { show: false },
        incrs: [1, 2, 7, 14, 28, 56, 112],
        values: (_, days) => days.map(dayOf),
      },
      { ...axis, size: 60, grid: { stroke: colour('--line'), width: 1 }, values: (_, ticks) => ticks.map(format) },
    ],
    series: [
      { label: 'Day', value: (_, day) => (day === null ? '–' : dayOf(day)) },
      {
        label: title,
        stroke: colour('--blue'),
        width: 2,
        spanGaps: true,
        value: (_, value) => (value === null ? '–' : format(value)),
        points: { show: max !== undefined, fill: colour('--blue') },
        ...(bars && {
          paths: uPlot.paths.bars?.({ size: [0.7, 24] }) as uPlot.Series.PathBuilder,
          fill: colour('--blue'),
          width: 0,
        }),
      },
    ],
  };
  return new uPlot(
    options,
    [points.map(({ date }) => Date.parse(date) / dayMs), points.map(({ value }) => value ?? null)],
    target,
  );
}

export function Chart({ series }: { series: Series }): ReactNode {
  const target = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = target.current as HTMLElement;
    const plot = draw(element, series);
    const resizes = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height }));
    resizes.observe(element);
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    scheme.onchange = () => plot.redraw();
    return () => {
      scheme.onchange = null;
      resizes.disconnect();
      plot.destroy();
    };
  }, [series]);
  return (
    <>
      <div ref={target} className="chart" aria-hidden />
      <ChartTable
        headings={['Day (UTC)', series.title]}
        rows={series.points.flatMap(({ date, value }) => (value === undefined ? [] : [[date, series.format(value)]]))}
      />
    </>
  );
}
