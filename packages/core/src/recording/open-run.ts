import { withOwnLessons } from '../playbook/render.ts';
import type { Scope } from '../playbook/types.ts';
import type { Opening } from '../runs/opening.ts';
import type { RunPatch, RunStart } from '../runs/record.ts';
import { snapshotText, wholeText } from '../runs/text.ts';
import type { Block, Outcome, RunRecord, Step } from '../runs/types.ts';
import type { Relative } from './process/shared.ts';
import type { Progress } from './progress.ts';

export interface Identity {
  scope: Scope;
  /** The scope is the root only because none was named. */
  isUnscoped: boolean;
  userId: string | undefined;
  conversationId: string | undefined;
}

export interface Served extends Pick<RunRecord, 'revision' | 'revisionsAbove' | 'serving' | 'holdout' | 'ownLessons'> {
  block: Block;
}

/** What is added to a request. */
export const sentOf = ({ block, ownLessons }: Served): Pick<Block, 'text' | 'placement'> => ({
  text: withOwnLessons(block.text, ownLessons?.text),
  placement: block.placement,
});

/** What this process knows of a run that may go on. */
export interface OpenRun {
  readonly id: string;
  readonly identity: Identity;
  /** When this process first saw it. */
  readonly startedAt: number;
  readonly progress: Progress;
  /** Absent until it has been given a block, and once `forget` has erased that. */
  served: Promise<Served> | undefined;
  /** Whether its start has gone to a sink. */
  isWritten: boolean;
  /** How other runs see it, from its latest call on. */
  relative?: Relative | undefined;
  /** Whether the host has named its parent. */
  hasParent?: boolean | undefined;
  /** A call of it has been counted, or it had ended before this process saw it. */
  isBilled?: boolean | undefined;
}

/** What a run is stored with at first. Its texts are snapshots. */
export interface Start extends Served, Pick<RunStart, 'givenId' | 'parent' | 'replaces'> {
  opening: Opening;
  /** The run that its input replies to, for `followUps`. `null` is none, and by default it is the conversation's latest. */
  previousRunId?: string | null | undefined;
  /** The reply that it follows in a conversation that the server holds, with its run's id if this process knows that. */
  heldAfter?: { replyId: string; runId: string | undefined } | undefined;
  /** No run is stored under its id, unless another process has just begun it too. */
  isNew: boolean;
}

interface Ending {
  outcome: Outcome;
  output: string | undefined;
  /** The output with nothing cut, for `metric`. */
  answer?: string | undefined;
}

export function endingOf(outcome: Outcome, output: unknown): Ending {
  const answer = output === undefined ? undefined : wholeText(output);
  return { outcome, answer, output: answer && snapshotText(answer) };
}

/** News of a run. Its texts are snapshots, and not yet redacted. */
export interface RunChange {
  /** Steps that the request brought along from another run. */
  copied?: Step[] | undefined;
  steps?: Step[] | undefined;
  /** The steps only correct earlier ones, so the run's outcome stands. */
  isRevision?: boolean | undefined;
  aliases?: string[] | undefined;
  ending?: Ending | undefined;
  /** Why the app cannot use the answer, if it cannot. */
  refusal?: (() => string | undefined | Promise<string | undefined>) | undefined;
  /** For fields that hold no text of a user's. */
  patch?: RunPatch | undefined;
}

/** Where a run's news goes: to the store, to a training trial, or nowhere. */
export interface RunSink {
  /** An ending also does what `release` does. */
  write(change: RunChange): void;
  /** Waits for what was written, though never past the deadline. */
  stored(): Promise<unknown>;
  /** Lets `waitUntil` go, once all that was written is stored. */
  release(): void;
}

export const nowhere: RunSink = { write: () => undefined, stored: async () => undefined, release: () => undefined };
