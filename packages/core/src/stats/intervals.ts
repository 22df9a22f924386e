const z = 1.96;

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: readonly number[]): number => sum(values) / values.length;

/** Copies of a row are right or wrong together, so each list of them counts as one piece of evidence. */
type Values = readonly (number | readonly number[])[];

const groupsOf = (values: Values): { total: number; size: number }[] =>
  values.map((value) => [value].flat()).map((group) => ({ total: sum(group), size: group.length }));

/** The size of the group that the average row is in. */
const typicalSize = (groups: { size: number }[]): number =>
  sum(groups.map(({ size }) => size ** 2)) / sum(groups.map(({ size }) => size));

/** Wilson's interval. It is exact enough for right-or-wrong scores, and errs wide for scores in between. */
export function wilsonInterval(share: number, count: number): [number, number] {
  const centre = share + z ** 2 / (2 * count);
  const spread = z * Math.sqrt((share * (1 - share)) / count + z ** 2 / (4 * count ** 2));
  const scale = 1 + z ** 2 / count;
  return [Math.max(0, (centre - spread) / scale), Math.min(1, (centre + spread) / scale)];
}

export function scoreInterval(values: Values): [number, number] {
  const scores = values.flat();
  return wilsonInterval(mean(scores), scores.length / typicalSize(groupsOf(values)));
}

/**
 * For the mean of paired differences. One made-up row that was fixed and one that broke are counted in, or else a
 * handful of rows that all agree would give an interval of no width.
 */
export function gainInterval(differences: Values): [number, number] {
  const groups = groupsOf(differences);
  const typical = typicalSize(groups);
  const padded = [...groups, { total: typical, size: typical }, { total: -typical, size: typical }];
  const rows = sum(padded.map(({ size }) => size));
  const centre = sum(padded.map(({ total }) => total)) / rows;
  const spread = (z * Math.sqrt(sum(padded.map(({ total, size }) => (total - centre * size) ** 2)))) / rows;
  return [Math.max(-1, centre - spread), Math.min(1, centre + spread)];
}

export function verdictOf([low, high]: [number, number]): 'better' | 'worse' | 'cannot tell' {
  if (low > 0) return 'better';
  return high < 0 ? 'worse' : 'cannot tell';
}
