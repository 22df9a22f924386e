import { digestOf } from '../digest.ts';
import type { ImportedBullet } from '../formats/types.ts';
import type { Chain } from '../playbook/chain.ts';
import { duplicateOf, Refusal } from '../playbook/operations.ts';
import { entryFingerprint } from '../playbook/state.ts';
import { escapeLine, fingerprintOf } from '../playbook/text.ts';
import type { BulletVersion, Entry, Revision } from '../playbook/types.ts';
import { type Moment, timelinesOf, turnsIn } from './sync-history.ts';

const stateOf = ({ section, content, status, locked, metadata }: BulletVersion): string =>
  digestOf(section, content, status, locked, metadata);

/** Whether the version is as the file has it, in all that the file says. */
function isAsGiven(version: BulletVersion, bullet: ImportedBullet): boolean {
  const { section = version.section, locked = version.locked, metadata = version.metadata, content, status } = bullet;
  return stateOf({ ...version, section, locked, metadata, content, status }) === stateOf(version);
}

/** An import that was rolled back may be made again. */
const isUndoneImport = (turns: Moment[]): boolean =>
  turns.at(-1)?.source === 'rollback' &&
  turns.at(-1)?.version.status === 'retired' &&
  turns.every(({ source }) => source === 'imported' || source === 'rollback');

/** A file of one scope names no revision. What it has seen is told by each lesson's `updatedAt`. */
function hasDrifted(entry: Entry, moments: Moment[], bullet: ImportedBullet): boolean {
  const turns = turnsIn(moments, stateOf);
  const last = turns.at(-1);
  if (!last || isAsGiven(entry, bullet) || isUndoneImport(turns)) return false;
  if ((entry.rewrittenIn ?? 0) > last.revision) return true;
  const exported = moments.filter(({ version }) => version.updatedAt === bullet.updatedAt);
  if (exported.some(({ version }) => isAsGiven(version, bullet))) return true;
  if (turns.length === 1 || exported.some(({ revision }) => revision >= last.revision)) return false;
  // One file may follow another, but an older one does not take a lesson back.
  const isOlder =
    (bullet.updatedAt ?? '') <= last.version.updatedAt && turns.some(({ version }) => isAsGiven(version, bullet));
  return last.source !== 'imported' || isOlder;
}

/** For a plain import. Gives why a lesson would undo a change made here, or nothing if it would not. */
export function driftFinder(
  chain: Chain,
  history: Revision[],
): (bullet: ImportedBullet, known: Entry | undefined) => Refusal | undefined {
  const timelines = timelinesOf(history);
  // Markdown and the reference text have no ids to go by, so their lessons are known by a text that one has had.
  const byFormerText = new Map<string, Entry>();
  for (const entry of chain.own()) {
    const moments = timelines.get(entry.id) ?? [];
    if (isUndoneImport(turnsIn(moments, stateOf))) continue;
    const former = moments.filter(({ version }) => entry.status === 'retired' || version.content !== entry.content);
    for (const { version } of former) byFormerText.set(fingerprintOf(escapeLine(version.content)), entry);
  }
  const live = new Set(byFormerText.size > 0 ? chain.visible().map(entryFingerprint) : []);

  return (bullet, known) => {
    const isStray = !known && bullet.status === 'active' && byFormerText.size > 0;
    const isGone = isStray && !live.has(fingerprintOf(bullet.content));
    const entry = isGone ? byFormerText.get(fingerprintOf(escapeLine(bullet.content))) : known;
    if (!entry || (known && !hasDrifted(known, timelines.get(known.id) ?? [], bullet))) return undefined;
    // What was combined with its like still stands, in the other's words.
    const survivor = chain.survivorOf(entry);
    if (survivor !== entry && chain.isActive(survivor.id) && (survivor.rewrittenIn ?? 0) <= entry.changedIn)
      return duplicateOf(survivor);
    const type = entry.status === 'retired' ? 'retired' : 'changed';
    return new Refusal(`drift: ${entry.id} has been ${type} here`, { cause: { type, id: entry.id } });
  };
}
