import { effectiveness } from './chain.ts';
import type { Draft } from './draft.ts';
import { isPersons } from './state.ts';

/** Pruning rewrites the block and so empties prompt caches. Freeing this much more makes it rare. */
const headroom = 0.1;
/** The newest bullets have had no time to earn votes, so they are pruned last. */
const graceShare = 0.2;

export const prunedReason = 'pruned to fit the limits';

export function prune(draft: Draft): void {
  if (draft.fits(draft.size())) return;
  const { maxBullets, maxPlaybookTokens } = draft.context.rules;
  const hasHeadroom = (): boolean => {
    const { bullets, tokens } = draft.size();
    return draft.fits({
      bullets: bullets + Math.floor(maxBullets * headroom),
      tokens: tokens + Math.floor(maxPlaybookTokens * headroom),
    });
  };

  const arrivedNow = new Set(
    draft.changes.filter(({ type }) => type === 'add' || type === 'restore').map(({ after }) => after.id),
  );
  const prunable = draft.ownActive().filter((entry) => !isPersons(entry));
  const graceFrom = Math.floor(prunable.length * (1 - graceShare));
  const ranked = prunable
    .map((entry, index) => {
      const value = effectiveness(draft.standing(entry));
      const inGrace = index >= graceFrom && value >= 0;
      return {
        entry,
        value,
        isProven: entry.trial?.verdict === 'passed',
        tier: arrivedNow.has(entry.id) ? 2 : Number(inGrace),
      };
    })
    // Votes are opinions, and a trial is a measurement.
    .sort((a, b) => a.tier - b.tier || Number(a.isProven) - Number(b.isProven) || a.value - b.value);

  for (const { entry, tier } of ranked) {
    if (tier === 0 ? hasHeadroom() : draft.fits(draft.size())) return;
    draft.change('retire', { ...entry, status: 'retired' }, { reason: prunedReason, byCode: true });
  }
}
