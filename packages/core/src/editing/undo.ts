import { AceError } from '../errors.ts';
import type { Draft } from '../playbook/draft.ts';
import { repeatOf } from '../playbook/edits.ts';
import type { BulletVersion, Change, Entry, Revision } from '../playbook/types.ts';
import { nameOf } from './check-seen.ts';

const stateOf = (version: BulletVersion): string =>
  JSON.stringify([
    version.section,
    version.content,
    version.status,
    version.locked,
    version.supersededBy,
    version.metadata,
    version.position,
    version.combined,
    version.conflictsWith,
  ]);

/** Undoes the given revisions, which must be all those after the target. A bullet that they added is retired. */
export function undo(draft: Draft, revisions: Revision[], reason: string): void {
  const earliest = new Map<string, BulletVersion | undefined>();
  for (const { before, after } of revisions.flatMap(({ changes }) => changes)) {
    if (!earliest.has(after.id)) earliest.set(after.id, before);
  }
  for (const [id, before] of earliest) {
    const current = draft.local(id) as Entry;
    const restored: Entry = { ...current, supersededBy: undefined, ...(before ?? { status: 'retired' }) };
    if (stateOf(restored) !== stateOf(current)) draft.change('rollback', restored, { reason });
  }
}

/** Leaves out its place and its conflicts, which move when other lessons come and go. */
const substanceOf = (version: BulletVersion): string => stateOf({ ...version, position: 0, conflictsWith: [] });

/** The latest change that would be lost, or left without its ground, if the lesson went back. */
function standingOn(draft: Draft, was: BulletVersion, made: BulletVersion, later: Revision[]): string | undefined {
  const latest = (test: (change: Change) => boolean): Revision | undefined =>
    later.findLast(({ changes }) => changes.some(test));
  if (substanceOf(draft.local(made.id) as Entry) !== substanceOf(made)) {
    const last = latest(
      ({ before, after }) => after.id === made.id && (!before || substanceOf(before) !== substanceOf(after)),
    );
    return `${last ? nameOf(last) : 'a later revision'} changed the lesson ${made.id} again`;
  }
  if (was.status === made.status && was.content === made.content) return undefined;
  const isReplaced = ({ supersededBy, status }: Partial<BulletVersion> = {}): boolean =>
    status === 'retired' && supersededBy === made.id;
  const last = latest(
    ({ before, after }) => !isReplaced(before) && isReplaced(after) && isReplaced(draft.local(after.id)),
  );
  return last && `${nameOf(last)} retired another lesson in favour of ${made.id}`;
}

/** Undoes one revision and leaves the `later` ones, or throws if any of them stands on it. */
export function undoAlone(draft: Draft, target: Revision, later: Revision[]): void {
  const { revision, source, changes } = target;
  const refusal = (why: string): AceError =>
    new AceError('stale-revision', `Revision ${revision} cannot be undone alone: ${why}.`);
  if (source === 'forgotten') {
    throw new AceError(
      'invalid-input',
      `Revision ${revision} erased what was to be forgotten, which cannot be undone.`,
    );
  }
  const lessons = [...Map.groupBy(changes, ({ after }) => after.id).values()].flatMap((own) => {
    const made = (own.at(-1) as Change).after;
    const was: BulletVersion = own[0]?.before ?? { ...made, status: 'retired' };
    const current = draft.local(made.id);
    if (!current) return [];
    const conflictsWith =
      was.conflictsWith.join() === made.conflictsWith.join() ? current.conflictsWith : was.conflictsWith;
    const restored: Entry = { ...current, supersededBy: undefined, ...was, position: current.position, conflictsWith };
    return stateOf(restored) === stateOf(current) ? [] : { was, made, restored };
  });
  if (lessons.length === 0) {
    const undoing = later.findLast(({ undid }) => undid === revision);
    const why = undoing ? `has already been undone, in ${nameOf(undoing)}` : 'has left nothing to undo';
    throw new AceError('stale-revision', `Revision ${revision} ${why}.`);
  }
  for (const { was, made } of lessons) {
    const why = standingOn(draft, was, made, later);
    if (why) throw refusal(`${why}. Undo that first, or roll back to before both`);
  }
  for (const { restored } of lessons) draft.change('rollback', restored, { reason: `undid revision ${revision}` });
  for (const { restored } of lessons) {
    const twin = restored.status === 'active' && draft.state.owns(restored) && repeatOf(draft, restored);
    if (twin) throw refusal(`${restored.id} would then say the same as ${twin.id}`);
  }
  draft.context.undid = revision;
}
