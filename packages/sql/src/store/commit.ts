import type { Commit, Entry, Revision } from '@ace/core';
import { batches, lastOfEach } from './batches.ts';
import type { Queries } from './database.ts';
import { distinctKeys, type EncodedKey, encodeKey } from './encoding.ts';
import { withdrawVotes, writeVotes } from './votes.ts';
import { writeRuns } from './write-runs.ts';

/** False if the playbook or a run has moved, in which case the caller must roll back. */
export async function writeCommit(queries: Queries, key: EncodedKey, commit: Commit): Promise<boolean> {
  if (!(await raiseVersion(queries, key, commit))) return false;
  if (!(await writeRuns(queries, key.name, commit.runs))) return false;
  await writeEntries(queries, key, commit.expectedVersion + 1, commit.entries);
  if (commit.revision) await writeRevision(queries, key, commit.revision);
  await withdrawVotes(queries, key, commit.withdrawnVotes);
  await writeVotes(queries, key, commit.votes);
  return true;
}

/** Compares and sets in one statement. The row's lock then keeps out the scope's other commits. */
async function raiseVersion(
  queries: Queries,
  key: EncodedKey,
  { expectedVersion, revision }: Commit,
): Promise<boolean> {
  if (expectedVersion === 0) {
    const { numInsertedOrUpdatedRows } = await queries
      .insertInto('ace_playbooks')
      .values({ ...key, version: 1, revision: revision?.revision ?? 0 })
      .onConflict((conflict) => conflict.columns(['name', 'scope']).doNothing())
      .executeTakeFirstOrThrow();
    return numInsertedOrUpdatedRows === 1n;
  }
  const { numUpdatedRows } = await queries
    .updateTable('ace_playbooks')
    .set({ version: expectedVersion + 1, ...(revision && { revision: revision.revision }) })
    .where((row) => row.and({ ...key, version: expectedVersion }))
    .executeTakeFirstOrThrow();
  return numUpdatedRows === 1n;
}

async function writeEntries(queries: Queries, key: EncodedKey, version: number, entries: Entry[]): Promise<void> {
  for (const batch of batches(lastOfEach(entries, ({ id }) => id))) {
    await queries
      .insertInto('ace_entries')
      .values(
        batch.map((entry) => ({ ...key, bullet_id: encodeKey(entry.id), version, record: JSON.stringify(entry) })),
      )
      .onConflict((conflict) =>
        conflict
          .columns(['name', 'bullet_id', 'scope'])
          .doUpdateSet((row) => ({ version, record: row.ref('excluded.record') })),
      )
      .execute();
  }
}

async function writeRevision(queries: Queries, key: EncodedKey, revision: Revision): Promise<void> {
  const place = { ...key, revision: revision.revision };
  await queries
    .insertInto('ace_revisions')
    .values({ ...place, record: JSON.stringify(revision) })
    .execute();

  const runs = distinctKeys(revision.runIds).map((id) => ({ ...place, run_id: id }));
  for (const batch of batches(runs)) await queries.insertInto('ace_revision_runs').values(batch).execute();

  const bullets = distinctKeys(revision.changes.map(({ after }) => after.id)).map((id) => ({
    ...place,
    bullet_id: id,
  }));
  for (const batch of batches(bullets)) await queries.insertInto('ace_revision_bullets').values(batch).execute();
}
