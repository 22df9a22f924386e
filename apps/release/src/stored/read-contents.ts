import type { Ace, Scope, Store } from '@ace/core';
import { policyOf } from '@ace/core/inspect';
import { embedder, openProgress, openShop, team, tenant } from './shop.ts';

/** Without token estimates and intervals: they are computed, not stored, and may get better. */
async function readStats(ace: Ace, scope: Scope): Promise<object> {
  const { days, holdout, runs, budget } = await ace.stats({ scope, days: 2 });
  return {
    days: days.map(({ playbook, ...day }) => ({ ...day, bullets: playbook.bullets })),
    holdout: { withPlaybook: holdout?.withPlaybook, heldOut: holdout?.heldOut },
    runs,
    budget,
  };
}

async function readScope(store: Store, ace: Ace, scope: Scope): Promise<object> {
  const playbook = ace.playbook(scope);
  const { revision, bullets } = await playbook.get({ includeRetired: true });
  const inherited = scope.length > 0 ? (await ace.playbook().get()).bullets : [];
  const ids = bullets.map(({ id }) => id);
  const vectors = await store.readVectors({ name: ace.name, scope }, embedder.id, ids);
  return {
    scope,
    revision,
    bullets,
    votes: (await Promise.all([...inherited, ...bullets].map(({ id }) => playbook.votes(id)))).flat(),
    history: await playbook.history(),
    conflicts: await playbook.conflicts(),
    proposals: await playbook.proposals({ includeRejected: true }),
    vectors: Object.fromEntries(vectors.map(({ bulletId, content, vector }) => [bulletId, [content, vector.join()]])),
    // A run's `result` is worked out as it is read, and its wording may change.
    runs: (await ace.runs.list({ scope })).map(({ result, ...run }) => run),
    failures: await ace.runs.failures({ scope }),
    stats: await readStats(ace, scope),
  };
}

/** All that the public API shows of the shop's store. The clock must stand at `readAt`. It stores a `holdout`. */
export async function readContents(store: Store): Promise<object> {
  const policy = await policyOf(openShop(store));
  const ace = openShop(store, { holdout: 0.5 });
  const { get, features } = openProgress(store);
  return {
    policy,
    scopes: await Promise.all([[], tenant, team].map((scope) => readScope(store, ace, scope))),
    progress: { record: await get(), features: await features.list(), verdicts: await features.history('checkout') },
  };
}
