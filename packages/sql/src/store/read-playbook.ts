import type { Revision, Store } from '@ace/core';
import type { Queries } from './database.ts';
import { type EncodedKey, encodeLimit } from './encoding.ts';

/** One statement, so that the version and the entries belong together at any isolation level. */
export async function readPlaybook(
  queries: Queries,
  key: EncodedKey,
  sinceVersion: number,
): ReturnType<Store['readPlaybook']> {
  const rows = await queries
    .selectFrom('ace_playbooks as playbook')
    .leftJoin('ace_entries as entry', (join) =>
      join
        .onRef('entry.name', '=', 'playbook.name')
        .onRef('entry.scope', '=', 'playbook.scope')
        .on('entry.version', '>', sinceVersion),
    )
    .select(['playbook.version', 'playbook.revision', 'playbook.erased_in', 'entry.record'])
    .where('playbook.name', '=', key.name)
    .where('playbook.scope', '=', key.scope)
    .execute();
  return {
    version: rows[0]?.version ?? 0,
    revision: rows[0]?.revision ?? 0,
    entries: rows.flatMap(({ record }) => (record === null ? [] : JSON.parse(record))),
    ...(rows[0]?.erased_in && { erasedIn: rows[0].erased_in }),
  };
}

export async function readHistory(
  queries: Queries,
  key: EncodedKey,
  { after, limit }: Parameters<Store['readHistory']>[1],
): Promise<Revision[]> {
  const rows = await queries
    .selectFrom('ace_revisions')
    .select('record')
    .where((row) => row.and(key))
    .where('revision', '>', after)
    .orderBy('revision')
    .limit(encodeLimit(limit))
    .execute();
  return rows.map(({ record }) => JSON.parse(record));
}
