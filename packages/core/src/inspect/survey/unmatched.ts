import { isWithin } from '../../playbook/scope.ts';
import type { Scope } from '../../playbook/types.ts';
import type { Documents } from '../../store/documents.ts';
import type { Today } from './types.ts';

const maxCounted = 100;
const maxExamples = 5;
/** Feedback often comes a moment before its run is stored. */
const graceMs = 60_000;

export async function unmatchedIn(
  documents: Documents,
  upper: Scope,
  scopesWithin: () => Promise<Scope[]>,
): Promise<Today['unmatched']> {
  const limit = 2 * maxCounted;
  let early = await documents.list('early-feedback', { limit });
  // Other tenants' feedback may have filled the page.
  if (early.length === limit && upper.length > 0) {
    early = [];
    for (const scope of await scopesWithin()) {
      if (early.length < limit) early.push(...(await documents.list('early-feedback', { scope, limit })));
    }
  }
  const found = early
    .flatMap(({ scope, value: { runId, feedback } }) =>
      feedback.slice(0, 1).map(({ createdAt }) => ({ scope, runId, createdAt })),
    )
    .filter(({ scope, createdAt }) => isWithin(scope, upper) && Date.parse(createdAt) <= Date.now() - graceMs)
    .sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  return { count: Math.min(found.length, maxCounted), examples: found.slice(0, maxExamples) };
}
