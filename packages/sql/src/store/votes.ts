import type { Commit, Store, Vote } from '@ace/core';
import { batches, lastOfEach } from './batches.ts';
import type { Queries } from './database.ts';
import { distinctKeys, type EncodedKey, encodeKey } from './encoding.ts';

export async function readVotes(
  queries: Queries,
  key: EncodedKey,
  query: Parameters<Store['readVotes']>[1],
): Promise<Vote[]> {
  const votes = queries
    .selectFrom('ace_votes')
    .select('record')
    .where((row) => row.and(key));
  const selections =
    'bulletId' in query
      ? [votes.where('bullet_id', '=', encodeKey(query.bulletId))]
      : [...batches(distinctKeys(query.ballots))].map((ballots) => votes.where('ballot', 'in', ballots));
  const rows = await Promise.all(selections.map((selection) => selection.execute()));
  return rows.flat().map(({ record }) => JSON.parse(record));
}

export async function withdrawVotes(queries: Queries, key: EncodedKey, votes: Commit['withdrawnVotes']): Promise<void> {
  for (const { bulletId, ballot } of votes) {
    await queries
      .deleteFrom('ace_votes')
      .where((row) => row.and({ ...key, bullet_id: encodeKey(bulletId), ballot: encodeKey(ballot) }))
      .execute();
  }
}

export async function writeVotes(queries: Queries, key: EncodedKey, votes: Vote[]): Promise<void> {
  const rows = lastOfEach(votes, ({ bulletId, ballot }) => JSON.stringify([bulletId, ballot])).map((vote) => ({
    ...key,
    bullet_id: encodeKey(vote.bulletId),
    ballot: encodeKey(vote.ballot),
    record: JSON.stringify(vote),
  }));
  for (const batch of batches(rows)) {
    await queries
      .insertInto('ace_votes')
      .values(batch)
      .onConflict((conflict) =>
        conflict
          .columns(['name', 'bullet_id', 'scope', 'ballot'])
          .doUpdateSet((row) => ({ record: row.ref('excluded.record') })),
      )
      .execute();
  }
}
