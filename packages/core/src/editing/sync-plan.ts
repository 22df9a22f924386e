import { digestOf } from '../digest.ts';
import { AceError } from '../errors.ts';
import { fileIdsOf, type SyncLesson, type SyncScope, toSyncLesson } from '../formats/sync-file.ts';
import { pacer } from '../pacer.ts';
import type { Draft } from '../playbook/draft.ts';
import { defaultSection } from '../playbook/render.ts';
import { resolveSection } from '../playbook/sections.ts';
import { entryFingerprint } from '../playbook/state.ts';
import { fingerprintOf } from '../playbook/text.ts';
import type { BulletVersion, Entry, Revision } from '../playbook/types.ts';
import type { Kinds } from '../store/kinds.ts';
import { revisionOf, timelinesOf, turnsIn } from './sync-history.ts';
import type { Sieve } from './sync-tombstones.ts';
import type { Difference, ScopeSync } from './sync-types.ts';

export type Agreements = Kinds['synced'];

/** A lesson of the file, with its id in the target if it has one yet. */
export interface Placed {
  lesson: SyncLesson;
  id: string | undefined;
}

export interface Sides {
  draft: Draft;
  history: Revision[];
  agreements: Agreements;
  sieve: Sieve;
  file: SyncScope;
  stamp: string | undefined;
  /** The file's lessons in the scopes above. */
  inherited: Placed[];
  mayOverwrite(difference: Difference, changedIn: number): boolean;
}

export interface Plan extends Omit<ScopeSync, 'scope' | 'revision'> {
  placed: Placed[];
  /** The lessons that no id ties to the target. Any of them may have to be added. */
  unknown: SyncLesson[];
  /** The lessons on which the two sides newly agree, once the changes are made. */
  agreed: Difference[];
}

/** Even an id holds a word of its section, and `forget` does not look among the agreements. */
export const agreementKeyOf = (id: string): string => digestOf(id).slice(0, 16);

/** A lesson without an id is known by its text. */
export const aliasOf = ({ id, content }: SyncLesson): string => agreementKeyOf(id ?? fingerprintOf(content));

const liveIn = (version: BulletVersion | undefined): SyncLesson | undefined =>
  version?.status === 'active' ? toSyncLesson(version) : undefined;

const stateOf = (lesson: SyncLesson | undefined): string => (lesson ? digestOf(toSyncLesson(lesson)) : 'retired');

/** Finds each lesson's entry: by its id, else by what an earlier sync took it for, else by its text. */
function match({ draft, file, agreements }: Sides): { entries: Map<SyncLesson, Entry>; byId: Set<SyncLesson> } {
  const entries = new Map<SyncLesson, Entry>();
  const free = new Set(draft.own());
  function pairBy(keysOf: (entry: Entry) => (string | undefined)[], keyOf: (lesson: SyncLesson) => string): void {
    // Of two with one key, the active one comes last, and wins.
    const ranked = [...free].sort((a, b) => Number(a.status === 'active') - Number(b.status === 'active'));
    const byKey = new Map(ranked.flatMap((entry) => keysOf(entry).map((key) => [key, entry] as const)));
    for (const lesson of file.lessons) {
      const entry = entries.has(lesson) ? undefined : byKey.get(keyOf(lesson));
      if (entry && free.delete(entry)) entries.set(lesson, entry);
    }
  }
  pairBy(fileIdsOf, ({ id = '' }) => id);
  const byId = new Set(entries.keys());
  pairBy(({ id }) => [agreements[agreementKeyOf(id)]?.alias], aliasOf);
  pairBy(
    (entry) => [entryFingerprint(entry)],
    ({ content }) => fingerprintOf(content),
  );
  return { entries, byId };
}

function inItsSection(draft: Draft, lesson: SyncLesson, entry: Entry | undefined): SyncLesson {
  if ((lesson.section ?? defaultSection) === entry?.section) return lesson;
  const section = resolveSection(draft, lesson.section);
  if (section !== undefined) return { ...lesson, section };
  const allowed = draft.context.rules.sections?.join(', ');
  throw new AceError('invalid-input', `The section ${JSON.stringify(lesson.section)} is not one of ${allowed}.`);
}

/**
 * A three-way merge of one scope. A lesson's base is the last revision of the target that the file has seen: the one
 * that it was exported from, or the last at which a sync found the two to agree. The file decides where the target
 * has not changed since. Bases are revisions and not texts, since going back to an older text is a change too.
 */
export async function planScope(sides: Sides): Promise<Plan> {
  const { draft, history, agreements, file } = sides;
  const plan: Plan = { changes: [], drift: [], forgotten: [], placed: [], unknown: [], agreed: [] };
  const timelines = timelinesOf(history);
  const exportedAt = revisionOf(sides.stamp, history);
  const pause = pacer();

  function merge(difference: Difference, entry: Entry | undefined, isSameById = false): void {
    const { target, file, inherited } = difference;
    // A scope's note on an inherited lesson has only a status, and without a note the lesson is live.
    const stateIn = (version: BulletVersion | undefined): string =>
      inherited ? (version?.status ?? 'active') : stateOf(liveIn(version));
    const wanted = inherited ? (file ? 'active' : 'retired') : stateOf(file);
    const turns = turnsIn((entry && timelines.get(entry.id)) || [], stateIn);
    // `forget` rewrites a text, and the history with it.
    const changedIn = Math.max(turns.at(-1)?.revision ?? 0, (!inherited && entry?.rewrittenIn) || 0);
    const agreement = entry && agreements[agreementKeyOf(entry.id)];
    const base = Math.max(exportedAt, agreement?.revision ?? 0, (isSameById && turns[0]?.revision) || 0);

    if (stateIn(entry) === wanted) {
      const isRenamed = file && !inherited && agreement?.alias !== aliasOf(file);
      // What was retired here before the file ever had it must not come back unasked.
      const isNews = changedIn > (agreement?.revision ?? 0) && (file || agreement || inherited);
      if (isRenamed || isNews) plan.agreed.push(difference);
    } else if (changedIn <= base || sides.mayOverwrite(difference, changedIn)) {
      const change: Plan['changes'][number] = { type: file ? (target ? 'change' : 'add') : 'retire', ...difference };
      plan.changes.push(change);
      plan.agreed.push(change);
    } else {
      const atBase = stateIn(turns.findLast(({ revision }) => revision <= base)?.version);
      const type = target ? (!file && atBase === 'retired' ? 'added' : 'changed') : 'retired';
      plan.drift.push({ type, conflict: atBase !== wanted, ...difference });
    }
  }

  const { entries, byId } = match(sides);
  for (const [index, given] of file.lessons.entries()) {
    const entry = entries.get(given);
    const sifted = await sides.sieve(given, given.id, entry);
    if (sifted !== given) plan.forgotten.push({ index, id: given.id });
    if (sifted || entry) plan.placed.push({ lesson: given, id: entry?.id });
    if (!byId.has(given)) plan.unknown.push(given);
    const lesson = sifted && { ...(given.id && { id: given.id }), ...toSyncLesson(inItsSection(draft, sifted, entry)) };
    if (lesson) merge({ id: entry?.id, target: liveIn(entry), file: lesson }, entry, byId.has(given));
    await pause();
  }
  const matched = new Set(entries.values());
  for (const entry of draft.own().filter((each) => !matched.has(each))) {
    merge({ id: entry.id, target: liveIn(entry) }, entry);
    await pause();
  }
  const without = new Set<string | undefined>(file.without);
  for (const { lesson, id } of sides.inherited) {
    const note = id === undefined ? undefined : draft.local(id);
    if (!note && !without.has(lesson.id)) continue;
    const target = note?.status === 'retired' ? undefined : lesson;
    merge({ id, inherited: true, target, file: without.has(lesson.id) ? undefined : lesson }, note);
  }
  return plan;
}
