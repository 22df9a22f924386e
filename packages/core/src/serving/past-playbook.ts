import { pacer } from '../pacer.ts';
import { Chain } from '../playbook/chain.ts';
import { PlaybookState } from '../playbook/state.ts';
import type { Change, Revision } from '../playbook/types.ts';
import type { Playbooks } from '../store/playbooks.ts';

/** A change that was made after the revision that a run was served from. */
export interface LaterChange extends Change {
  at: number;
}

export interface PastPlaybook {
  chain: Chain;
  /** By lesson id, oldest first within each scope. */
  later: ReadonlyMap<string, LaterChange[]>;
}

const pageSize = 200;

async function stateAt(
  playbooks: Playbooks,
  now: PlaybookState,
  revision: number,
): Promise<{ state: PlaybookState; changes: LaterChange[] }> {
  // The state may move on while the history is read.
  const [entries, latest, pause] = [[...now.entries.values()], now.revision, pacer()];
  const pages: Revision[][] = [];
  for (let after = revision; after < latest; after += pageSize) {
    pages.push(await playbooks.history(now.scope, { after, limit: pageSize }));
    await pause();
  }
  const changes = pages
    .flat()
    .flatMap(({ changes, createdAt }) => changes.map((change) => ({ ...change, at: Date.parse(createdAt) })));
  const earliest = new Map(changes.toReversed().map((change) => [change.after.id, change]));
  const state = new PlaybookState(now.scope);
  for (const entry of entries) {
    const change = earliest.get(entry.id);
    if (!change) state.put(entry);
    else if (change.before) state.put({ ...entry, supersededBy: undefined, ...change.before });
  }
  return { state, changes };
}

/** The playbook as it was at these revisions, from the root down. Only the history since then is read. */
export async function playbookAt(playbooks: Playbooks, now: Chain, revisions: number[]): Promise<PastPlaybook> {
  const levels = await Promise.all(now.states.map((state, depth) => stateAt(playbooks, state, revisions[depth] ?? 0)));
  const states = levels.map(({ state }) => state);
  return {
    chain: new Chain(states.slice(0, -1), states.at(-1) as PlaybookState),
    later: Map.groupBy(
      levels.flatMap(({ changes }) => changes),
      ({ after }) => after.id,
    ),
  };
}
