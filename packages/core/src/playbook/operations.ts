import { byPosition } from './chain.ts';
import type { Draft } from './draft.ts';
import { combineInto, findSameText, isHarmful, repeatOf, withContent } from './edits.ts';
import { maxMetadataLength } from './operation-schema.ts';
import { resolveSection } from './sections.ts';
import { isPersons } from './state.ts';
import type { Change, Doubt, Entry, Evidence, Metadata, Operation, Rejected, Vote } from './types.ts';

/** Thrown before an operation has written anything. */
export class Refusal extends Error {
  declare readonly cause: Rejected['cause'];

  of(operation: unknown): Rejected {
    return { operation, reason: this.message, ...(this.cause && { cause: this.cause }) };
  }
}

export const duplicateOf = ({ id }: Entry): Refusal =>
  new Refusal(`duplicate of ${id}`, { cause: { type: 'duplicate', id } });

export interface Provenance {
  /** The runs that taught this operation. */
  runIds: readonly string[];
  /** The revision that the Curator read. */
  readRevision?: number | undefined;
  proposalId?: string | undefined;
  /** Other runs that taught the same, and whose words it does not hold. */
  confirmedBy?: readonly string[] | undefined;
  /** The bullets and proposals that the Curator says it repeats. */
  repeats?: readonly string[] | undefined;
  /** The speaker's own lessons whose place it takes, if it is sent to them. */
  supersedes?: readonly string[] | undefined;
  trial?: Evidence | undefined;
  doubt?: Doubt | undefined;
  /** For a vote: whose run cast it. */
  userKey?: string | undefined;
}

type Of<Type extends Operation['type']> = Extract<Operation, { type: Type }>;

/** Models copy the line format that they were shown, as in `[err-00004] helpful=1 harmful=0 :: Check…`. */
const pastedId = /^(?:- )?(?:[[(][a-z_]{1,30}-\d{5,}[\])]:? ?)(?:\(?helpful=\d+,? harmful=\d+\)? ?)?(?::: ?)?/;

function clean(content: string): string {
  const text = content.replace(pastedId, '').trim();
  if (text === '') throw new Refusal('content: must not be empty');
  return text;
}

function lookUp(draft: Draft, id: string): Entry {
  const entry = draft.find(id);
  if (!entry) throw new Refusal('no lesson has this id');
  return entry;
}

function assertUnchanged(draft: Draft, entry: Entry, { readRevision }: Provenance): void {
  if (entry.locked && (draft.isLearned || !draft.state.owns(entry))) throw new Refusal(`${entry.id} is locked`);
  const stored = draft.state.entries.get(entry.id);
  if (readRevision !== undefined && stored && stored.editedIn > readRevision) {
    throw new Refusal(`${entry.id} was edited after the Curator read it`);
  }
}

function editable(draft: Draft, id: string, provenance: Provenance): Entry {
  const entry = lookUp(draft, id);
  if (!draft.state.owns(entry)) throw new Refusal(`${id} belongs to a scope above this one`);
  assertUnchanged(draft, entry, provenance);
  return entry;
}

/** Whether another learner changed the bullet after this delta's Curator read it. */
function isOutdated(draft: Draft, id: string, { readRevision }: Provenance): boolean {
  return readRevision !== undefined && (draft.state.entries.get(id)?.changedIn ?? 0) > readRevision;
}

function assertRoom(draft: Draft, entry: Entry): void {
  if (entry.status === 'active' && !draft.hasRoomFor(entry)) {
    throw new Refusal('it does not fit within maxPlaybookTokens and maxBullets, even after pruning');
  }
  if (draft.isLearned && draft.isFloodedBy(entry)) {
    throw new Refusal('collapse guard: making room for the delta would prune too much of the playbook');
  }
}

function sectionFor(draft: Draft, requested: string | undefined): string {
  const section = resolveSection(draft, requested);
  if (section === undefined) throw new Refusal(`section: must be one of ${draft.context.rules.sections?.join(', ')}`);
  return section;
}

export function metadataOf({ metadata, errorPattern, correctApproach, contexts }: Of<'add'>): Metadata {
  const all = {
    ...metadata,
    ...(errorPattern && { errorPattern }),
    ...(correctApproach && { correctApproach }),
    ...(contexts && { contexts }),
  };
  if (JSON.stringify(all).length <= maxMetadataLength) return all;
  throw new Refusal(`metadata: with the lesson's details, must be at most ${maxMetadataLength} characters as JSON`);
}

/** A person who types what has been learned makes it their own. */
function claims(draft: Draft, { byPerson, locked }: Of<'add'>, same: Entry, { runIds }: Provenance): boolean {
  const isLearned = same.sources.length > 0 && !same.isTyped && (same.origin === 'learned' || !!same.rewrittenIn);
  const isNews = isLearned || !isPersons(same) || (!!locked && !same.locked);
  return draft.isByPerson && byPerson !== false && runIds.length === 0 && draft.state.owns(same) && isNews;
}

function add(draft: Draft, operation: Of<'add'>, provenance: Provenance): string {
  const content = clean(operation.content);
  const section = sectionFor(draft, operation.section);
  const same = findSameText(draft, content);
  if (same && draft.isActive(same.id)) {
    if (claims(draft, operation, same, provenance)) {
      const claimed = draft.change('update', { ...same, locked: operation.locked || same.locked, isTyped: true });
      (draft.changes.at(-1) as Change).approved = 'reworded';
      return claimed.id;
    }
    draft.back(same.id, provenance.runIds);
    throw duplicateOf(same);
  }

  const fields = { locked: operation.locked ?? false, metadata: metadataOf(operation) };
  if (same && draft.isLearned) {
    assertUnchanged(draft, same, provenance);
    if (isHarmful(draft.standing(same))) throw new Refusal(`the same lesson was retired as harmful: ${same.id}`);
  }
  if (same && draft.state.owns(same)) {
    // It keeps its id and votes, but arrives anew at the end, so that an add still only appends.
    const metadata = { ...same.metadata, ...fields.metadata };
    const entry: Entry = { ...same, ...fields, metadata, status: 'active', supersededBy: undefined };
    assertRoom(draft, entry);
    const again = { ...entry, position: draft.nextPosition(), conflictsWith: [], comparedBy: undefined };
    return draft.change('restore', again, { reason: 'added again', byPerson: operation.byPerson }).id;
  }

  const entry = draft.create({ section, content, origin: draft.isLearned ? 'learned' : 'written', ...fields });
  assertRoom(draft, entry);
  return draft.change('add', entry, { byPerson: operation.byPerson }).id;
}

function update(draft: Draft, operation: Of<'update'>, provenance: Provenance): string {
  const entry = editable(draft, operation.id, provenance);
  const content = operation.content === undefined ? entry.content : clean(operation.content);
  // Two learners rewrote one bullet. Both lessons are kept, and refinement compares them.
  if (isOutdated(draft, entry.id, provenance) && content !== entry.content) {
    return add(draft, { type: 'add', section: operation.section ?? entry.section, content }, provenance);
  }
  if (draft.isLearned && entry.status === 'retired') throw new Refusal(`${entry.id} is retired`);
  const same = content === entry.content ? undefined : findSameText(draft, content, entry.id);
  if (same && draft.isActive(same.id)) throw duplicateOf(same);

  const fields = {
    section: operation.section === undefined ? entry.section : sectionFor(draft, operation.section),
    metadata: operation.metadata ?? entry.metadata,
    locked: operation.locked ?? entry.locked,
  };
  const next = { ...entry, ...fields, content };
  const { byPerson } = operation;
  const isHandedOver = byPerson !== undefined && byPerson !== isPersons(entry);
  if (JSON.stringify(next) === JSON.stringify(entry) && !isHandedOver) throw new Refusal('it changes nothing');
  assertRoom(draft, next);
  const updated = { ...withContent(draft, entry, content), ...fields };
  return draft.change('update', updated, { byPerson }).id;
}

function combine(draft: Draft, operation: Of<'combine'>, provenance: Provenance): string {
  const entries = operation.ids.map((id) => editable(draft, id, provenance)).sort(byPosition);
  for (const { id, status } of entries) {
    if (status === 'retired') throw new Refusal(`${id} is retired`);
    if (isOutdated(draft, id, provenance)) throw new Refusal(`${id} changed after the Curator read it`);
  }
  const [oldest, ...others] = entries as [Entry, ...Entry[]];
  const content = clean(operation.content);
  const locked = entries.some((entry) => entry.locked);
  assertRoom(draft, { ...oldest, content, locked });
  const survivor = { ...withContent(draft, oldest, content), locked };
  combineInto(draft, survivor, others);
  return survivor.id;
}

function retire(draft: Draft, { id, reason, supersededBy }: Of<'retire'>, provenance: Provenance): string {
  const entry = lookUp(draft, id);
  assertUnchanged(draft, entry, provenance);
  if (!draft.isActive(id)) throw new Refusal(`${id} is already retired`);
  if (isOutdated(draft, id, provenance)) throw new Refusal(`${id} changed after the Curator read it`);
  if (supersededBy !== undefined && (supersededBy === id || !draft.isActive(supersededBy))) {
    throw new Refusal('supersededBy: must name another active lesson');
  }
  return draft.change('retire', { ...draft.writable(entry), status: 'retired', supersededBy }, { reason }).id;
}

function restore(draft: Draft, { id }: Of<'restore'>, provenance: Provenance): string {
  const entry = lookUp(draft, id);
  assertUnchanged(draft, entry, provenance);
  const local = draft.writable(entry);
  if (local.status === 'active') throw new Refusal(`${id} is not retired in this scope`);
  const same = findSameText(draft, entry.content, id);
  const rival = same && draft.isActive(same.id) && !same.combined.includes(id) ? same : repeatOf(draft, entry);
  if (rival) throw duplicateOf(rival);
  const restored: Entry = { ...local, status: 'active', supersededBy: undefined };
  if (draft.state.owns(entry)) assertRoom(draft, restored);
  return draft.change('restore', restored).id;
}

function keep(draft: Draft, { ids }: Of<'keep'>): string {
  const newer = ids
    .map((id) => draft.writable(lookUp(draft, id)))
    .filter((entry) => entry.conflictsWith.some((id) => ids.includes(id)));
  if (!newer[0]) throw new Refusal('these lessons are not in conflict');
  for (const entry of newer) {
    draft.change('keep', { ...entry, conflictsWith: entry.conflictsWith.filter((id) => !ids.includes(id)) });
  }
  return newer[0].id;
}

/** Stands in the place of a run's id for a user's own votes, as `forget` needs one to trace them by. */
export const voterPrefix = 'voter:';

export function ballotOf({ userKey, runId, voter }: Pick<Vote, 'userKey' | 'runId' | 'voter'>): string | undefined {
  if (userKey !== undefined) return `run:${voterPrefix}${userKey}`;
  if (runId !== undefined) return `run:${runId}`;
  return voter === undefined ? undefined : `voter:${voter}`;
}

function vote(draft: Draft, operation: Of<'vote'>, { userKey }: Provenance): string {
  const { type, id, ...details } = operation;
  lookUp(draft, id);
  const ballot = ballotOf({ ...operation, userKey }) ?? `single:${draft.baseVersion}:${draft.votes.size}`;
  draft.castVote({ bulletId: id, ballot, ...details, ...(userKey && { userKey }), createdAt: draft.context.now });
  return id;
}

/** Gives the id of the bullet that the operation made or changed, or throws a `Refusal`. */
export function applyOperation(draft: Draft, operation: Operation, provenance: Provenance): string {
  const handlers = { add, update, combine, retire, restore, keep, vote };
  return handlers[operation.type](draft, operation as never, provenance);
}
