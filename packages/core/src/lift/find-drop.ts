import type { RevisionTally } from './revision-tallies.ts';
import { addTallies, emptyTally, meanOf, subtractTallies, type Tally, varianceOfDifference } from './tally.ts';

export interface Drop {
  /** The last good revision. */
  revision: number;
  /** The scores that were compared: up to that revision, and since. */
  before: Tally;
  after: Tally;
}

const errorRate = 0.05;
const typicalDrop = 0.15;
/** How many scores before a point it is compared with. A long past would hide a drop from a level reached lately. */
const lookbacks = [300, 1000, Number.POSITIVE_INFINITY];

/** The share of the error rate that is spent on the first `count` scores. It never reaches 1. */
const spentBy = (count: number): number => count / (count + 2000);

/** The log of a lower bound on the likelihood ratio, mixed over half-normal drops. */
function logEvidenceOfDrop(before: Tally, after: Tally): number {
  const drop = meanOf(before) - meanOf(after);
  if (!(drop > 0)) return Number.NEGATIVE_INFINITY;
  const variance = varianceOfDifference(before, after);
  const noise = variance / (variance + typicalDrop ** 2);
  const exponent = ((1 - noise) * drop ** 2) / (2 * variance);
  return exponent + Math.log(Math.sqrt(noise) * (2 - Math.exp(-exponent)));
}

/**
 * Whether scores have fallen since some revision. It may be asked after every score: this is Shiryaev's mixture over
 * change points, of one-sided mixture sequential probability ratio tests, with the threshold of Ville's inequality.
 * Estimated variances and joined tallies make that bound approximate; the rollback simulation measures it.
 *
 * It cannot tell why they fell. Start the tallies afresh after a rollback, or a fall with another cause, such as
 * harder questions, would undo every later revision too.
 */
export function findDrop(tallies: readonly RevisionTally[]): Drop | undefined {
  const totals = [emptyTally];
  for (const tally of tallies) totals.push(addTallies(totals.at(-1) ?? emptyTally, tally));
  const totalOfFirst = (length: number): Tally => totals[length] ?? emptyTally;

  let [evidence, strongest] = [0, Number.NEGATIVE_INFINITY];
  let likeliest: Drop | undefined;
  for (const lookback of lookbacks) {
    let start = 0;
    for (let index = 0; index < tallies.length - 1; index += 1) {
      const upToHere = totalOfFirst(index + 1);
      while (upToHere.count - totalOfFirst(start + 1).count >= lookback) start += 1;
      const before = subtractTallies(upToHere, totalOfFirst(start));
      const after = subtractTallies(totalOfFirst(tallies.length), upToHere);
      if (before.count < 1 || after.count < 1) continue;

      const logEvidence = logEvidenceOfDrop(before, after);
      const weight = (spentBy(upToHere.count) - spentBy(totalOfFirst(index).count)) / lookbacks.length;
      if (weight <= 0) continue;
      evidence += weight * Math.exp(logEvidence);
      if (logEvidence > strongest) {
        strongest = logEvidence;
        likeliest = { revision: tallies[index]?.revision ?? 0, before, after };
      }
    }
  }
  return evidence >= 1 / errorRate ? likeliest : undefined;
}
