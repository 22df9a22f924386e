import type { Chain } from '../playbook/chain.ts';
import { scopeKey } from '../playbook/scope.ts';
import type { Revision, Scope } from '../playbook/types.ts';
import { isOutranked } from '../review/own-lessons.ts';
import { contentOf, toProposal } from '../review/proposal-record.ts';
import type { Proposals } from '../review/proposals.ts';
import { textOf } from '../review/teaching.ts';
import { isLearnedUpTo } from '../runs/merge-feedback.ts';
import { heardOf } from '../runs/speaker.ts';
import type { FeedbackOutcome, FeedbackRecord, RunRecord } from '../runs/types.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import type { Playbooks } from '../store/playbooks.ts';

export interface OutcomeParts {
  cache: PlaybookCache;
  playbooks: Playbooks;
  proposals: Proposals;
}

interface Outcome {
  outcome: FeedbackOutcome;
  reason: string;
}

const learned = (reason: string): Outcome => ({ outcome: 'learned', reason });
const refused = (reason: string): Outcome => ({ outcome: 'refused', reason });

/** What has become of feedback. It is worked out on reading, so there is always exactly one outcome. One serves one query. */
export class Outcomes {
  readonly #parts: OutcomeParts;
  readonly #chains = new Map<string, Promise<Chain>>();
  readonly #histories = new Map<string, Promise<Revision[]>>();

  constructor(parts: OutcomeParts) {
    this.#parts = parts;
  }

  async of(run: RunRecord, feedback: FeedbackRecord): Promise<Outcome> {
    const { status, reason, signals, isRetracted } = run.learning;
    if (feedback.withdrawnAt) return { outcome: 'withdrawn', reason: 'its giver withdrew or reversed it' };
    if (run.input === undefined) {
      return { outcome: 'unmatched', reason: 'this scope has no run by that name. Check the id and the `scope`' };
    }
    if (!isRetracted && isLearnedUpTo(run, feedback.lastSignal ?? signals)) {
      if (!heardOf(run).includes(feedback)) return refused('trusted feedback on the same run outranks it');
      const ofLesson = await this.#ofLesson(run);
      if (ofLesson.outcome !== 'refused' || status !== 'pending') return ofLesson;
    }
    if (status === 'pending') return { outcome: 'pending', reason: reason ?? 'its run is in line to be learned from' };
    return refused(reason ?? 'its run was not learned from');
  }

  async #ofLesson({ id, scope, learning, reflection }: RunRecord): Promise<Outcome> {
    if (!learning.taught) return learned('its run has been learned from');
    const { bulletIds, proposalIds, refusals } = learning.taught;
    const chain = bulletIds.length + proposalIds.length > 0 ? await this.#chainOf(scope) : undefined;
    const inPlaybook = (ids: string[]): Outcome => {
      const stateOf = (each: string): string =>
        chain?.isActive(each) ? '' : chain?.find(each) ? ' (now retired)' : ' (now erased)';
      return learned(`it went into the playbook: ${ids.map((each) => each + stateOf(each)).join(', ')}`);
    };
    if (bulletIds.length > 0) return inPlaybook(bulletIds);

    const filed = await Promise.all(proposalIds.map((each) => this.#parts.proposals.find(scope, each)));
    const records = filed.flatMap((each) => each?.record ?? []);
    const teaching = records.filter(({ teachings }) => teachings.some(({ runIds }) => runIds.includes(id)));
    const waiting = teaching.find(({ status }) => status === 'waiting');
    const own = waiting?.teachings.find(({ runIds, isServed }) => isServed && runIds.includes(id));
    if (waiting && chain) {
      if (own && !(await isOutranked(chain, textOf(own)))) {
        // Each of a run's corrections may have taught one.
        const ids = teaching.flatMap((record) => (record.status === 'waiting' ? record.id : [])).join(' and ');
        return learned(`it is this user's own lesson, ${ids}, until others confirm it or a person approves it`);
      }
      const isHeld = waiting.flags.length === 0 && (await isOutranked(chain, contentOf(waiting.operation) ?? ''));
      const reasons = [...toProposal(chain, waiting).reasons, ...(isHeld ? ['a shared bullet outranks it'] : [])];
      return { outcome: 'waiting', reason: `${waiting.id} waits: ${reasons.join('; ')}` };
    }
    if (teaching[0]) return refused(`a person rejected its lesson, ${teaching[0].id}`);
    if (proposalIds.length > 0) {
      const changes = (await this.#historyOf(scope)).flatMap((revision) => revision.changes);
      const made = changes.findLast(({ proposalId }) => proposalIds.includes(proposalId ?? ''));
      return made ? inPlaybook([made.after.id]) : refused('its lesson made room for a newer one, or was dismissed');
    }
    if (refusals.length > 0) return refused(refusals.join('; '));
    if (reflection?.bulletTags.length) return learned('it counted as votes on the bullets that its run was sent');
    return refused(reflection?.keyInsight ? 'the Curator left its lesson out' : 'the Reflector found no lesson in it');
  }

  #chainOf(scope: Scope): Promise<Chain> {
    const chain = this.#chains.get(scopeKey(scope)) ?? this.#parts.cache.fresh(scope);
    this.#chains.set(scopeKey(scope), chain);
    return chain;
  }

  #historyOf(scope: Scope): Promise<Revision[]> {
    const history = this.#histories.get(scopeKey(scope)) ?? this.#parts.playbooks.history(scope, { after: 0 });
    this.#histories.set(scopeKey(scope), history);
    return history;
  }
}
