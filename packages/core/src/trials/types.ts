import type { Entry } from '../playbook/types.ts';
import type { RunRecord, Step } from '../runs/types.ts';

/** The playbook that one answer is given with. */
export interface Sent {
  bullets: readonly Entry[];
  /** The whole block, with the user's own lessons. */
  text: string;
  /** An earlier answer to this very block will not do. */
  isAgain?: boolean;
}

export interface Answer {
  output: string;
  steps: Step[];
  /** A replay ended on a call that the record lacks. */
  isPartial?: boolean | undefined;
  /** A metric's, where one scored it. */
  score?: number | undefined;
}

/** What is left of the calls that one lesson may cost. */
export class Allowance {
  #left: number;

  constructor(calls: number) {
    this.#left = calls;
  }

  get left(): number {
    return this.#left;
  }

  has(calls: number): boolean {
    return this.#left >= calls;
  }

  take(): boolean {
    if (this.#left <= 0) return false;
    this.#left -= 1;
    return true;
  }
}

/** Answers a run again. It gives nothing where it cannot. */
export type Answerer = (run: RunRecord, sent: Sent, allowance: Allowance) => Promise<Answer | undefined>;
