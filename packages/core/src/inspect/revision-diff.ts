import type { Playbook } from '../ace-playbook.ts';
import { AceError } from '../errors.ts';
import type { Change } from '../playbook/types.ts';

type Version = Change['after'];

export type BulletDiff =
  | { type: 'added'; id: string; after: Version }
  | { type: 'removed'; id: string; before: Version }
  | { type: 'changed'; id: string; before: Version; after: Version };

export interface RevisionDiff {
  from: number;
  to: number;
  bullets: BulletDiff[];
}

const shown = ({ section, content, locked, metadata }: Version): string =>
  JSON.stringify([section, content, locked, metadata]);

function compare(id: string, before: Version | undefined, after: Version | undefined): BulletDiff[] {
  if (before?.status !== 'active') return after?.status === 'active' ? [{ type: 'added', id, after }] : [];
  if (after?.status !== 'active') return [{ type: 'removed', id, before }];
  return shown(before) === shown(after) ? [] : [{ type: 'changed', id, before, after }];
}

/**
 * The net difference in active bullets, in either direction. `to` is by default the latest revision, and `from`
 * the one before `to`.
 */
export async function diffRevisions(
  playbook: Playbook,
  range: { from?: number | undefined; to?: number | undefined } = {},
): Promise<RevisionDiff> {
  const { revision: latest } = await playbook.get();
  const { to = latest, from = Math.max(0, to - 1) } = range;
  for (const revision of [from, to]) {
    if (!Number.isInteger(revision) || revision < 0 || revision > latest) {
      throw new AceError('not-found', `There is no revision ${revision}. They run from 0 to ${latest}.`);
    }
  }

  const [earlier, later] = from <= to ? [from, to] : [to, from];
  const revisions = earlier === later ? [] : await playbook.history({ after: earlier, limit: later - earlier });
  const changes = revisions.filter(({ revision }) => revision <= later).flatMap((revision) => revision.changes);
  const bullets = [...Map.groupBy(changes, ({ after }) => after.id)].flatMap(([id, own]) => {
    const [first, last] = [own[0]?.before, own.at(-1)?.after];
    return from <= to ? compare(id, first, last) : compare(id, last, first);
  });
  return { from, to, bullets };
}
