import { isWaitingHere, minMatchLength, plain } from './family.ts';
import { type RecentCall, thisProcess } from './shared.ts';

// An app often sends a user's message to its wrapped model a second time, as for a title, and names no tenant or user
// there. Stored in the root, that text would outlive `forget`. Such a call is known by the message that it quotes.

const windowMs = 60_000;
const maxCalls = 200;
/** A title's prompt may hold only the start of the message. */
const quoteLength = 80;

function isSideCallOf(side: RecentCall, main: RecentCall): boolean {
  const quote = plain(main.input, quoteLength);
  return (
    quote.length >= minMatchLength &&
    side.name === main.name &&
    // An anonymous visitor may ask the same agent the same question. The end of its instructions may differ.
    (main.hasTools || side.instructions.slice(0, 40) !== main.instructions.slice(0, 40) || side.input !== main.input) &&
    // A tool's own call is a sub-agent's run.
    !isWaitingHere(main.runId) &&
    plain(side.text(), 20_000).includes(quote)
  );
}

/**
 * Notes the first call of a run. Gives the calls that have turned out to be side calls: this one, or earlier ones that
 * quoted it before it was made.
 */
export function findSideCalls(call: RecentCall, isNamed: boolean): RecentCall[] {
  const process = thisProcess();
  const isRecent = ({ since }: RecentCall): boolean => call.since - since < windowMs;
  const { named = [], unnamed = [] } = process.recent ?? {};
  const recent = { named: named.filter(isRecent).slice(-maxCalls), unnamed: unnamed.filter(isRecent).slice(-maxCalls) };
  process.recent = recent;
  if (isNamed) {
    const found = recent.unnamed.filter((other) => isSideCallOf(other, call));
    recent.unnamed = recent.unnamed.filter((other) => !found.includes(other));
    recent.named.push(call);
    return found;
  }
  if (call.hasTools) return [];
  if (recent.named.some((other) => isSideCallOf(call, other))) return [call];
  recent.unnamed.push(call);
  return [];
}
