import { runAtOnce, type Steps } from '../pacer.ts';
import type { Draft } from './draft.ts';
import { findSameText, withContent } from './edits.ts';
import type { MergeResult } from './merge.ts';
import { duplicateOf, Refusal } from './operations.ts';
import { resolveSection } from './sections.ts';
import type { Change, Entry, Operation } from './types.ts';

/** A bullet from elsewhere: a file, a training copy or a scope below. */
export interface Incoming extends Pick<Entry, 'content' | 'status' | 'locked' | 'metadata' | 'sources' | 'origin'> {
  /** Its id there, which other incoming bullets may refer to. */
  id?: string | undefined;
  section?: string | undefined;
  supersededBy?: string | undefined;
  conflictsWith: string[];
  combined?: string[] | undefined;
  comparedBy?: string | undefined;
  trial?: Entry['trial'];
  inputs?: Change['inputs'];
  /** The runs that gave it an input, and nothing else. */
  lenderIds?: string[];
  forgiven?: number | undefined;
  byPerson?: boolean | undefined;
  createdAt?: string | undefined;
  updatedAt?: string | undefined;
  /** Votes to add to those that it has here. */
  helpful: number;
  harmful: number;
  /** Set when it is a newer state of a bullet that is here. */
  replaces?:
    | { id: string; unlessChangedAfter?: number | undefined; votesOnly?: boolean; arrivesAgain?: boolean }
    | undefined;
}

export const numberIn = (id: string | undefined): number | undefined => {
  const digits = /^[a-z]{1,30}-(\d{5,9})$/.exec(id ?? '')?.[1];
  return digits === undefined ? undefined : Number(digits);
};

/** An id alone could be another store's, so a bullet is the same one only if it was also made at the same time. */
export const identityOf = ({ id, createdAt }: Pick<Incoming, 'id' | 'createdAt'>): string => `${id} ${createdAt}`;

/** What became of one incoming bullet. `id` names the bullet here that stands for it, even if it was refused. */
type Outcome =
  | { is: 'written' | 'unchanged'; id: string }
  | { is: 'refused'; id: string | undefined; refusal: Refusal };

/** Takes bullets in whole, with their votes. `keepIds` says that their ids have been reserved here. */
export function adopt(draft: Draft, incoming: Incoming[], keepIds: boolean): MergeResult {
  return runAtOnce(adoptInSteps(draft, incoming, keepIds));
}

export function* adoptInSteps(draft: Draft, incoming: Incoming[], keepIds: boolean): Steps<MergeResult> {
  const result: MergeResult = { applied: [], rejected: [] };
  const idHere = new Map<string | undefined, string>();
  const written: [Incoming, string][] = [];
  const trainingRunIds = new Set(draft.context.runIds);

  for (const bullet of incoming) {
    const { content, replaces } = bullet;
    const current = replaces && draft.find(replaces.id);
    const operation: Operation = current ? { type: 'update', id: current.id, content } : { type: 'add', content };
    const outcome = current ? adoptNewerState(draft, bullet, current) : adoptNew(draft, bullet, keepIds);

    if (outcome.id !== undefined) idHere.set(bullet.id, outcome.id);
    if (outcome.is === 'refused') result.rejected.push(outcome.refusal.of(operation));
    if (outcome.is === 'written') {
      // For `forget`: each of its runs may have worded it, but for those that only lent it their input.
      const { sources, inputs = [], lenderIds = [] } = bullet;
      const runIds = sources.filter((id) => trainingRunIds.has(id) && !lenderIds.includes(id));
      const change = draft.changes.at(-1);
      if (change && runIds.length > 0) change.runIds = runIds;
      if (change && inputs.length > 0) change.inputs = inputs;
      written.push([bullet, outcome.id]);
      result.applied.push({ operation, id: outcome.id });
    }
    yield;
  }

  for (const [bullet, id] of written) {
    relate(draft, bullet, id, idHere);
    yield;
  }
  return result;
}

function adoptNew(draft: Draft, bullet: Incoming, keepIds: boolean): Outcome {
  const section = resolveSection(draft, bullet.section);
  const twin = twinOf(draft, bullet);
  if (twin && draft.isLearned && !hasMoved(draft, twin, bullet)) addVotes(draft, twin, bullet);
  if (section === undefined) return unknownSection(draft, twin?.id);
  if (twin) return { is: 'refused', id: twin.id, refusal: duplicateOf(twin) };

  const id = (keepIds && numberIn(bullet.id) !== undefined && bullet.id) || draft.nextId(section);
  const { now } = draft.context;
  // With its old time it could be mistaken for the neighbour whose id it now has.
  const renamed = bullet.id !== undefined && id !== bullet.id && { importedAs: identityOf(bullet), createdAt: now };
  draft.change('add', draft.create({ ...fieldsOf(bullet, now), ...renamed, id, section }), {
    byPerson: bullet.byPerson,
  });
  return { is: 'written', id };
}

function adoptNewerState(draft: Draft, bullet: Incoming, current: Entry): Outcome {
  const { id } = current;
  const section = resolveSection(draft, bullet.section);
  const isStale = hasMoved(draft, current, bullet);
  if (draft.isLearned && !isStale) addVotes(draft, current, bullet);
  if (section === undefined) return unknownSection(draft, id);
  if (bullet.replaces?.votesOnly) return { is: 'unchanged', id };
  if (isStale) return { is: 'refused', id, refusal: new Refusal(`${id} changed in the meantime`) };

  const { content, status, locked, metadata, comparedBy } = bullet;
  const local = draft.writable(current);
  const text = draft.state.owns(current) ? { ...withContent(draft, local, content), section, locked, metadata } : local;
  const type = status === local.status ? 'update' : status === 'active' ? 'restore' : 'retire';
  const position = bullet.replaces?.arrivesAgain ? draft.nextPosition() : local.position;
  draft.change(type, { ...text, status, position, supersededBy: undefined, comparedBy });
  if (bullet.trial) draft.put({ ...(draft.local(id) as Entry), trial: bullet.trial });
  return { is: 'written', id };
}

function unknownSection(draft: Draft, id: string | undefined): Outcome {
  return {
    is: 'refused',
    id,
    refusal: new Refusal(`section: must be one of ${draft.context.rules.sections?.join(', ')}`),
  };
}

/** Whether the bullet here has changed since the incoming one was copied from it. */
function hasMoved(draft: Draft, here: Entry, { replaces }: Incoming): boolean {
  return draft.writable(here).changedIn > (replaces?.unlessChangedAfter ?? Number.POSITIVE_INFINITY);
}

/** In a playbook that is copied whole, a retired bullet and an active one may share their text and be no twins. */
function twinOf(draft: Draft, bullet: Incoming): Entry | undefined {
  const same = findSameText(draft, bullet.content);
  if (!same) return undefined;
  const isTwin =
    bullet.status === 'active' ? draft.isActive(same.id) : !draft.written.entries.has(same.id) && !draft.isLearned;
  return isTwin ? same : undefined;
}

function fieldsOf(bullet: Incoming, now: string): Pick<Entry, 'content' | 'origin'> & Partial<Entry> {
  const {
    id,
    section,
    supersededBy,
    conflictsWith,
    combined,
    replaces,
    inputs,
    lenderIds,
    createdAt,
    updatedAt,
    ...fields
  } = bullet;
  return { ...fields, createdAt: createdAt ?? now, updatedAt: updatedAt ?? now };
}

function addVotes(draft: Draft, target: Entry, { helpful, harmful, sources }: Incoming): void {
  const entry = draft.writable(target);
  const next = draft.withSources(
    { ...entry, helpful: entry.helpful + helpful, harmful: entry.harmful + harmful },
    sources,
  );
  if (helpful !== 0 || harmful !== 0 || next.sources.length > entry.sources.length) draft.put(next);
}

/** Bullets refer to each other in both directions, so this waits until each has its id. */
function relate(draft: Draft, bullet: Incoming, id: string, idHere: Map<string | undefined, string>): void {
  // Training sends only what it changed. Any other id that it names was here before it began.
  const untouched = (other: string): string[] => (draft.isLearned && draft.find(other) ? [other] : []);
  const translate = (ids: (string | undefined)[]): string[] =>
    ids
      .flatMap((other) => (other === undefined ? [] : (idHere.get(other) ?? untouched(other))))
      .filter((other) => other !== id);
  const entry = draft.local(id) as Entry;
  const relations = {
    supersededBy: translate([bullet.supersededBy])[0],
    conflictsWith: translate(bullet.conflictsWith),
    combined: bullet.combined ? translate(bullet.combined) : entry.combined,
  };
  draft.amend(id, relations);
}
