import { digestOf } from '../digest.ts';
import { AceError } from '../errors.ts';
import type { Events } from '../events.ts';
import { trimText } from '../playbook/text.ts';
import type { Scope } from '../playbook/types.ts';
import { hasSucceeded, maxCommentLength } from '../runs/feedback.ts';
import { allFeedbackOf, type Giver, withFeedback, withoutFeedback } from '../runs/merge-feedback.ts';
import { blankRun, type RunPatch } from '../runs/record.ts';
import type { FeedbackRecord, Redact, RunRecord } from '../runs/types.ts';
import { redactFeedback } from '../safety/redactor.ts';
import type { Settings } from '../settings.ts';
import { lostRace, untilWritten } from '../store/access.ts';
import { type Documents, earlyFeedbackKey, type Stored, withValue } from '../store/documents.ts';
import type { EarlyFeedback } from '../store/kinds.ts';
import type { Tenancy } from '../store/tenancy.ts';
import type { Peers } from './process/peers.ts';
import type { RunLog } from './run-log.ts';

interface Parts {
  log: RunLog;
  documents: Documents;
  tenancy: Tenancy;
  peers: Peers;
  events: Events;
  redact: Redact;
  settings: Pick<Settings, 'passScore'>;
}

/** `forget` traces a user's next message to one run only, and a misfit with the schema is that run's own. */
const keptBack = new Set(['follow-up', 'schema']);

export function runOfEarlyFeedback({ scope, value: { runId, ...feedback } }: Stored<EarlyFeedback>): RunRecord {
  const blank = blankRun(scope, runId);
  const times = allFeedbackOf(feedback)
    .map(({ createdAt }) => createdAt)
    .sort();
  return { ...blank, ...feedback, createdAt: times[0] ?? blank.createdAt, updatedAt: times.at(-1) ?? blank.updatedAt };
}

/** Takes feedback to its run, whichever of the two comes first, and on to the sub-agents that the run has called. */
export class Inbox {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Gives the run, if there is one so far. */
  async deliver(scope: Scope, name: string, feedback: FeedbackRecord): Promise<RunRecord | undefined> {
    const { log, settings } = this.#parts;
    const give: RunPatch = (run) => withFeedback(run, feedback, settings.passScore);
    await log.saveRun(scope, name);
    let run = await this.#patchRun(scope, name, give);
    if (!run) {
      await this.#patchEarly(scope, name, give);
      // The run's writer may have taken it first.
      run = (await log.takeEarlyFeedback(scope, name)) ?? (await log.read(scope, name));
    }
    if (!run && scope.length > 0) await this.#checkLostScope(scope, name, !!feedback.trusted);
    await this.#tryRelay(run);
    return run;
  }

  async withdraw(
    scope: Scope,
    name: string,
    giver: Giver,
  ): Promise<{ run: RunRecord | undefined; withdrawn: boolean }> {
    const { log } = this.#parts;
    const at = new Date().toISOString();
    let withdrawn = false;
    const withdraw: RunPatch = (run) => {
      const next = withoutFeedback(run, giver, at);
      withdrawn ||= next !== run;
      return next;
    };
    await log.saveRun(scope, name);
    // In the order in which feedback travels, so that it cannot slip between the two.
    await this.#patchEarly(scope, name, withdraw);
    await log.takeEarlyFeedback(scope, name);
    const run = await this.#patchRun(scope, name, withdraw);
    await this.#tryRelay(run);
    return { run, withdrawn };
  }

  /** The feedback that waits under this name, in the form of a run. */
  async waitingFor(scope: Scope, name: string): Promise<RunRecord | undefined> {
    const early = await this.#parts.documents.read(earlyFeedbackKey(scope, name));
    return early && runOfEarlyFeedback(early);
  }

  /** Nobody knows which of them erred, so all get it, and each one's Reflector decides. Doing it again changes nothing. */
  async relay(run: RunRecord, visited: Set<string> = new Set()): Promise<void> {
    const feedback = allFeedbackOf(run)
      .filter(({ source }) => !keptBack.has(source))
      .map((each) => this.#asParents(run, each));
    if (feedback.length === 0) return;
    for (const child of run.children ?? []) {
      const key = JSON.stringify(child);
      if (visited.has(key)) continue;
      const peer = await this.#parts.peers.holding(child);
      await peer?.relay(child.scope, child.runId, feedback, visited.add(key));
      if (peer) continue;
      const message = `Feedback could not reach a sub-agent's run in "${child.name}". Give both playbooks one store, or make both in this process.`;
      this.#parts.events.report(new AceError('not-found', message, { runIds: [run.id] }));
    }
  }

  async takeRelayed(scope: Scope, runId: string, feedback: FeedbackRecord[], visited: Set<string>): Promise<void> {
    const redacted = feedback.map((each) => redactFeedback(each, this.#parts.redact));
    const take = (run: RunRecord): RunRecord => (run.version > 0 ? this.#parts.log.withHeldUp(run, redacted) : run);
    await this.relay(await this.#parts.log.bringNews(scope, runId, take), visited);
  }

  /** The answer that was expected of the parent is not the one that was expected of its child. */
  #asParents({ output, userId }: RunRecord, feedback: FeedbackRecord): FeedbackRecord {
    const { expected, source, trusted, createdAt, withdrawnAt } = feedback;
    const isRight = hasSucceeded({ feedback: [feedback], output }, this.#parts.settings.passScore);
    const remarks = [
      feedback.comment,
      !isRight && expected !== undefined && `The final answer should have been: ${expected}`,
    ];
    // Two givers stay two, though the word of both becomes that of the parent's user.
    const tag =
      userId && feedback.userId && feedback.userId !== userId ? `:${digestOf(feedback.userId).slice(0, 8)}` : '';
    return {
      score: feedback.score ?? (isRight ? 1 : undefined),
      comment: trimText(remarks.filter(Boolean).join('\n'), maxCommentLength) || undefined,
      source: `parent:${source}${tag}`,
      trusted,
      userId: userId ?? feedback.userId,
      isFromParent: true,
      createdAt,
      withdrawnAt,
    };
  }

  /**
   * A host may drop the scope of every run before its adapter sees it, as LangChain does with that of `withConfig`.
   * Then only feedback shows that the app has tenants, and that a run with no scope must not teach the root unreviewed.
   */
  async #checkLostScope(scope: Scope, name: string, isTrusted: boolean): Promise<void> {
    const { log, tenancy, events } = this.#parts;
    try {
      if (!(await log.read([], name))?.isUnscoped) return;
      // The mark is for good, so a typing slip or a user's request must not set it.
      if (isTrusted) await tenancy.note({ scope });
      const message =
        'Feedback names a scope, but its run was recorded with none, so it cannot reach the run. Check that the scope gets to the adapter in every call.';
      events.report(new AceError('not-found', message, { runIds: [name] }));
    } catch (error) {
      // The feedback is stored, so the call must not reject.
      events.report(error);
    }
  }

  /** Learning passes it on as well, so a sub-agent's store that is down need not refuse the feedback. */
  async #tryRelay(run: RunRecord | undefined): Promise<void> {
    if (run) await this.relay(run).catch((error: unknown) => this.#parts.events.report(error));
  }

  async #patchRun(scope: Scope, name: string, patch: RunPatch): Promise<RunRecord | undefined> {
    const run = await this.#parts.log.bringNews(scope, name, (now) => (now.version > 0 ? patch(now) : now));
    return run.version > 0 ? run : undefined;
  }

  /** It waits apart from the runs, since a record under this name would hide the run that gets it as an alias. */
  async #patchEarly(scope: Scope, name: string, patch: RunPatch): Promise<void> {
    const { documents } = this.#parts;
    await untilWritten(async () => {
      const early = await documents.readOr(earlyFeedbackKey(scope, name), { runId: name, feedback: [] });
      const before = runOfEarlyFeedback(early);
      const after = patch(before);
      if (after === before) return true;
      const { feedback, withdrawnFeedback } = after;
      return (await documents.write([withValue(early, { runId: name, feedback, withdrawnFeedback })])) || lostRace;
    });
  }
}
