import { userKeyOf } from '../digest.ts';
import { isWithin } from '../playbook/scope.ts';
import { entryFingerprint } from '../playbook/state.ts';
import { hashOf } from '../playbook/text.ts';
import type { Change, Entry, ProposalRecord } from '../playbook/types.ts';
import { ownIdOf } from '../review/own-lessons.ts';
import type { Serving } from '../runs/serving.ts';
import type { RunRecord } from '../runs/types.ts';
import type { PastPlaybook } from './past-playbook.ts';

/** Why a run was not sent a lesson. The HTTP API's schema says what each means. */
export type Reason =
  | 'other-scope'
  | 'held-out'
  | 'recorded'
  | 'unpinned'
  | 'kept-block'
  | 'store-late'
  | 'stale'
  | 'not-yet'
  | 'waiting'
  | 'rejected'
  | 'retired'
  | 'retired-here'
  | 'pruned'
  | 'replaced'
  | 'repeat'
  | 'other-user'
  | 'not-own-yet'
  | 'outranked'
  | 'ranked-low'
  | 'token-budget'
  | 'exception'
  | 'under-floor'
  | 'not-near'
  | 'forgotten'
  | 'erased'
  | 'not-recorded';

export interface Why {
  reason: Reason;
  /** With `ranked-low` and `token-budget`: its place among the relevant lessons, from 1. */
  rank?: number | undefined;
  /** With `replaced` and `repeat`: the lesson that stood in its place. */
  insteadId?: string | undefined;
}

/** A proposal's id starts with the time of its making, which is all that is left of it once it is approved. */
const madeAtOf = (proposalId: string): number => Number.parseInt(proposalId.slice(2, 10), 36);

const isArrival = ({ before, after }: Change): boolean => before?.status !== 'active' && after.status === 'active';

/** Says why one run was not sent a lesson, from its record and the history. It never ranks. */
export class Reasons {
  readonly #run: RunRecord;
  readonly #serving: Serving;
  readonly #past: PastPlaybook | undefined;
  readonly #at: number;
  readonly #userKey: string | undefined;
  #visible: { ids: Set<string>; byText: Map<string, string> } | undefined;

  /** `past` is the playbook that the run's block was made from, where that was recorded. */
  constructor(run: RunRecord, past: PastPlaybook | undefined) {
    this.#run = run;
    this.#serving = run.serving ?? {};
    this.#past = past;
    this.#at = run.serving?.at ?? 0;
    this.#userKey = run.userId === undefined ? undefined : userKeyOf(run.userId);
  }

  ofLesson({ id, scope, locked }: Entry): Why {
    if (!isWithin(this.#run.scope, scope)) return { reason: 'other-scope' };
    const past = this.#past;
    if (!past) return { reason: this.#ofWholeRun() };
    // Not by `find`, which would give a tenant's note on a lesson that did not exist yet.
    const entry = past.chain.states[scope.length]?.entries.get(id);
    if (this.#run.holdout?.isHeldOut && !(entry ? entry.locked : locked)) return { reason: 'held-out' };
    if (entry && past.chain.isActive(id)) return this.#ofActive(past, entry);

    const later = past.later.get(id) ?? [];
    const unseen = later.findLast(({ at }) => at < this.#at);
    // The copy that the run was served from lacked the changes that brought it into use.
    if (unseen?.after.status === 'active' && later.some((each) => each.at < this.#at && isArrival(each))) {
      return { reason: this.#ofOldCopy() };
    }
    if (entry?.status === 'active') return { reason: 'retired-here' };
    if (entry?.supersededBy) return { reason: 'replaced', insteadId: entry.supersededBy };
    if (entry) return { reason: 'retired' };
    if (unseen) return { reason: this.#ofOldCopy() };
    const proposalId = later[0]?.proposalId;
    if (proposalId === undefined || !(madeAtOf(proposalId) <= this.#at)) return { reason: 'not-yet' };
    return { reason: this.#isOutranked(proposalId) ? 'outranked' : this.#isOwnErased() ? 'erased' : 'waiting' };
  }

  ofProposal({ id, scope, status, teachings, createdAt, updatedAt }: ProposalRecord): Why {
    if (!isWithin(this.#run.scope, scope)) return { reason: 'other-scope' };
    if (!this.#past || this.#run.holdout?.isHeldOut) return { reason: this.#ofWholeRun() };
    if (Date.parse(createdAt) > this.#at) return { reason: 'not-yet' };
    if (status === 'rejected' && Date.parse(updatedAt) <= this.#at) return { reason: 'rejected' };
    if (this.#isOutranked(id)) return { reason: 'outranked' };
    const users = teachings.filter(({ userKey }) => userKey !== undefined && userKey === this.#userKey);
    if (!users.some(({ isServed }) => isServed)) {
      return { reason: users.length === 0 && teachings.some(({ isServed }) => isServed) ? 'other-user' : 'waiting' };
    }
    const { keptFrom, isBehind, isOwnLate } = this.#serving;
    if (this.#isOwnErased()) return { reason: 'erased' };
    return { reason: keptFrom ? 'kept-block' : isBehind || isOwnLate ? 'store-late' : 'not-own-yet' };
  }

  #ofWholeRun(): Reason {
    const { withheld, keptFrom } = this.#serving;
    if (this.#run.holdout?.isHeldOut && !withheld) return 'held-out';
    return withheld ?? (!keptFrom ? 'not-recorded' : this.#run.block ? 'kept-block' : 'erased');
  }

  #ofOldCopy(): Reason {
    const { keptFrom, isBehind } = this.#serving;
    return keptFrom ? 'kept-block' : isBehind ? 'store-late' : 'stale';
  }

  #ofActive({ chain }: PastPlaybook, entry: Entry): Why {
    if (!this.#visible) {
      const visible = chain.visible();
      const byText = new Map(visible.map((each) => [entryFingerprint(each), each.id]));
      this.#visible = { ids: new Set(visible.map(({ id }) => id)), byText };
    }
    if (!this.#visible.ids.has(entry.id)) {
      return { reason: 'repeat', insteadId: this.#visible.byText.get(entryFingerprint(entry)) };
    }
    const { selection, forgotten, keptFrom } = this.#serving;
    const hash = hashOf(entry.id);
    if (forgotten?.includes(hash)) return { reason: 'forgotten' };
    const passed = selection?.passedOver.find((each) => each.hash === hash);
    if (passed) return { reason: passed.cut, rank: passed.rank };
    if (!this.#run.block) return { reason: 'erased' };
    if (keptFrom) return { reason: 'kept-block' };
    // Without `select` it would have been sent, had not `forget` rewritten the history since.
    if (!selection) return { reason: 'erased' };
    return { reason: selection.hasMore ? 'not-near' : 'under-floor' };
  }

  #isOutranked(proposalId: string): boolean {
    const userKey = this.#userKey;
    return userKey !== undefined && !!this.#serving.own?.outranked.includes(hashOf(ownIdOf(proposalId, userKey)));
  }

  #isOwnErased(): boolean {
    return !!this.#serving.own?.sent && !this.#run.ownLessons;
  }
}
