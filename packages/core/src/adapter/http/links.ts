import QuickLRU from 'quick-lru';
import type { Ace } from '../../ace.ts';
import { digest } from './digest.ts';
import type { ProtocolReply, ToolCall, Transcript } from './protocol.ts';
import type { Turn } from './turn.ts';

// A link is an alias that both a reply and the request that answers it can work out. Links are stored, so their
// form must not change.

/** The scope, user and conversation of a call. */
export type Owner = unknown[];

/** Ids such as `call_1` and `functions.search:0` come again in other conversations. */
const isUnique = ({ id, name }: ToolCall): boolean => /[A-Za-z\d-]{20}/.test(id.replace(name, ''));

function callLink(owner: Owner, turn: Turn, call: ToolCall | undefined): string {
  if (call && isUnique(call)) return `call:${digest(call.id)}`;
  return `call:${digest(owner, turn.history.at(-1)?.text, turn.input, call?.id, call?.name, call?.input)}`;
}

const heldLink = (holder: string, callIds: string[]): string => `held:${digest(holder, callIds.toSorted())}`;

/** Of a run that the app has named, once it has called a tool. */
export const callerLink = (runId: string): string => `caller:${digest(runId)}`;

export function openCalls({ calls, results = [] }: ProtocolReply): ToolCall[] {
  return calls.filter(({ id }) => !results.some(({ callId }) => callId === id));
}

/** The links that a request may go on from. The store is asked for the first alone. */
export function requestLinks(owner: Owner, transcript: Transcript, turn: Turn): string[] {
  const holder = transcript.previousReplyId ?? transcript.conversationId;
  const call = turn.calls.at(-1);
  if (holder && !call)
    return [
      heldLink(
        holder,
        turn.results.map(({ callId }) => callId),
      ),
    ];
  // OpenAI's helpers make up an id where the server gave none.
  return [callLink(owner, turn, call), callLink(owner, turn, call && { ...call, id: '' })];
}

/** The app may send the conversation back whole, or leave it with the server. */
export function replyLinks(owner: Owner, transcript: Transcript, turn: Turn, reply: ProtocolReply): string[] {
  const callIds = openCalls(reply).map(({ id }) => id);
  const choices = [reply.calls, ...(reply.alternatives ?? [])];
  const isWaiting = reply.outcome === 'waiting';
  const holders = transcript.isHeld && isWaiting ? [reply.id, transcript.conversationId] : [];
  const links = [
    ...choices.flatMap((calls) => (calls.length > 0 || isWaiting ? callLink(owner, turn, calls.at(-1)) : [])),
    ...holders.flatMap((holder) => (holder ? heldLink(holder, callIds) : [])),
  ];
  return [...new Set(links)];
}

export interface WaitingRun {
  runId: string;
  calls: ToolCall[];
}

const maxLinks = 2000;
const maxTwins = 100;

/**
 * The runs of this process that wait for a tool. Two loops that are alike in every byte share a link, and an alias
 * would lead both to the later run. Here each takes one of the two.
 */
export class WaitingRuns {
  static readonly #byAce = new WeakMap<Ace, WaitingRuns>();
  readonly #byLink = new QuickLRU<string, WaitingRun[]>({ maxSize: maxLinks });

  static of(ace: Ace): WaitingRuns {
    const waiting = WaitingRuns.#byAce.get(ace) ?? new WaitingRuns();
    WaitingRuns.#byAce.set(ace, waiting);
    return waiting;
  }

  add([scope]: Owner, links: string[], run: WaitingRun): void {
    for (const link of links) {
      const key = JSON.stringify([scope, link]);
      this.#byLink.set(key, [...(this.#byLink.get(key) ?? []), run].slice(-maxTwins));
    }
  }

  take([scope]: Owner, links: string[]): (WaitingRun & { link: string }) | undefined {
    for (const link of links) {
      const run = this.#byLink.get(JSON.stringify([scope, link]))?.pop();
      if (run) return { ...run, link };
    }
    return undefined;
  }
}
