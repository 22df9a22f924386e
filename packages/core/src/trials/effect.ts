import type { Chain } from '../playbook/chain.ts';
import type { Entry, Measure, Scope } from '../playbook/types.ts';

/** What a lesson was measured to do. It holds counts alone, so any reader of the lesson may have it. */
export interface Effect {
  /** Its own trial, or the latest try of its removal. */
  from: 'trial' | 'removal';
  /** How many runs were answered and scored. */
  runs: number;
  /** Of those, how many are right only with the lesson, and how many only without it. */
  fixed: number;
  broken: number;
}

/** Of its present text, in the nearest scope that has tried its removal. */
export function measureOf(chain: Chain, entry: Entry): { scope: Scope; measure: Measure } | undefined {
  for (const { scope, entries } of chain.states.toReversed()) {
    const measure = entries.get(entry.id)?.measure;
    if (measure?.rewrittenIn === (entry.rewrittenIn ?? 0)) return { scope, measure };
  }
  return undefined;
}

/** Absent for a lesson that is untried. */
export function effectOf(chain: Chain, entry: Entry): Effect | undefined {
  const { measure } = measureOf(chain, entry) ?? {};
  if (measure) return { from: 'removal', runs: measure.runs, fixed: measure.fixed, broken: measure.broken };
  if (!entry.trial || entry.trial.verdict === 'untried') return undefined;
  const { trial } = entry;
  const count = (kind: 'fixed' | 'kept' | 'broken'): number => trial[kind].length + (trial.unnamed?.[kind] ?? 0);
  // Its own run was answered, whether or not it was fixed.
  const runs = Math.max(1, count('fixed')) + count('kept') + count('broken');
  return { from: 'trial', runs, fixed: count('fixed'), broken: count('broken') };
}
