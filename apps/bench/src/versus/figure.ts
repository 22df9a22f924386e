export interface Figure {
  what: string;
  ace: string;
  ax?: string;
  /** The ratio that is judged, and its bar. */
  result?: string;
  isMissed?: boolean;
  /** A timing is shown beside its bar, but a busy machine must not fail the run. */
  isTiming?: boolean;
}

export const number = (value: number): string => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

/** For a cost that should be `bar` times lower than Ax's. */
export function lessThanAx(what: string, unit: string, ace: number, ax: number, bar?: number): Figure {
  return {
    what,
    ace: `${number(ace)} ${unit}`,
    ax: `${number(ax)} ${unit}`,
    result: `${number(ax / ace)} times less${bar ? ` (bar ${bar})` : ''}`,
    isMissed: bar !== undefined && ax / ace < bar,
  };
}

/** For a cost that should not follow the playbook's size. */
export function flat(what: string, unit: string, small: number, large: number, bar: number): Figure {
  return {
    what,
    ace: `${number(small)}, ${number(large)} ${unit}`,
    result: `${number(large / small)} times as much (bar ${bar})`,
    isMissed: large / small >= bar,
  };
}

export async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}
