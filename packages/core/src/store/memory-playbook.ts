import type { Entry, Revision, Vote } from '../playbook/types.ts';
import type { Commit, Erasure, PlaybookChanges, VectorRecord } from './store.ts';

/** A reader that is further behind is served by a walk over the entries. */
const maxRecentCommits = 100;

/** All that the memory store keeps for one scope, but for its runs and documents. */
export class MemoryPlaybook {
  version = 0;
  #erasedIn: number | undefined;
  readonly #entries = new Map<string, { entry: Entry; version: number }>();
  /** The ids that each of the latest commits wrote, so that catching up costs no more than the change. */
  readonly #recent: string[][] = [];
  #history: Revision[] = [];
  readonly #votesByBallot = new Map<string, Map<string, Vote>>();
  /** By bullet, then by embedder. */
  readonly #vectors = new Map<string, Map<string, VectorRecord>>();

  get hasEntries(): boolean {
    return this.#entries.size > 0;
  }

  changesSince(since: number): PlaybookChanges {
    const first = this.#recent.length - (this.version - since);
    const ids = first < 0 ? this.#entries.keys() : new Set(this.#recent.slice(first).flat());
    const rows = [...ids].flatMap((id) => this.#entries.get(id) ?? []);
    return {
      version: this.version,
      revision: this.#history.at(-1)?.revision ?? 0,
      entries: rows.filter(({ version }) => version > since).map(({ entry }) => entry),
      ...(this.#erasedIn && { erasedIn: this.#erasedIn }),
    };
  }

  commit({ entries, revision, withdrawnVotes, votes, erase }: Commit): void {
    this.version += 1;
    if (this.#recent.push(entries.map(({ id }) => id)) > maxRecentCommits) this.#recent.shift();
    for (const entry of entries) this.#entries.set(entry.id, { entry, version: this.version });
    for (const { id } of entries) if (this.#entries.get(id)?.entry.status === 'retired') this.#vectors.delete(id);
    if (revision) this.#history.push(revision);
    for (const { ballot, bulletId } of withdrawnVotes) this.#votesByBallot.get(ballot)?.delete(bulletId);
    for (const vote of votes) {
      const cast = this.#votesByBallot.get(vote.ballot) ?? new Map<string, Vote>();
      this.#votesByBallot.set(vote.ballot, cast.set(vote.bulletId, vote));
    }
    if (erase) this.#erase(erase);
  }

  /** What `deleteScope` leaves in its place. */
  emptied(): MemoryPlaybook {
    const emptied = new MemoryPlaybook();
    if (this.version === 0) return emptied;
    emptied.version = this.version + 1;
    emptied.#erasedIn = emptied.version;
    return emptied;
  }

  history(after: number, limit: number = Number.POSITIVE_INFINITY): Revision[] {
    const first = this.#history.findLastIndex(({ revision }) => revision <= after) + 1;
    return this.#history.slice(first, first + limit);
  }

  votesOn(bulletId: string): Vote[] {
    return [...this.#votesByBallot.values()].flatMap((votes) => votes.get(bulletId) ?? []);
  }

  votesOf(ballots: string[]): Vote[] {
    return [...new Set(ballots)].flatMap((ballot) => [...(this.#votesByBallot.get(ballot)?.values() ?? [])]);
  }

  readVectors(embedderId: string, bulletIds: string[]): VectorRecord[] {
    return [...new Set(bulletIds)].flatMap((id) => this.#vectors.get(id)?.get(embedderId) ?? []);
  }

  writeVectors(embedderId: string, records: VectorRecord[]): void {
    for (const record of records) {
      const vectors = this.#vectors.get(record.bulletId) ?? new Map<string, VectorRecord>();
      this.#vectors.set(record.bulletId, vectors.set(embedderId, record));
    }
  }

  #erase({ entryIds, textIds, revisions }: Erasure): void {
    this.#erasedIn = this.version;
    for (const id of entryIds) {
      this.#entries.delete(id);
      for (const votes of this.#votesByBallot.values()) votes.delete(id);
    }
    for (const id of textIds) this.#vectors.delete(id);
    const replacements = new Map(revisions.map((revision) => [revision.revision, revision]));
    this.#history = this.#history.map((stored) => replacements.get(stored.revision) ?? stored);
  }
}
