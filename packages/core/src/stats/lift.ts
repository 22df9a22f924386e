import type { Tally } from '../store/kinds.ts';
import { meanOf, varianceOfDifference } from './tally.ts';

export interface Lift {
  /** The mean score with the playbook less the mean of those held out. Undefined until both have a score. */
  lift: number | undefined;
  /** Holds the true lift at every look at once, 95% of the time. */
  interval: [low: number, high: number];
  verdict: 'better' | 'worse' | 'cannot tell';
}

const errorRate = 0.05;
/** The interval is tightest about when a lift of this size first shows. Any fixed value is valid. */
const typicalLift = 0.1;

/**
 * Robbins's normal-mixture confidence sequence with an estimated variance, which makes it an asymptotic confidence
 * sequence (Waudby-Smith et al.). The share that is held out must be the same for all the scores in the tallies.
 */
export function liftOf(playbook: Tally, holdout: Tally): Lift {
  if (playbook.count < 1 || holdout.count < 1) return { lift: undefined, interval: [-1, 1], verdict: 'cannot tell' };
  const lift = meanOf(playbook) - meanOf(holdout);
  const variance = varianceOfDifference(playbook, holdout);
  const information = typicalLift ** 2 / variance;
  // Yates's correction covers the early days, when a small holdout is far from normal.
  const correction = (1 / playbook.count + 1 / holdout.count) / 2;
  const radius =
    Math.sqrt(variance * (1 + 1 / information) * Math.log((1 + information) / errorRate ** 2)) + correction;
  const [low, high] = [Math.max(-1, lift - radius), Math.min(1, lift + radius)];
  return { lift, interval: [low, high], verdict: low > 0 ? 'better' : high < 0 ? 'worse' : 'cannot tell' };
}
