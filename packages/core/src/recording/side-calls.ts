import type { RunPatch } from '../runs/record.ts';
import type { CallRecord } from './call.ts';
import { plain, withOwners } from './process/family.ts';
import type { Relative } from './process/shared.ts';

/** The first call of a run. */
interface FirstCall {
  run: Relative;
  input: string;
  /** The messages before it, the latest first. */
  earlier: string[];
  write(patch: RunPatch): void;
}

interface Noted extends FirstCall {
  /** Its letters and digits, made when they are first needed. */
  quote?: string;
  text?: string;
}

const windowMs = 60_000;
const maxCalls = 200;
/** A title's prompt may hold only the start of the message, and shorter texts meet by chance. */
const quoteLength = { min: 8, max: 24 };
const maxTextLength = 4000;

/** An anonymous visitor may ask the same agent the same question. Only the end of its instructions may differ. */
function isOtherAgent(side: FirstCall, main: FirstCall): boolean {
  const [a, b] = [side.run.agent, main.run.agent];
  return a.instructions || b.instructions
    ? a.instructions.slice(0, 40) !== b.instructions.slice(0, 40)
    : side.input !== main.input || a.toolNames !== b.toolNames;
}

function isSideCallOf(side: Noted, main: Noted): boolean {
  if (!isOtherAgent(side, main)) return false;
  main.quote ??= plain(main.input, 200).slice(0, quoteLength.max);
  side.text ??= plain([side.input, ...side.earlier].join('\n'), maxTextLength);
  return main.quote.length >= quoteLength.min && side.text.includes(main.quote);
}

const asPerhaps =
  (owners: Relative[]): RunPatch =>
  (run) => ({
    ...withOwners(owners)(run),
    ...(owners.some(({ userId }) => userId !== undefined) && { mayHaveUser: true }),
  });

/**
 * An app often sends a user's message to its wrapped model a second time, as for a title, and names no tenant or user
 * there. Such a call is known by the message that it quotes. That can be chance, so it is neither dropped nor moved:
 * it is marked as perhaps theirs, which keeps it from teaching others, and lets `forget` find it.
 */
export class SideCalls {
  #named: Noted[] = [];
  #unnamed: Noted[] = [];

  /** For the first call of a run that has no parent. */
  note(record: CallRecord): void {
    const { relative, exchange } = record.setup;
    const earlier = exchange.earlier.map(({ text }) => text).reverse();
    const call: FirstCall = { run: relative, input: exchange.input, earlier, write: (patch) => record.patch(patch) };
    const { since, isUnscoped, userId, agent } = call.run;
    const recent = (calls: Noted[]): Noted[] =>
      calls.filter(({ run }) => since - run.since < windowMs).slice(-maxCalls);
    [this.#named, this.#unnamed] = [recent(this.#named), recent(this.#unnamed)];
    if (!isUnscoped || userId !== undefined) {
      this.#named.push(call);
      for (const side of this.#unnamed) if (isSideCallOf(side, call)) side.write(asPerhaps([call.run]));
    } else if (agent.toolNames === '') {
      this.#unnamed.push(call);
      const owners = this.#named.filter((main) => isSideCallOf(call, main)).map(({ run }) => run);
      if (owners.length > 0) call.write(asPerhaps(owners));
    }
  }
}
