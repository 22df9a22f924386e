import type { Chain } from '../playbook/chain.ts';
import { oncePerScope } from '../playbook/scope.ts';
import type { ProposalRecord } from '../playbook/types.ts';
import { isOutranked } from '../review/own-lessons.ts';
import { contentOf, toProposal } from '../review/proposal-record.ts';
import type { Proposals } from '../review/proposals.ts';
import { isLearnedUpTo } from '../runs/merge-feedback.ts';
import { possibleResults, type RunResult, type TaughtLesson } from '../runs/result.ts';
import { heardOf } from '../runs/speaker.ts';
import type { FeedbackRecord, Learning, RunRecord, TrackedFeedback } from '../runs/types.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import type { Playbooks } from '../store/playbooks.ts';

export interface OutcomeParts {
  cache: PlaybookCache;
  playbooks: Playbooks;
  proposals: Proposals;
}

type Taught = NonNullable<Learning['taught']>;
type Tracked = Pick<TrackedFeedback, 'outcome' | 'reason' | 'lessons'>;
type Drawn = RunResult & { kind: 'learned' | 'waiting' | 'refused' | 'no-lesson' };

const refused = (reason: string): Drawn => ({ kind: 'refused', reason, lessons: [] });

const usualReasons = {
  none: 'it has had no feedback, and no tool has failed',
  pending: 'it is in line to be learned from',
  skipped: 'it was not learned from',
  failed: 'it could not be learned from',
};

function inPlaybook(chain: Chain, id: string): TaughtLesson {
  const entry = chain.find(id);
  if (!entry) return { id, kind: 'lesson', state: 'erased' };
  if (chain.isActive(id)) return { id, kind: 'lesson', state: 'live', content: entry.content };
  // What a scope above has withdrawn is no longer shared.
  return { id, kind: 'lesson', state: 'retired', ...(chain.state.owns(entry) && { content: entry.content }) };
}

/** In this run's own words, since another user's may lead the proposal. */
async function proposedBy(runId: string, chain: Chain, record: ProposalRecord): Promise<Drawn | undefined> {
  const teachings = record.teachings.filter(({ runIds }) => runIds.includes(runId));
  const teaching = teachings.find(({ isServed }) => isServed) ?? teachings[0];
  if (!teaching) return undefined;
  const content = contentOf(teaching.operation);
  const as = (state: TaughtLesson['state']): TaughtLesson[] => [{ id: record.id, kind: 'proposal', state, content }];
  if (record.status === 'rejected') return { ...refused('a person rejected its lesson'), lessons: as('rejected') };
  const isHeld = (teaching.isServed || record.flags.length === 0) && (await isOutranked(chain, content ?? ''));
  if (teaching.isServed && !isHeld) {
    const reason = "it is this user's own lesson, until others confirm it or a person approves it";
    return { kind: 'learned', reason, lessons: as('own') };
  }
  const reasons = [...toProposal(chain, record).reasons, ...(isHeld ? ['a shared lesson outranks it'] : [])];
  return { kind: 'waiting', reason: `its lesson waits: ${reasons.join('; ')}`, lessons: as('waiting') };
}

/** What has come of runs and feedback. It is worked out on reading, so each has exactly one outcome. One serves one query. */
export class Outcomes {
  readonly #parts: OutcomeParts;
  readonly #chainOf = oncePerScope((scope) => this.#parts.cache.fresh(scope));
  readonly #historyOf = oncePerScope((scope) => this.#parts.playbooks.history(scope, { after: 0 }));
  readonly #queueOf = oncePerScope((scope) => this.#parts.proposals.queued(scope));
  readonly #drawn = new WeakMap<Learning, Promise<Drawn>>();

  constructor(parts: OutcomeParts) {
    this.#parts = parts;
  }

  async ofRun(run: RunRecord): Promise<RunResult> {
    const { status, reason } = run.learning;
    if (run.input === undefined) return { kind: status, reason: 'only its feedback has arrived', lessons: [] };
    const drawn = await this.#drawnFrom(run);
    // What its earlier feedback taught still stands.
    return status === 'learned' ? drawn : { ...drawn, kind: status, reason: reason ?? usualReasons[status] };
  }

  async of(run: RunRecord, feedback: FeedbackRecord): Promise<Tracked> {
    const { status, reason, signals, isRetracted } = run.learning;
    const lessons: TaughtLesson[] = [];
    if (feedback.withdrawnAt) return { outcome: 'withdrawn', reason: 'its giver withdrew or reversed it', lessons };
    if (run.input === undefined) {
      const reason = 'this scope has no run by that name. Check the id and the scope';
      return { outcome: 'unmatched', reason, lessons };
    }
    if (!isRetracted && isLearnedUpTo(run, feedback.lastSignal ?? signals)) {
      if (!heardOf(run).includes(feedback)) {
        return { outcome: 'refused', reason: 'trusted feedback on the same run outranks it', lessons };
      }
      const { kind, ...drawn } = await this.#drawnFrom(run);
      if (kind === 'learned' || kind === 'waiting') return { outcome: kind, ...drawn };
      const { proposalIds = [], refusals = [] } = run.learning.taught ?? {};
      if (run.reflection?.bulletTags.length && proposalIds.length + refusals.length + drawn.lessons.length === 0) {
        return { outcome: 'learned', reason: 'it counted as votes on the lessons that its run was sent', lessons };
      }
      if (status !== 'pending') return { outcome: 'refused', ...drawn };
    }
    if (status !== 'pending') return { outcome: 'refused', reason: reason ?? 'its run was not learned from', lessons };
    return { outcome: 'pending', reason: reason ?? 'its run is in line to be learned from', lessons };
  }

  #drawnFrom(run: RunRecord): Promise<Drawn> {
    const drawn = this.#drawn.get(run.learning) ?? this.#follow(run);
    this.#drawn.set(run.learning, drawn);
    return drawn;
  }

  /** Follows the run's lesson to where it is now. */
  async #follow(run: RunRecord): Promise<Drawn> {
    const { id, scope, learning, reflection } = run;
    const { bulletIds, proposalIds, refusals } = learning.taught ?? (await this.#traced(run));
    if (bulletIds.length + proposalIds.length === 0) {
      if (refusals.length > 0) return refused(refusals.join('; '));
      if (reflection?.keyInsight) return refused('the Curator left its lesson out');
      return { kind: 'no-lesson', reason: 'the Reflector found no lesson in it', lessons: [] };
    }

    const chain = await this.#chainOf(scope);
    const filed = await Promise.all(proposalIds.map((each) => this.#parts.proposals.find(scope, each)));
    const proposed = await Promise.all(filed.map((each) => each && proposedBy(id, chain, each.record)));
    const gone = proposalIds.filter((_, at) => !filed[at]);
    const changes = gone.length > 0 ? (await this.#historyOf(scope)).flatMap((revision) => revision.changes) : [];
    const approved = gone.flatMap((each) => changes.find(({ proposalId }) => proposalId === each)?.after.id ?? []);
    const shared = [...new Set([...bulletIds, ...approved])].map((each) => inPlaybook(chain, each));
    // Each of a run's corrections may have taught one.
    const lessons = [...shared, ...proposed.flatMap((each) => each?.lessons ?? [])];
    if (shared.length > 0) {
      // Retiring a lesson may be all that the run did.
      const isLive = shared.some(({ state }) => state === 'live');
      const reason = isLive ? 'it went into the playbook' : 'it changed the playbook, but has no live lesson';
      return { kind: 'learned', reason, lessons };
    }
    const [best] = ['learned', 'waiting', 'refused'].flatMap(
      (kind) => proposed.find((each) => each?.kind === kind) ?? [],
    );
    return best ? { ...best, lessons } : refused('its lesson made room for a newer one, or was dismissed');
  }

  /** Release 0.1.0 did not note what a run taught, but its lessons and proposals name their runs. */
  async #traced(run: RunRecord): Promise<Taught> {
    const { id, scope } = run;
    if (!possibleResults(run).includes('learned')) return { bulletIds: [], proposalIds: [], refusals: [] };
    const chain = await this.#chainOf(scope);
    const queued = await this.#queueOf(scope);
    return {
      bulletIds: [...chain.state.entries.values()].flatMap((entry) => (entry.sources.includes(id) ? entry.id : [])),
      proposalIds: queued.flatMap(({ record }) => (record.runIds.includes(id) ? record.id : [])),
      refusals: ['no lesson names it as a source, and the release that stored it did not record why'],
    };
  }
}
