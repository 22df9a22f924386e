const z = 1.96;

export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** Wilson's interval. It is exact enough for right-or-wrong scores, and errs wide for scores in between. */
export function scoreInterval(scores: readonly number[]): [number, number] {
  const [count, share] = [scores.length, mean(scores)];
  const centre = share + z ** 2 / (2 * count);
  const spread = z * Math.sqrt((share * (1 - share)) / count + z ** 2 / (4 * count ** 2));
  const scale = 1 + z ** 2 / count;
  return [Math.max(0, (centre - spread) / scale), Math.min(1, (centre + spread) / scale)];
}

/**
 * For the mean of paired differences. One made-up row that was fixed and one that broke are counted in, or else a
 * handful of rows that all agree would give an interval of no width.
 */
export function gainInterval(differences: readonly number[]): [number, number] {
  const padded = [...differences, 1, -1];
  const centre = mean(padded);
  const spread = z * Math.sqrt(mean(padded.map((value) => (value - centre) ** 2)) / padded.length);
  return [Math.max(-1, centre - spread), Math.min(1, centre + spread)];
}
