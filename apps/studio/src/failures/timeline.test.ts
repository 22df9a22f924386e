import { expect, it } from 'vitest';
import { dayMs, timelineOf } from './timeline.ts';

const days = [
  { date: '2026-03-01', count: 3 },
  { date: '2026-03-04', count: 2 },
];

it('shows two weeks up to the last failure, with the quiet days', () => {
  const { bars, liveShare } = timelineOf(days, undefined, Date.parse('2026-09-01'));
  expect(bars.map(({ count }) => count)).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 2]);
  expect(liveShare).toBeUndefined();
});

it('goes on to today once a lesson is live, in wider bars that lose no run', () => {
  const [liveAt, now] = [Date.parse('2026-06-01T12:00Z'), Date.parse('2026-09-01T08:00Z')];
  const { bars, liveShare = 0 } = timelineOf(days, liveAt, now);
  expect(bars.length).toBeLessThanOrEqual(45);
  expect(bars.reduce((sum, { count }) => sum + count, 0)).toBe(5);
  expect(bars.at(-1)?.last).toBe(Math.floor(now / dayMs));
  const marked = bars[Math.floor(liveShare * bars.length)];
  expect(marked && marked.first <= liveAt / dayMs && liveAt / dayMs < marked.last + 1).toBe(true);
});
