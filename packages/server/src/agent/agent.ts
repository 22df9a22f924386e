import {
  type Ace,
  AceError,
  type Feedback,
  type RecordedRun,
  type Run,
  type RunDetails,
  type RunRecord,
  type Scope,
} from '@ace/core';
import { feedbackAs, learningModeOf } from '@ace/core/inspect';
import { sha256 } from 'hono/utils/crypto';
import type { z } from 'zod';
import type { lessonResult, newLesson, newVote } from '../api/playbook-schemas.ts';
import type { outcome, runEnd, runStart, withdrawal } from '../api/run-schemas.ts';
import { Refusal } from './failures.ts';

export interface AgentIdentity {
  scope: Scope;
  isScopeNamed: boolean;
  /** The one user as whom it counts wherever it names no other. */
  countsAs: string;
  /** It speaks for that user alone, and touches no other's runs. */
  isTied: boolean;
  /** It vouches for the users that it names, as a backend does. */
  mayNameUsers: boolean;
  /** An admin's word is trusted, and its runs need no user. */
  isAdmin: boolean;
}

type Report = Omit<z.output<typeof runEnd>, 'outcome'> & Pick<Feedback, 'score' | 'comment'>;

type Giver = Pick<Ace, 'feedback' | 'withdrawFeedback'>;

/** Whoever reads such a source, a person or a model, would take it for the staff's. */
const staffSource = /^\s*(?:admin|cli|staff|studio|train|trusted)(?![a-z])/i;

const storeWaitMs = 2000;

/** Undefined while the run may go on. */
const finalOutcomeOf = ({ outcome }: RunRecord): RunRecord['outcome'] =>
  outcome === 'waiting' || outcome === 'abandoned' ? undefined : outcome;

/** An outside agent in the root may have left its tenant out by mistake. */
const namedScope = ({ scope, isScopeNamed }: AgentIdentity): Scope | undefined =>
  isScopeNamed || scope.length > 0 ? scope : undefined;

/** All that an outside agent may do, over HTTP or MCP. Only an admin is trusted more than a user. */
export class Agent {
  readonly #ace: Ace;
  readonly #identity: AgentIdentity;

  constructor(ace: Ace, identity: AgentIdentity) {
    this.#ace = ace;
    this.#identity = identity;
  }

  /** The user of the runs and lessons for which it names none, and so whose own lessons it is served. */
  get userId(): string | undefined {
    const { countsAs, isTied, isAdmin } = this.#identity;
    return isAdmin && !isTied ? undefined : countsAs;
  }

  async startRun(start: z.output<typeof runStart>): Promise<Pick<Run, 'id' | 'playbookText' | 'placement'>> {
    const { scope, isTied, mayNameUsers } = this.#identity;
    const { userId = this.userId } = start;
    if (userId !== this.userId && !mayNameUsers) {
      throw new Refusal('forbidden', isTied ? 'The key is tied to another user.' : 'Naming a user needs a key.');
    }
    // The holdout assigns by user where there is no conversation, and would keep a whole key from the playbook.
    const isStandIn = /^(?:key|mcp):/.test(userId ?? '');
    const { conversationId = isStandIn ? crypto.randomUUID() : undefined } = start;
    const run = await this.#ace.startRun({ ...start, scope: namedScope(this.#identity), userId, conversationId });
    // Its end may reach another process, so the start is stored now: an alias is a write, and a read waits for it.
    run.alias(run.id);
    const { promise: timedOut, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, storeWaitMs);
    // Core reports a store that is down, and keeps the write. The agent still gets its block.
    await Promise.race([this.#ace.runs.get(run.id, { scope }).catch(() => undefined), timedOut]);
    clearTimeout(timer);
    run.discard();
    return { id: run.id, playbookText: run.playbookText, placement: run.placement };
  }

  /** A run that has ended stays as it is, so that a repeated request counts once. */
  async endRun(id: string, end: z.output<typeof runEnd>): Promise<z.output<typeof outcome>> {
    if (learningModeOf(this.#ace) === 'off') throw new AceError('read-only', 'Learning is off, so no run is recorded.');
    const stored = await this.#ownRun(id);
    const final = finalOutcomeOf(stored);
    if (!final) await this.#write(stored, end);
    return final ?? end.outcome;
  }

  /**
   * Like `endRun`, with feedback, but a run that has ended takes the steps too. It keeps the output that they are about.
   * Further feedback stands beside the earlier: in its place, it would take back what that taught.
   */
  async reportRun(id: string, { output, steps, score, comment }: Report): Promise<RunDetails> {
    const stored = await this.#ownRun(id);
    const outcome = finalOutcomeOf(stored);
    if (!outcome) await this.#write(stored, { output, steps, outcome: 'completed' });
    else if (steps.length > 0) await this.#write(stored, { steps, outcome });

    const said = stored.feedback.filter(({ source }) => source.startsWith('agent'));
    // A higher score alone is for the mended work, and not for the output that is kept.
    const isNews = comment?.trim()
      ? !said.some((each) => each.comment === comment.trim())
      : score !== undefined && said.every((each) => score < (each.score ?? 0));
    if (isNews) await this.giveFeedback(id, { score, comment, source: said[0] ? `agent-${said.length + 1}` : 'agent' });
    return this.#ownRun(id);
  }

  /** For work that was done without a block, and so must not count for or against one. */
  async recordRun(run: Pick<RecordedRun, 'input' | 'output' | 'steps'>): Promise<string> {
    const [scope, createdAt] = [namedScope(this.#identity), new Date().toISOString()];
    return (await this.#ace.record({ ...run, scope, userId: this.userId, createdAt })).runId;
  }

  async giveFeedback(id: string, feedback: Feedback): Promise<{ known: boolean }> {
    const trusted = this.#trustOf(feedback);
    if (!this.#identity.isAdmin && staffSource.test(feedback.source ?? '')) {
      throw new Refusal('forbidden', 'This source names the staff, whose feedback needs an admin key.');
    }
    return (await this.#giverOn(id)).feedback(id, { ...feedback, trusted, scope: this.#identity.scope });
  }

  async withdrawFeedback(
    id: string,
    { userId, ...named }: z.output<typeof withdrawal>,
  ): Promise<{ withdrawn: boolean }> {
    const { scope, isAdmin } = this.#identity;
    if (userId !== undefined && !isAdmin)
      throw new Refusal('forbidden', "Withdrawing another's feedback needs an admin key.");
    const trusted = userId === undefined ? this.#trustOf(named) : undefined;
    const own = await this.#giverOn(id);
    return (userId === undefined ? own : feedbackAs(this.#ace, userId)).withdrawFeedback(id, {
      ...named,
      trusted,
      scope,
    });
  }

  async vote(vote: z.output<typeof newVote> & { voter?: string | undefined }): Promise<void> {
    const { scope, countsAs } = this.#identity;
    const [rejected] = (await this.#ace.playbook(scope).vote({ ...vote, userId: countsAs })).rejected;
    if (rejected) throw new AceError('not-found', `The vote was not counted: ${rejected.reason}.`);
  }

  /** A proposal is not handed back, as it may hold another user's words and runs. */
  async propose(lesson: z.output<typeof newLesson>): Promise<z.output<typeof lessonResult>> {
    const { scope, isAdmin: trusted } = this.#identity;
    if (lesson.runId !== undefined) await this.#ownRun(lesson.runId);
    const { applied, proposed, rejected } = await this.#ace
      .playbook(scope)
      .propose({ ...lesson, userId: this.userId, trusted });
    if (applied[0]) return { status: 'added', id: applied[0].id, reasons: [] };
    if (proposed[0])
      return { status: proposed[0].isServed ? 'own' : 'waiting', id: proposed[0].id, reasons: proposed[0].reasons };
    return { status: 'rejected', reasons: rejected.map(({ reason }) => reason) };
  }

  #trustOf({ trusted }: Pick<Feedback, 'trusted'>): true | undefined {
    if (this.#identity.isAdmin) return trusted === false ? undefined : true;
    if (trusted) throw new Refusal('forbidden', 'Trusted feedback needs an admin key.');
    return undefined;
  }

  /** Feedback on a run that has no user, or has not arrived, would otherwise pass for the app's own word. */
  async #giverOn(id: string): Promise<Giver> {
    const { scope, countsAs, isTied, isAdmin } = this.#identity;
    if (isTied) await this.#ownRun(id);
    if (isTied || isAdmin) return this.#ace;
    const run = await this.#ace.runs.get(id, { scope });
    const hasGiven = run?.feedback.some(({ userId }) => userId === countsAs);
    return run?.userId === undefined || hasGiven ? feedbackAs(this.#ace, countsAs) : this.#ace;
  }

  async #write(stored: RunRecord, { steps, output, outcome }: z.output<typeof runEnd>): Promise<void> {
    const { id, scope, input = '', userId, conversationId } = stored;
    // A step replaces the one with its id, so the same steps sent again, to any server, are stored once.
    const batch = String(await sha256(JSON.stringify(steps))).slice(0, 16);
    const run = await this.#ace.startRun({ id, input, scope, userId, conversationId });
    for (const [index, step] of steps.entries()) run.record({ ...step, id: step.id ?? `${batch}-${index}` });
    await run.end({ output, outcome });
    // Unlike `end`, this rejects if the write has failed.
    await this.#ace.runs.get(id, { scope });
  }

  /** What is written to a run without a user is learned as the app's own word, so only an admin may. */
  async #ownRun(id: string): Promise<RunDetails> {
    const { scope, mayNameUsers, isAdmin } = this.#identity;
    const run = await this.#ace.runs.get(id, { scope });
    const isOwn = run?.userId === this.userId || (mayNameUsers && (isAdmin || run?.userId !== undefined));
    if (run?.input !== undefined && isOwn) return run;
    throw new AceError('not-found', 'This scope has no run with that id.');
  }
}
