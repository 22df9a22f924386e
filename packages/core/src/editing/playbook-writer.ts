import pLimit, { type LimitFunction } from 'p-limit';
import type { Events } from '../events.ts';
import { runPaced } from '../pacer.ts';
import { Draft, type Rules } from '../playbook/draft.ts';
import { type Delta, type MergeResult, merge } from '../playbook/merge.ts';
import { contentSchema } from '../playbook/operation-schema.ts';
import { ballotOf } from '../playbook/operations.ts';
import { prune } from '../playbook/refine.ts';
import { scopeKey } from '../playbook/scope.ts';
import type { Proposal, Rejected, Revision, Scope } from '../playbook/types.ts';
import type { PolicyKeeper } from '../policy/keeper.ts';
import type { Review } from '../review/review.ts';
import type { RunsVoice } from '../review/voices.ts';
import { wordingDocuments } from '../review/wordings.ts';
import type { RunRecord } from '../runs/types.ts';
import { combineRepeats, compareNewText, uncompared } from '../search/duplicates.ts';
import { type Embeddings, embedderFailure } from '../search/embeddings.ts';
import type { Settings } from '../settings.ts';
import { lostRace, untilWritten } from '../store/access.ts';
import type { Documents } from '../store/documents.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import type { Playbooks } from '../store/playbooks.ts';
import type { Commit } from '../store/store.ts';
import { type Teacher, traceOf } from '../store/traces.ts';

interface Parts {
  cache: PlaybookCache;
  playbooks: Playbooks;
  documents: Documents;
  embeddings: Embeddings | undefined;
  reviewOf(draft: Draft): Review;
  policy: Pick<PolicyKeeper, 'sync'>;
  events: Events;
  settings: Rules & Pick<Settings, 'refine'>;
}

type Edited = MergeResult & Pick<Commit, 'documents' | 'erase'>;

interface Plan {
  source: Revision['source'];
  by?: string | undefined;
  runIds?: string[];
  firstNumber?: number;
  /** The ballots whose votes the edit needs to know. */
  ballots?: string[];
  /** `full` whatever the `refine` option says; `none` for a playbook that has to come out exactly as given. */
  refine?: 'full' | 'none';
  /** Called again, on a newer playbook, after each lost race. */
  edit(draft: Draft, review: Review): Edited | Promise<Edited>;
  /** Whose lessons these are. By default, those of `runs`. */
  teachers?: Teacher[];
  /** The runs that lessons name as their source. They are traced, but give no support. */
  cited?: Teacher[];
  /** Runs to write in the same transaction. Called for each attempt. */
  runs?: () => Promise<RunRecord[]>;
  /** Notes on each of those what came of the edit. */
  withResult?: (run: RunRecord, draft: Draft, rejected: Rejected[]) => RunRecord;
}

interface Terms {
  /** Who teaches a learned delta. A settlement has none: it chooses between bullets that have their support. */
  voice?: RunsVoice;
  /** Runs whose earlier votes are withdrawn first, and the ballots under which those may be. */
  revoting?: { runIds: string[]; ballots: string[] };
  /** The proposals in which that voice takes back what it has taught. */
  supersededIds?: string[];
  /** Throws if the delta may not be applied to the playbook as it now is. */
  check?(draft: Draft): Promise<void>;
}

export interface Written extends MergeResult {
  revision: number;
  changes: Revision['changes'];
  proposed: Proposal[];
}

export const nothingMerged = (): MergeResult => ({ applied: [], rejected: [] });

/** The one way in which a playbook changes: edit a draft, refine it, and commit unless the playbook has moved. */
export class PlaybookWriter {
  readonly #parts: Parts;
  /** Writers in one process wait in line, as racing each other would only waste work. */
  readonly #lines = new Map<string, { queue: LimitFunction; writers: number }>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async apply(
    scope: Scope,
    delta: Delta,
    plan: Pick<Plan, 'source' | 'by' | 'runIds' | 'runs' | 'teachers' | 'cited' | 'withResult'> & Terms,
  ): Promise<Written> {
    const { voice, revoting = { runIds: [], ballots: [] }, supersededIds = [] } = plan;
    const operations = delta.operations.map(
      ({ operation, userKey }): Record<string, string | undefined> => ({ ...Object(operation), userKey }),
    );
    // An update that lost a race with another learner becomes an add.
    const adds = operations.filter(({ type }) => type === 'add' || (type === 'update' && plan.source === 'learned'));
    const firstNumber = adds.length > 0 ? await this.reserveNumbers(adds.length) : 0;
    const cast = operations.filter(({ type }) => type === 'vote').map(ballotOf);
    const edits = operations.filter(({ type }) => type !== 'vote');
    const lessons = edits.flatMap(({ content }) => contentSchema.safeParse(content).data ?? []);
    const proposalIds = delta.operations.flatMap(({ repeats = [] }) => repeats);
    return this.write(scope, {
      ...plan,
      firstNumber,
      ballots: [...new Set([...revoting.ballots, ...cast])].filter((ballot) => ballot !== undefined),
      async edit(draft, review) {
        await plan.check?.(draft);
        for (const vote of draft.context.priorVotes)
          if (revoting.runIds.includes(vote.runId ?? '')) draft.withdrawVote(vote);
        for (const id of supersededIds) {
          const queue = await review.open([id]);
          const record = queue.get(id);
          if (record?.status === 'waiting') queue.dropTeachings(record, ({ userKey }) => userKey === voice?.userKey);
        }
        const isGated = plan.source === 'learned' && edits.length > 0;
        return merge(draft, delta, isGated ? await review.gate(lessons, voice, proposalIds) : undefined);
      },
    });
  }

  reserveNumbers(count: number): Promise<number> {
    return this.#parts.playbooks.reserveNumbers(count);
  }

  async write(scope: Scope, plan: Plan): Promise<Written> {
    const line = this.#lines.get(scopeKey(scope)) ?? { queue: pLimit(1), writers: 0 };
    this.#lines.set(scopeKey(scope), line);
    line.writers += 1;
    try {
      return await line.queue(async () => {
        await this.#parts.policy.sync();
        return untilWritten(() => this.#attempt(scope, plan));
      });
    } finally {
      if (--line.writers === 0) this.#lines.delete(scopeKey(scope));
    }
  }

  async #attempt(scope: Scope, plan: Plan): Promise<Written | typeof lostRace> {
    const { cache, playbooks, embeddings, events, settings } = this.#parts;
    const { source, by, runIds = [], firstNumber = 0, ballots = [] } = plan;
    const given = (await plan.runs?.()) ?? [];
    const chain = await cache.fresh(scope);
    for (const state of chain.states) await runPaced(state.prepareIndex());
    const expectedVersion = chain.state.version;
    const priorVotes = ballots.length > 0 ? await playbooks.votes(scope, { ballots }) : [];
    const now = new Date().toISOString();
    const draft = new Draft(chain, { rules: settings, source, by, runIds, now, firstNumber, priorVotes });
    const review = this.#parts.reviewOf(draft);
    const { applied, rejected, erase, documents: own = [] } = await plan.edit(draft, review);
    await this.#refine(draft, review, plan.refine);

    const revision = draft.toRevision(erase && erase.entryIds.length + erase.textIds.length > 0);
    const entries = [...draft.written.entries.values()];
    const number = revision?.revision ?? draft.baseRevision;
    const runs = given.map((run) => plan.withResult?.(run, draft, rejected) ?? run);
    const documents = [
      ...own,
      ...(await review.documents()),
      ...(await wordingDocuments(this.#parts.documents, draft)),
    ];
    if (entries.length + documents.length > 0) {
      const traced = [...(draft.isLearned ? (plan.teachers ?? runs) : []), ...(plan.cited ?? [])];
      const traces = await Promise.all(traced.map((run) => traceOf(this.#parts.documents, draft, run)));
      documents.push(...traces.flat());
    }
    if (entries.length > 0 || runs.length > 0 || documents.length > 0 || erase) {
      const { votes, withdrawnVotes } = draft;
      const commit = { expectedVersion, entries, revision, votes: [...votes.values()], withdrawnVotes, runs };
      if (!(await playbooks.commit(scope, { ...commit, documents, erase }))) return lostRace;
      // After an erasure the cache has to read the playbook anew.
      if (!erase) chain.state.advance({ version: expectedVersion + 1, revision: number, entries });
      await embeddings?.saveCommitted(chain.state).catch((error: unknown) => events.report(error));
      embeddings?.dropUncommitted(chain.state);
    }
    if (revision) events.emit('revision', revision);
    const refused = [...rejected, ...review.refused];
    for (const each of refused) events.emit('rejected', { ...each, scope, runIds });
    return { applied, rejected: refused, proposed: review.announce(), revision: number, changes: draft.changes };
  }

  async #refine(draft: Draft, review: Review, mode: Plan['refine']): Promise<void> {
    if (mode !== 'none')
      combineRepeats(draft, mode === 'full' ? draft.ownActive() : draft.changes.map(({ after }) => after));
    const isDue = mode === 'full' || !draft.fits(draft.size());
    if (mode !== 'none' && (isDue || this.#parts.settings.refine === 'proactive')) {
      await compareNewText(draft, await this.#embeddingFor(draft, mode === 'full'));
      const voted = [...draft.votes.values(), ...draft.withdrawnVotes].map(({ bulletId }) => bulletId);
      await review.retireHarmful(isDue ? draft.visible().map(({ id }) => id) : voted);
    }
    // The draft still counts what is being erased, so pruning would retire bullets for nothing.
    if (draft.context.source !== 'forgotten') prune(draft);
  }

  async #embeddingFor(draft: Draft, isThorough: boolean): Promise<Parameters<typeof compareNewText>[1]> {
    const { embeddings } = this.#parts;
    if (!embeddings) return undefined;
    const isAllCompared = uncompared(draft, embeddings.id).length === 0;
    if (isAllCompared && !isThorough) return undefined;
    try {
      const entries = draft.visible();
      // With no new text to embed, nothing else would show that the stored vectors no longer fit.
      if (isAllCompared && entries[0]) await embeddings.embed([entries[0].content]);
      return { id: embeddings.id, vectors: await embeddings.vectorsOf(draft, entries) };
    } catch (error) {
      // The bullets are marked as compared by text, so the next refinement tries the embedder again.
      this.#parts.events.report(embedderFailure(error));
      return undefined;
    }
  }
}
