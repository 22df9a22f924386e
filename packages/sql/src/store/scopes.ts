import type { Scope } from '@ace/core';
import type { Database, Queries } from './database.ts';
import { deleteAllRuns } from './delete-runs.ts';
import { decodeScope, type EncodedKey, isWithin } from './encoding.ts';

export async function listScopes(queries: Queries, name: string): Promise<Scope[]> {
  const scopesIn = (table: 'ace_entries' | 'ace_runs' | 'ace_documents') =>
    queries.selectFrom(table).select('scope').distinct().where('name', '=', name);
  const rows = await scopesIn('ace_entries').union(scopesIn('ace_runs')).union(scopesIn('ace_documents')).execute();
  return rows.map(({ scope }) => decodeScope(scope));
}

export async function deleteScope(database: Database, { name, scope }: EncodedKey): Promise<number> {
  const runs = await deleteAllRuns(database, name, () => isWithin(scope));
  await database.write(async (queries) => {
    // First, since the rows' locks keep out commits.
    await queries
      .updateTable('ace_playbooks')
      .set((row) => ({ version: row('version', '+', 1), erased_in: row('version', '+', 1), revision: 0 }))
      .where('name', '=', name)
      .where(isWithin(scope))
      .execute();
    for (const table of ['ace_entries', 'ace_revisions', 'ace_votes', 'ace_vectors', 'ace_documents'] as const) {
      await queries.deleteFrom(table).where('name', '=', name).where(isWithin(scope)).execute();
    }
  });
  return runs;
}
