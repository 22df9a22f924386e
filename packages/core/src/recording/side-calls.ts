import { isWaitingHere, minMatchLength, plain } from './process/family.ts';

/** The first call of a run. */
export interface FirstCall {
  runId: string;
  instructions: string;
  input: string;
  hasTools: boolean;
  /** All that it was told and asked. */
  text(): string;
  /** Keeps the run out of the store. */
  discard(): void;
  since: number;
}

const windowMs = 60_000;
const maxCalls = 200;
/** A title's prompt may hold only the start of the message. */
const quoteLength = 80;

/** An anonymous visitor may ask the same agent the same question. Only the end of its instructions may differ. */
const isOtherAgent = (a: FirstCall, b: FirstCall): boolean =>
  a.instructions || b.instructions
    ? a.instructions.slice(0, 40) !== b.instructions.slice(0, 40)
    : a.input !== b.input || a.hasTools !== b.hasTools;

function isSideCallOf(side: FirstCall, main: FirstCall): boolean {
  if (!isOtherAgent(side, main)) return false;
  const quote = plain(main.input, quoteLength);
  // A tool's own call is a sub-agent's run.
  return quote.length >= minMatchLength && plain(side.text(), 20_000).includes(quote) && !isWaitingHere(main.runId);
}

/**
 * An app often sends a user's message to its wrapped model a second time, as for a title, and names no tenant or user
 * there. Stored in the root, that text would outlive `forget`. Such a call is known by the message that it quotes.
 */
export class SideCalls {
  #named: FirstCall[] = [];
  #unnamed: FirstCall[] = [];

  /** Discards this call if it is a side call, and the earlier ones that turn out to have quoted it. */
  note(call: FirstCall, isNamed: boolean): void {
    const recent = (calls: FirstCall[]): FirstCall[] =>
      calls.filter(({ since }) => call.since - since < windowMs).slice(-maxCalls);
    [this.#named, this.#unnamed] = [recent(this.#named), recent(this.#unnamed)];
    if (isNamed) {
      const found = this.#unnamed.filter((other) => isSideCallOf(other, call));
      for (const side of found) side.discard();
      this.#unnamed = this.#unnamed.filter((other) => !found.includes(other));
      this.#named.push(call);
    } else if (!call.hasTools) {
      if (this.#named.some((other) => isSideCallOf(call, other))) call.discard();
      else this.#unnamed.push(call);
    }
  }
}
