import { digestOf } from '../digest.ts';
import type { BulletVersion, Revision } from '../playbook/types.ts';

/** One version of a lesson, and the revision that wrote it. */
export interface Moment extends Pick<Revision, 'revision' | 'source'> {
  version: BulletVersion;
}

/** Each lesson's versions, oldest first. */
export function timelinesOf(history: Revision[]): Map<string, Moment[]> {
  const moments = history.flatMap(({ revision, source, changes }) =>
    changes.map(({ after }) => ({ revision, source, version: after })),
  );
  return Map.groupBy(moments, ({ version }) => version.id);
}

/** The moments that changed what `stateOf` tells. Noting a conflict makes a version too, but changes nothing. */
export const turnsIn = (moments: Moment[], stateOf: (version: BulletVersion) => string): Moment[] =>
  moments.filter(({ version }, index) => {
    const earlier = moments[index - 1];
    return !earlier || stateOf(earlier.version) !== stateOf(version);
  });

/** Names a revision so that only its own store, or a copy of that store, knows it again. */
export const stampOf = ({ revision, source, createdAt }: Revision): string =>
  `r${revision}.${digestOf(source, createdAt).slice(0, 8)}`;

/** The revision that the stamp names, or 0 if it is another store's. */
export function revisionOf(stamp: string | undefined, history: Revision[]): number {
  const named = history.find(({ revision }) => stamp?.startsWith(`r${revision}.`));
  return named && stampOf(named) === stamp ? named.revision : 0;
}
