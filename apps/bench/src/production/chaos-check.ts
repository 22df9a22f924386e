import type { Ace, Bullet, Revision, Scope, Vote } from '@ace/core';
import { greeting } from './chaos-model.ts';

/** What one scope holds at the end. */
export interface Evidence {
  bullets: Bullet[];
  history: Revision[];
  /** On the greeting. */
  votes: Vote[];
  failedIds: string[];
}

export async function gatherEvidence(ace: Ace, scope: Scope): Promise<Evidence> {
  const playbook = ace.playbook(scope);
  const { bullets } = await playbook.get({ includeRetired: true });
  const failed = await ace.runs.list({ scope, status: 'failed', limit: Number.MAX_SAFE_INTEGER });
  return {
    bullets,
    history: await playbook.history(),
    votes: await playbook.votes(bullets.find(({ content }) => content === greeting)?.id ?? ''),
    failedIds: failed.map(({ id }) => id),
  };
}

const textOf = (bullet: Pick<Bullet, 'id' | 'section' | 'content' | 'status'> | undefined): string =>
  JSON.stringify([bullet?.id, bullet?.section, bullet?.content, bullet?.status]);

function checkReplay({ bullets, history }: Evidence): string[] {
  const misses: string[] = [];
  const replayed = new Map<string, Revision['changes'][number]['after']>();
  for (const [index, { revision, changes }] of history.entries()) {
    if (revision !== index + 1) misses.push(`Revision ${revision} stands at place ${index + 1} of the history.`);
    for (const { before, after } of changes) {
      if (textOf(before) !== textOf(replayed.get(after.id))) {
        misses.push(`Revision ${revision} does not start from ${after.id} as it was.`);
      }
      replayed.set(after.id, after);
    }
  }
  const [ours, theirs] = [[...replayed.values()], bullets].map((list) => list.map(textOf).sort().join());
  return ours === theirs ? misses : [...misses, 'The history replays to another playbook.'];
}

/** Judges a learned run by what it left in the playbook, never by its own `learning.status`. */
export function checkScope(acknowledgedIds: string[], evidence: Evidence): string[] {
  const { bullets, history, votes, failedIds } = evidence;
  const lessons = bullets.filter(({ content }) => content !== greeting);
  const traces = Object.entries({
    revisions: history.flatMap(({ runIds }) => runIds),
    bullets: lessons.map(({ content }) => content.split(' ')[0]),
    votes: votes.map(({ runId }) => runId),
  }).map(([kind, ids]) => ({ kind, byRun: Map.groupBy(ids, (id) => id) }));

  const misses = acknowledgedIds.flatMap((id) => {
    const isFailed = failedIds.includes(id);
    const counts = traces.map(({ byRun }) => byRun.get(id)?.length ?? 0);
    if (counts.every((count) => count === (isFailed ? 0 : 1))) return [];
    const fault = counts.some((count) => count > 1) ? 'doubled' : isFailed ? 'both failed and learned' : 'lost';
    return `${id} is ${fault} (${traces.map(({ kind }, index) => `${kind}: ${counts[index]}`).join(', ')}).`;
  });

  const learned = acknowledgedIds.filter((id) => !failedIds.includes(id)).length;
  const counted = bullets.find(({ content }) => content === greeting)?.helpful;
  if (counted !== learned) misses.push(`The greeting counts ${counted} votes for ${learned} learned runs.`);
  if (lessons.length !== learned) misses.push(`There are ${lessons.length} lessons for ${learned} learned runs.`);
  return [...misses, ...checkReplay(evidence)];
}
