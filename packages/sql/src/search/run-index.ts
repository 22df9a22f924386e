import { crc32 } from 'node:zlib';
import type { RunPage, RunRecord, TermQuery } from '@ace/core';
import { sql } from 'kysely';
import type { Database, Queries, TermIndex } from '../store/database.ts';
import { readRunsAt } from '../store/read-runs.ts';
import { rest } from '../store/slices.ts';
import { listOlderRuns, readBacklog, takeUnindexed } from './unindexed.ts';

type TermsOf = (run: RunRecord) => string[];

/** What one transaction indexes. On SQLite it holds the event loop. */
const slice = { runs: 50, terms: 10_000 };

/**
 * The index holds a number for each term, so no engine applies its own idea of a word, and no query can hold an
 * operator. Two terms may share a number, which costs core one run too many to test.
 */
export function numbersOf(name: string, terms: string[]): number[] {
  const seed = crc32(`${name}"`);
  return terms.map((term) => crc32(term, seed) >>> 1);
}

export async function indexRuns(database: Database, name: string, termsOf: TermsOf): Promise<boolean> {
  const { hasListed, hasOlder } = await database.read((queries) => readBacklog(queries, name));
  if (!hasListed && !hasOlder) return false;
  const { isCut } = hasListed
    ? await database.write((queries) => indexSlice(queries, database.termIndex, name, termsOf))
    : { isCut: false };
  if (!isCut && !hasOlder) return false;
  if (!isCut) await database.write((queries) => listOlderRuns(queries, database.termIndex));
  await rest();
  return true;
}

async function indexSlice(
  queries: Queries,
  index: TermIndex,
  name: string,
  termsOf: TermsOf,
): Promise<{ isCut: boolean }> {
  const sequences = await takeUnindexed(queries, index, name, slice.runs);
  if (sequences.length === 0) return { isCut: false };
  const rows: { rowid: number; terms: string }[] = [];
  let count = 0;
  for (const [at, run] of (await readRunsAt(queries, name, sequences)).toReversed().entries()) {
    const terms = numbersOf(name, termsOf(run));
    rows.push({ rowid: sequences[at] as number, terms: index.encode(terms) });
    count += terms.length;
    if (count >= slice.terms) break;
  }
  const done = rows.map(({ rowid }) => rowid);
  await queries.insertInto('ace_run_terms').values(rows).execute();
  await queries.deleteFrom('ace_unindexed_runs').where('run_sequence', 'in', done).execute();
  return { isCut: rows.length < sequences.length || sequences.length === slice.runs };
}

export function findRuns(
  database: Database,
  name: string,
  { terms, before = Number.MAX_SAFE_INTEGER, limit }: TermQuery,
): Promise<RunPage> {
  const numbers = terms.map((anyOf) => numbersOf(name, anyOf));
  return database.read(async (queries) => {
    const unindexed = queries
      .selectFrom('ace_unindexed_runs')
      .select('run_sequence')
      .where('name', '=', name)
      .where('run_sequence', '<', before)
      .orderBy('run_sequence', 'desc')
      .limit(limit);
    // One statement, so that a run is seen on one side or the other.
    const { rows } = await sql<{ sequence: number }>`
      select rowid as sequence from (${database.termIndex.select(queries, { terms: numbers, before, limit })}) as found
      union select run_sequence from ${unindexed} as unindexed
      order by sequence desc limit ${limit}`.execute(queries);
    const sequences = rows.map(({ sequence }) => sequence);
    return { runs: rows.length > 0 ? await readRunsAt(queries, name, sequences) : [], next: sequences[limit - 1] };
  });
}
