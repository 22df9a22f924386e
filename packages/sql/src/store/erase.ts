import type { Commit } from '@ace/core';
import { batches } from './batches.ts';
import { eraseBlocks } from './blocks.ts';
import type { Queries } from './database.ts';
import { deleteRuns } from './delete-runs.ts';
import { distinctKeys, type EncodedKey } from './encoding.ts';

/** The last part of a commit, which has already raised the playbook's version. */
export async function erase(
  queries: Queries,
  key: EncodedKey,
  { runIds, entryIds, textIds, revisions }: NonNullable<Commit['erase']>,
): Promise<void> {
  const deleteBullets = (table: 'ace_entries' | 'ace_votes' | 'ace_vectors', ids: string[]): Promise<unknown> =>
    queries
      .deleteFrom(table)
      .where((row) => row.and(key))
      .where('bullet_id', 'in', ids)
      .execute();

  await queries
    .updateTable('ace_playbooks')
    .set((row) => ({ erased_in: row.ref('version') }))
    .where((row) => row.and(key))
    .execute();
  for (const ids of batches(distinctKeys(runIds))) {
    await deleteRuns(queries, key.name, (row) => row.and([row('scope', '=', key.scope), row('id', 'in', ids)]));
  }
  for (const ids of batches(distinctKeys(entryIds))) {
    await deleteBullets('ace_entries', ids);
    await deleteBullets('ace_votes', ids);
  }
  for (const ids of batches(distinctKeys(textIds))) {
    await deleteBullets('ace_vectors', ids);
    await eraseBlocks(queries, key.name, ids);
  }
  for (const revision of revisions) {
    await queries
      .updateTable('ace_revisions')
      .set({ record: JSON.stringify(revision) })
      .where((row) => row.and({ ...key, revision: revision.revision }))
      .execute();
  }
}
