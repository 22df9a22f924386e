import { byPosition } from './chain.ts';
import { compare } from './compare.ts';
import type { Draft } from './draft.ts';
import { combineInto } from './edits.ts';
import { entryProfile } from './state.ts';
import type { Entry } from './types.ts';
import { dot, type Vectors } from './vectors.ts';

const maxConflictsPerBullet = 3;

/** The active bullets whose text has not been checked for duplicates, or not with this embedder. */
export function uncompared(draft: Draft, embedderId: string | undefined): Entry[] {
  const isDue = (by: string | undefined): boolean =>
    by === undefined || (embedderId !== undefined && by !== embedderId);
  const ids = [draft.state, draft.written].flatMap((state) =>
    [...state.index.idsByComparison].flatMap(([by, members]) => (isDue(by) ? [...members] : [])),
  );
  return [...new Set(ids)]
    .flatMap((id) => draft.local(id) ?? [])
    .filter((entry) => entry.status === 'active' && isDue(entry.comparedBy))
    .sort(byPosition);
}

/** Compares new text with all the rest: duplicates are combined, and possible contradictions become conflicts. */
export async function compareNewText(draft: Draft, embedding?: { id: string; vectors: Vectors }): Promise<void> {
  const fresh = uncompared(draft, embedding?.id);
  if (fresh.length === 0) return;
  const freshIds = new Set(fresh.map(({ id }) => id));
  let others = draft.visible().filter(({ id }) => !freshIds.has(id));

  for (const unchecked of fresh) {
    const entry = { ...unchecked, comparedBy: embedding?.id ?? 'text' };
    draft.put(entry);
    const vector = embedding?.vectors.get(entry.id);
    const related: { id: string; similarity: number; relation: string }[] = [];
    for (const other of others) {
      const otherVector = embedding?.vectors.get(other.id);
      const similarity = vector && otherVector && dot(vector, otherVector);
      const threshold = draft.context.rules.similarityThreshold;
      const relation = compare(entryProfile(entry), entryProfile(other), similarity, threshold);
      if (relation !== 'distinct') related.push({ id: other.id, similarity: similarity ?? 0, relation });
    }
    related.reverse().sort((a, b) => b.similarity - a.similarity);

    const duplicate = related.find(({ relation }) => relation === 'duplicate');
    const retiredId = duplicate && combineDuplicates(draft, entry, draft.find(duplicate.id) as Entry);
    if (retiredId === entry.id) continue;
    if (retiredId) others = others.filter(({ id }) => id !== retiredId);
    others.push(entry);

    const conflicting = related.filter(({ relation }) => relation === 'conflict').slice(0, maxConflictsPerBullet);
    const current = draft.local(entry.id) as Entry;
    const conflictsWith = [...new Set([...current.conflictsWith, ...conflicting.map(({ id }) => id)])];
    if (conflictsWith.length > current.conflictsWith.length) {
      draft.change('conflict', { ...current, conflictsWith }, { byCode: true });
    }
  }
}

/** Gives the id that was retired. An inherited, locked or person's wording survives; otherwise the older does. */
function combineDuplicates(draft: Draft, a: Entry, b: Entry): string | undefined {
  const rank = (entry: Entry): number =>
    (draft.state.owns(entry) ? 0 : 4) + (entry.locked ? 2 : 0) + (entry.origin === 'learned' ? 0 : 1);
  const [survivor, other] = [a, b].sort((x, y) => rank(y) - rank(x) || byPosition(x, y)) as [Entry, Entry];
  if (other.locked) return undefined;
  const details = { reason: 'duplicate', byCode: true };
  if (draft.state.owns(survivor)) combineInto(draft, survivor, [other], details);
  else draft.change('retire', { ...other, status: 'retired', supersededBy: survivor.id }, details);
  return other.id;
}
