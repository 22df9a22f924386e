import type { AceError } from './errors.ts';
import type { Applied, Proposal, Rejected, Scope } from './playbook/types.ts';

export interface LearnReport {
  /** Run ids, by what became of them. */
  learned: string[];
  skipped: string[];
  /** These are kept, and `errors` says why they failed. */
  failed: string[];
  /** Given to `learn` with an id that was already stored, and so left as they were. */
  known: string[];
  /** Given to `learn` but not stored, since `forget` has erased them, their user or their scope. */
  forgotten: string[];
  applied: Applied[];
  rejected: Rejected[];
  /** The changes that wait: new proposals, and those that were taught again. */
  proposed: Proposal[];
  errors: AceError[];
}

/** How many of each were erased. */
export interface ForgetReport {
  /** False if nothing was there to erase: the subject is mistaken, never had a run, or is forgotten already. */
  found: boolean;
  /** Runs that had expired are not counted, though what they taught is. */
  runs: number;
  bullets: number;
  /** Bullets that went back to an earlier text. */
  reverted: number;
  votes: number;
  proposals: number;
  /**
   * Each bullet that it concerned. `reworded` has other runs' words for the same lesson now. `kept` has a text of its
   * own, such as a person's, and only its history has changed.
   */
  changes: {
    scope: Scope;
    bulletId: string;
    change: 'erased' | 'reverted' | 'reworded' | 'restored' | 'retired' | 'kept';
    byPerson: boolean;
  }[];
}
