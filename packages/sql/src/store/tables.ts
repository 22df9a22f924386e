import type { Generated } from 'kysely';

/** Names, ids and scopes are written by `encodeKey` and `encodeScope`. A `record` is JSON text. */
interface Scoped {
  name: string;
  scope: string;
}

export interface Tables {
  ace_format: { version: number };
  ace_counters: { name: string; taken: number };
  ace_playbooks: Scoped & { version: number; revision: number; erased_in: number | null };
  /** `version` is that of the commit that last wrote the entry. */
  ace_entries: Scoped & { bullet_id: string; version: number; record: string };
  ace_revisions: Scoped & { revision: number; record: string };
  /** A run's votes are those with its ballot. */
  ace_votes: Scoped & { bullet_id: string; ballot: string; record: string };
  /** `content` is a JSON string. */
  ace_vectors: Scoped & { bullet_id: string; embedder_id: string; content: string; vector: Uint8Array };
  /** `bullet_ids` is a JSON array, and `record` the rest of the block, so that erasing need not read the text. */
  ace_blocks: { name: string; id: string; run_count: number; bullet_ids: string; record: string };
  /** A long field of a run, or a slice of one, as JSON text. `uses` is how often `ace_runs.pieces` lists its hash. */
  ace_pieces: { name: string; hash: string; uses: number; value: string };
  /** `value` is JSON text. */
  ace_documents: Scoped & { kind: string; id: string; version: number; value: string };
  ace_runs: Scoped & {
    /** The order of first writes. */
    sequence: Generated<number>;
    id: string;
    version: number;
    user_id: string | null;
    block_id: string | null;
    status: string;
    /** Epoch milliseconds. These two are null unless the run is pending. */
    ready_at: number | null;
    due_at: number | null;
    updated_at: number;
    /** The run without its block and its long fields. Erasing a block raises the version in its column alone. */
    record: string;
    /** Where the long fields are, as `splitRun` gives it. */
    pieces: string | null;
  };
  /** The runs whose terms are still to be put in `ace_run_terms`. */
  ace_unindexed_runs: { name: string; run_sequence: number };
  /** The runs up to this number are of format 1, and are not yet listed in `ace_unindexed_runs`. One row. */
  ace_older_runs: { up_to: number };
  /** `rowid` is the run's `sequence`, under the name that FTS5 gives it. `terms` is as by `TermIndex.encode`. */
  ace_run_terms: { rowid: number; terms: string };
  ace_run_aliases: Scoped & { alias: string; run_sequence: number };
}
