export interface Bar {
  /** Its first and last day, counted from 1970. */
  first: number;
  last: number;
  count: number;
}

export interface Timeline {
  bars: Bar[];
  /** How far along it the lesson went live, from 0 to 1. */
  liveShare: number | undefined;
}

export const dayMs = 86_400_000;
const [minDays, maxBars] = [14, 45];

const dayOf = (time: number): number => Math.floor(time / dayMs);

/** Bars of equal length, with the quiet days too. Once a lesson is live they go on to today, to show whether it worked. */
export function timelineOf(days: { date: string; count: number }[], liveAt: number | undefined, now: number): Timeline {
  const counted = days.map(({ date, count }) => ({ day: dayOf(Date.parse(date)), count }));
  const marks = [...counted.map(({ day }) => day), ...(liveAt === undefined ? [] : [dayOf(liveAt), dayOf(now)])];
  const end = Math.max(...marks) + 1;
  const span = Math.max(minDays, end - Math.min(...marks));
  const width = Math.ceil(span / maxBars);
  const length = Math.ceil(span / width);
  const start = end - length * width;
  const bars = Array.from({ length }, (_, index) => {
    const [first, last] = [start + index * width, start + (index + 1) * width - 1];
    const count = counted.reduce((sum, each) => sum + (each.day >= first && each.day <= last ? each.count : 0), 0);
    return { first, last, count };
  });
  return { bars, liveShare: liveAt === undefined ? undefined : (liveAt / dayMs - start) / (end - start) };
}
