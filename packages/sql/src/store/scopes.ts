import type { Scope } from '@ace/core';
import { sql } from 'kysely';
import type { Database, Queries } from './database.ts';
import { deleteAllRuns } from './delete-runs.ts';
import { decodeKey, decodeScope, type EncodedKey, isWithin } from './encoding.ts';
import { inSlices, sliceSize } from './slices.ts';

export async function listScopes(queries: Queries, name: string): Promise<Scope[]> {
  const scopesIn = (table: 'ace_entries' | 'ace_runs' | 'ace_documents') =>
    queries.selectFrom(table).select('scope').distinct().where('name', '=', name);
  const rows = await scopesIn('ace_entries').union(scopesIn('ace_runs')).union(scopesIn('ace_documents')).execute();
  return rows.map(({ scope }) => decodeScope(scope));
}

export async function listVersions(queries: Queries, name: string): Promise<{ scope: Scope; version: number }[]> {
  const rows = await queries
    .selectFrom('ace_playbooks')
    .select(['scope', 'version'])
    .where('name', '=', name)
    .execute();
  return rows.map(({ scope, version }) => ({ scope: decodeScope(scope), version }));
}

export async function listNames(queries: Queries): Promise<string[]> {
  const rows = await queries.selectFrom('ace_playbooks').select('name').distinct().where('revision', '>', 0).execute();
  return rows.map(({ name }) => decodeKey(name));
}

/** The tables that grow with a scope's age, and what beside the name and the scope identifies a row of each. */
const growing = {
  ace_documents: ['kind', 'id'],
  ace_votes: ['bullet_id', 'ballot'],
  ace_vectors: ['bullet_id', 'embedder_id'],
  ace_revisions: ['revision'],
};

async function deleteSlice(
  queries: Queries,
  { name, scope }: EncodedKey,
  table: keyof typeof growing,
): Promise<number> {
  const key = sql.join(['name', 'scope', ...growing[table]].map((column) => sql.ref(column)));
  const slice = sql`select ${key} from ${sql.table(table)} where name = ${name} and ${isWithin(scope)} limit ${sliceSize}`;
  const deletion = queries.deleteFrom(table).where(sql<boolean>`(${key}) in (${slice})`);
  return Number((await deletion.executeTakeFirstOrThrow()).numDeletedRows);
}

export async function deleteScope(database: Database, { name, scope }: EncodedKey): Promise<number> {
  const runs = await deleteAllRuns(database, name, () => isWithin(scope));
  const tables = Object.keys(growing) as (keyof typeof growing)[];
  for (const table of tables) {
    await inSlices(() => database.write((queries) => deleteSlice(queries, { name, scope }, table)), sliceSize);
  }
  await database.write(async (queries) => {
    // First, since the rows' locks keep out commits.
    await queries
      .updateTable('ace_playbooks')
      .set((row) => ({ version: row('version', '+', 1), erased_in: row('version', '+', 1), revision: 0 }))
      .where('name', '=', name)
      .where(isWithin(scope))
      .execute();
    for (const table of ['ace_entries' as const, ...tables]) {
      await queries.deleteFrom(table).where('name', '=', name).where(isWithin(scope)).execute();
    }
  });
  return runs;
}
