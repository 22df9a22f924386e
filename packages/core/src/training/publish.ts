import { reserveIds } from '../editing/import-playbook.ts';
import { adopt, type Incoming } from '../playbook/adopt.ts';
import { byPosition, type Chain } from '../playbook/chain.ts';
import type { Draft } from '../playbook/draft.ts';
import type { Entry, Operation } from '../playbook/types.ts';
import { contentOf } from '../review/proposal-record.ts';
import type { Review } from '../review/review.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Copy, Original } from './copy.ts';
import { lentInputs } from './reach/contexts.ts';
import type { Published } from './types.ts';

function differences(start: Chain, winner: Chain): Incoming[] {
  const readRevision = start.state.revision;
  return [...winner.state.entries.values()].sort(byPosition).flatMap((entry: Entry) => {
    const before = start.local(entry.id);
    if (before === entry) return [];
    const { scope, position, changedIn, rewrittenIn, editedIn, ...fields } = entry;
    const replaces = start.find(entry.id) && {
      id: entry.id,
      unlessChangedAfter: readRevision,
      votesOnly: changedIn <= readRevision,
      arrivesAgain: before !== undefined && position !== before.position,
    };
    const [helpful, harmful] = [entry.helpful - (before?.helpful ?? 0), entry.harmful - (before?.harmful ?? 0)];
    return { ...fields, helpful, harmful, replaces };
  });
}

/** Writes what training changed as one revision, on top of whatever was learned or edited meanwhile. */
export async function publish(original: Original, copy: Copy, start: Chain, winner: Chain): Promise<Published> {
  const lent = await lentInputs(copy, start, winner);
  const incoming = differences(start, winner).map((bullet) => ({ ...bullet, ...lent(bullet) }));
  const { keepIds, firstNumber } = await reserveIds(
    original.writer,
    incoming.filter(({ replaces }) => !replaces),
  );
  // In the copy too, a change to a person's work could only be proposed. What a trial left in doubt stays behind.
  const doubted = (await copy.proposals.queued(start.scope)).flatMap(({ record }) => (record.doubt ? record.id : []));
  const waiting = (await copy.ace.playbook(start.scope).proposals()).filter(
    ({ id, status }) => status === 'waiting' && !doubted.includes(id),
  );
  // The runs behind the lessons come along, so that each bullet can be traced like any other.
  const runs: RunRecord[] = [];
  for (const id of new Set([
    ...incoming.flatMap(({ sources }) => sources),
    ...incoming.flatMap(({ inputs = [] }) => inputs.map(({ runId }) => runId)),
    ...waiting.flatMap(({ runIds }) => runIds),
  ])) {
    const run = await copy.runs.read(start.scope, id);
    if (run) runs.push({ ...run, version: 1 });
  }

  const { revision, applied, rejected, proposed } = await original.writer.write(start.scope, {
    source: 'trained',
    runIds: runs.map(({ id }) => id),
    firstNumber,
    // What is published must be what was validated.
    refine: 'none',
    runs: async () => runs,
    async edit(draft, review) {
      // Training never compared its bullets with those that arrived meanwhile. The next refinement will.
      const hasMoved = draft.baseRevision > start.state.revision;
      const bullets = hasMoved ? incoming.map((bullet) => ({ ...bullet, comparedBy: undefined })) : incoming;
      const gate = await review.gate(waiting.flatMap(({ operation }) => contentOf(operation) ?? []));
      for (const { operation, runIds } of waiting) review.passes(operation, () => gate(operation, { runIds }));
      return adopt(draft, await holdTrained(draft, review, bullets), keepIds);
    },
  });
  return { revision, applied, rejected, proposed };
}

/**
 * For publishing a training run: turns what must wait into proposals, and gives the rest. `minSupport` does not
 * apply, as examples are the app's own.
 */
export async function holdTrained(draft: Draft, review: Review, incoming: Incoming[]): Promise<Incoming[]> {
  const gate = await review.gate(incoming.map(({ content }) => content));
  // A bullet that was forgotten during training must not arrive as a new one.
  const known = incoming.filter(({ replaces }) => !replaces || draft.find(replaces.id));
  const held = new Set<string | undefined>();
  const hold = (bullet: Incoming): void => {
    const operation = trainedOperation(draft, bullet);
    const provenance = { runIds: bullet.sources, readRevision: bullet.replaces?.unlessChangedAfter };
    if (operation && !review.passes(operation, () => gate(operation, provenance))) held.add(bullet.id);
  };
  for (const bullet of known.filter(({ status }) => status === 'active')) hold(bullet);
  for (const bullet of known.filter(({ status }) => status === 'retired')) {
    // The old text stays live for as long as what replaces it waits.
    if (bullet.supersededBy && held.has(bullet.supersededBy)) held.add(bullet.id);
    else hold(bullet);
  }
  return known.flatMap((bullet) => {
    if (!held.has(bullet.id)) return bullet;
    return bullet.replaces ? { ...bullet, replaces: { ...bullet.replaces, votesOnly: true } } : [];
  });
}

function trainedOperation(draft: Draft, { replaces, status, section, content }: Incoming): Operation | undefined {
  const current = replaces && draft.find(replaces.id);
  if (!current) return status === 'active' ? { type: 'add', section, content } : undefined;
  const { id } = current;
  if (replaces?.votesOnly) return undefined;
  if (status === 'retired') return draft.isActive(id) ? { type: 'retire', id } : undefined;
  if (!draft.isActive(id))
    return draft.state.owns(current) ? { type: 'add', section, content } : { type: 'restore', id };
  const isRewritten = draft.state.owns(current) && (content !== current.content || section !== current.section);
  return isRewritten ? { type: 'update', id, content, ...(section && { section }) } : undefined;
}
