import { pacer } from '../../pacer.ts';
import type { Chain } from '../../playbook/chain.ts';
import { isWithin, scopeKey } from '../../playbook/scope.ts';
import type { ProposalRecord } from '../../playbook/types.ts';
import { isOutranked } from '../../review/own-lessons.ts';
import { contentOf } from '../../review/proposal-record.ts';
import type { Filed } from '../../review/proposals.ts';
import type { OutcomeParts } from '../outcome.ts';
import type { Filter } from './filter.ts';

/** More would make a long query, and so many soon fill a page without one. */
const maxRunIds = 1000;

/**
 * The ids of all runs whose lesson may wait, or undefined if they are many. A decision does not write to its runs, so
 * the index alone would give each run that ever made a proposal.
 */
export async function waitingRunIds(
  { proposals, cache }: OutcomeParts,
  { scope, includeBelow }: Filter,
): Promise<string[] | undefined> {
  const [ids, chains, pause] = [new Set<string>(), new Map<string, Chain>(), pacer()];

  async function add({ scope, teachings }: ProposalRecord): Promise<void> {
    for (const { isServed, operation, runIds } of teachings) {
      if (isServed) {
        const chain = chains.get(scopeKey(scope)) ?? (await cache.fresh(scope));
        chains.set(scopeKey(scope), chain);
        if (!(await isOutranked(chain, contentOf(operation) ?? ''))) continue;
      }
      for (const id of runIds) ids.add(id);
    }
  }

  async function* pages(): AsyncGenerator<Filed[]> {
    const only = includeBelow ? undefined : scope;
    yield await proposals.queued(only);
    yield* proposals.served(only);
  }

  for await (const page of pages()) {
    for (const { record } of page) {
      await pause();
      if (record.status === 'waiting' && isWithin(record.scope, scope)) await add(record);
    }
    if (ids.size > maxRunIds) return undefined;
  }
  return [...ids];
}
