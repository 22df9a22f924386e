import { hash } from 'node:crypto';
import type { Example } from '@ace/core';
import { usageError } from '../shared/errors.ts';
import { counted } from '../shared/figures.ts';

/** Percentages for training, validation and test. */
export type Shares = readonly [number, number, number];

/** Rows with the same input, but for case and spacing, stay in one part. The order of the file plays no role. */
export function splitRows<Row extends Example>(
  rows: readonly Row[],
  shares: Shares,
  seed: number,
): [training: Row[], validation: Row[], test: Row[]] {
  const groups = Map.groupBy(rows, ({ input }) =>
    hash('sha256', `${seed}:${input.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim()}`),
  );
  const parts: [Row[], Row[], Row[]] = [[], [], []];
  const wants = (index: 1 | 2): boolean => parts[index].length < Math.round((rows.length * shares[index]) / 100);
  for (const key of [...groups.keys()].sort()) {
    const part = parts[wants(2) ? 2 : wants(1) ? 1 : 0];
    for (const row of groups.get(key) ?? []) part.push(row);
  }
  if (parts.some((part, index) => part.length === 0 && shares[index] !== 0)) {
    const remedy = 'Add rows, or pass --split 100/0/0 to train on all of them.';
    throw usageError(
      `A split of ${shares.join('/')} needs more than ${counted(groups.size, 'distinct input')}. ${remedy}`,
    );
  }
  return parts;
}
