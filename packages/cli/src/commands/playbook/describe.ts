import type { Bullet, Change, Revision } from '@ace/core';
import { counted } from '../../shared/figures.ts';
import { oneLine, safeText } from '../../shared/print.ts';

type Version = Change['after'];

export const timeOf = (iso: string): string => `${new Date(iso).toISOString().slice(0, 16).replace('T', ' ')} UTC`;

/** Such as `from 2 runs`. A lesson that an agent proposed has an id among them, which names no run. */
export function describeSources(runIds: string[]): string[] {
  const runs = runIds.filter((id) => !id.startsWith('proposed:')).length;
  return [
    ...(runs < runIds.length ? ['proposed by an agent'] : []),
    ...(runs > 0 ? [`from ${counted(runs, 'run')}`] : []),
  ];
}

/** Such as `approved with edits by ann`. An approval is stored as `learned`, since its words may be a run's. */
export function describeOrigin({
  source,
  by,
  approval,
  undid,
}: Pick<Revision, 'source' | 'by' | 'approval' | 'undid'>): string {
  const approved = approval === 'edited' ? 'approved with edits' : approval && 'approved';
  return `${approved ?? (undid ? `undo of revision ${undid}` : source)}${by ? ` by ${oneLine(by)}` : ''}`;
}

/** Every line is indented, so that none of a user's can pass for one of ours. */
export const indented = (text: string, prefix: string): string => safeText(text).replace(/^/gm, prefix);

export function describeBullet(bullet: Bullet, ...more: string[]): string {
  const { id, helpful, harmful, forgiven = 0, byPerson, locked, status, content } = bullet;
  const facts = [
    `${helpful} helpful, ${harmful - forgiven} harmful`,
    byPerson && "a person's",
    locked && 'locked',
    status === 'retired' && status,
    ...more,
  ];
  return `${id}  (${facts.filter(Boolean).join(', ')})\n${indented(content, '    ')}`;
}

/** A scope's history holds no text for a bullet that it only inherits. */
export const contentOf = ({ content }: Version): string => content || '(inherited from a scope above)';

/** What differs, apart from the text and the status. */
export function settingsChanged(before: Version, after: Version): string[] {
  return [
    before.section !== after.section && `moved from ${oneLine(before.section)} to ${oneLine(after.section)}`,
    before.locked !== after.locked && (after.locked ? 'locked' : 'unlocked'),
    JSON.stringify(before.metadata) !== JSON.stringify(after.metadata) && 'metadata changed',
  ].filter((fact) => fact !== false);
}

function actionOf({ type, before, after }: Change): string {
  if (!before) return after.status === 'retired' ? 'added as retired' : 'added';
  if (type === 'conflict') return `may conflict with ${after.conflictsWith.join(', ')}`;
  if (type === 'keep') return 'conflict settled';
  if (type === 'combine') {
    return after.status === 'retired' ? `combined into ${after.supersededBy}` : `took in ${after.combined.join(', ')}`;
  }
  if (before.status !== after.status) {
    if (after.status === 'active') return 'restored';
    return after.supersededBy ? `retired for ${after.supersededBy}` : 'retired';
  }
  const facts = [...(before.content === after.content ? [] : ['rewritten']), ...settingsChanged(before, after)];
  return facts.join(', ') || 'updated';
}

export function describeChange(change: Change, maxLength: number = 80): string {
  const reason = change.reason ? ` (${oneLine(change.reason, maxLength)})` : '';
  const lock = change.type === 'rollback' && change.before?.locked ? ', though it was locked' : '';
  return `${actionOf(change)}${lock}${reason}: ${oneLine(contentOf(change.after), maxLength)}`;
}

/** All of a revision, so that what refinement did beside the command is seen too. */
export function describeRevision(revision: number, changes: Change[]): string {
  if (changes.length === 0) return `Nothing changed. The playbook stays at revision ${revision}.`;
  return [`Revision ${revision}`, ...changes.map((change) => `  ${change.after.id} ${describeChange(change)}`)].join(
    '\n',
  );
}

export function firstOf(lines: string[], count: number, where: string): string[] {
  return lines.length <= count + 1
    ? lines
    : [...lines.slice(0, count), `  … and ${lines.length - count} more (${where})`];
}
