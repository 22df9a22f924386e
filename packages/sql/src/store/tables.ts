import type { Generated } from 'kysely';

/** Names, ids and scopes are written by `encodeKey` and `encodeScope`. A `record` is JSON text. */
interface Scoped {
  name: string;
  scope: string;
}

/** The PostgreSQL driver gives a bigint as a string, so pass what is read through `Number`. */
type BigInteger = number | string;

export interface Tables {
  ace_format: { version: number };
  ace_counters: { name: string; taken: BigInteger };
  ace_playbooks: Scoped & { version: BigInteger; revision: BigInteger };
  /** `version` is that of the commit that last wrote the entry. */
  ace_entries: Scoped & { bullet_id: string; version: BigInteger; record: string };
  ace_revisions: Scoped & { revision: BigInteger; record: string };
  ace_revision_runs: Scoped & { revision: BigInteger; run_id: string };
  ace_revision_bullets: Scoped & { revision: BigInteger; bullet_id: string };
  /** A run's votes are those with its ballot. */
  ace_votes: Scoped & { bullet_id: string; ballot: string; record: string };
  /** `content` is a JSON string. */
  ace_vectors: Scoped & { bullet_id: string; embedder_id: string; content: string; vector: Uint8Array };
  /** `bullet_ids` is a JSON array, so that a bullet's blocks are found without reading their text. */
  ace_blocks: { name: string; id: string; run_count: number; bullet_ids: string; record: string };
  ace_runs: Scoped & {
    /** The order of first writes. */
    sequence: Generated<BigInteger>;
    id: string;
    version: BigInteger;
    user_id: string | null;
    block_id: string | null;
    status: string;
    /** Epoch milliseconds. These two are null unless the run is pending. */
    ready_at: number | null;
    due_at: number | null;
    updated_at: number;
    /** The run without its block. */
    record: string;
  };
  ace_run_aliases: Scoped & { alias: string; run_sequence: BigInteger };
}
