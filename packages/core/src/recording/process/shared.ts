import type { Scope } from '../../playbook/types.ts';
import type { ForgetReport } from '../../reports.ts';
import type { FeedbackRecord, RunAddress, RunRecord } from '../../runs/types.ts';
import type { Subject } from '../../store/notices.ts';

/** A request that is on its way to the model. */
export interface Flight {
  input: string;
  instructions: string;
  block: string;
  /** Absent if the call runs without ACE. */
  scope: Scope | undefined;
  since: number;
}

/** A run, as those of any other `Ace` see it. */
export interface Relative {
  address: RunAddress;
  isUnscoped: boolean;
  userId: string | undefined;
  conversationId: string | undefined;
  /** Two users of one agent have the same instructions or the same tools. */
  agent: { instructions: string; toolNames: string };
  /** What its running tools were given. */
  toolInputs: unknown[];
  /** The playbooks in which its running tools may have made a run that named no scope. */
  mayHaveCalled?: Set<string>;
  /** Where its call stands among those of the process. */
  order: number;
  since: number;
}

export interface Orphan extends Relative {
  input: string;
  output: string;
  /** Another run's tool has as good a claim to it. */
  isContested?: boolean;
  adopt(parent: Relative): void;
}

/** What one playbook does for the runs of another that its own have called. */
export interface Peer {
  has(scope: Scope, runId: string): Promise<boolean>;
  relay(scope: Scope, runId: string, feedback: FeedbackRecord[], visited: Set<string>): Promise<void>;
  forget(scope: Scope, runId: string, visited: Set<string>): Promise<ForgetReport>;
  /** Erases what the tools of another playbook's user, tenant or run have left here. Both are in one store. */
  forgetCalled(subject: Subject, visited: Set<string>): Promise<ForgetReport>;
}

export interface Successor {
  /** It, or a successor of its own, has not been closed. */
  readonly isLearning: boolean;
  notice(run?: RunRecord): void;
  handOverTo(successor: Successor): void;
}

interface Process {
  /** Under a dev server, by name and store. */
  learners?: Map<string, Successor>;
  calls: number;
  /** By layer, from the outermost. */
  flights: Set<Flight>[];
  /** The runs whose tools are running. */
  waiting: Set<Relative>;
  /** The runs that began meanwhile, and have no parent so far. */
  orphans: Set<Orphan>;
  /** By the name of their playbook. */
  peers: Map<string, WeakRef<Peer>[]>;
  /** The names that have been warned of having no store. */
  storeless?: Set<string>;
}

const key: unique symbol = Symbol.for('ace.process.1');

/**
 * What calls must know of each other, though they go through different `Ace`s or copies of core. It is the one state
 * that no `Ace` owns, and nothing in it outlasts the calls concerned for long.
 */
export function thisProcess(): Process {
  const global = globalThis as { [key]?: Process };
  global[key] ??= { calls: 0, flights: [], waiting: new Set(), orphans: new Set(), peers: new Map() };
  return global[key];
}

const maxAgeMs = 600_000;
const maxEntries = 5000;

/** Some hosts never say that a call is over. */
export function dropOld(entries: Set<{ since: number }>): void {
  for (const oldest of entries) {
    if (entries.size < maxEntries && Date.now() - oldest.since < maxAgeMs) return;
    entries.delete(oldest);
  }
}
