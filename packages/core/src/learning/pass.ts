import pLimit from 'p-limit';
import { AceError } from '../errors.ts';
import type { Events } from '../events.ts';
import { toAceError } from '../events.ts';
import type { FailureGroups } from '../failures/groups.ts';
import { hashOf } from '../playbook/text.ts';
import type { Scope } from '../playbook/types.ts';
import type { LearnReport } from '../reports.ts';
import { voiceKeyOf } from '../review/voices.ts';
import { faultOf } from '../roles/faults.ts';
import { isPlainSuccess } from '../runs/feedback.ts';
import { withReplacedFeedback, withRetraction } from '../runs/merge-feedback.ts';
import { flawInOutcome, nextVersion, type RunPatch, withLearning, withStatus } from '../runs/record.ts';
import { isDemonstration } from '../runs/speaker.ts';
import type { RunRecord } from '../runs/types.ts';
import { hasToolError } from '../runs/whole-run.ts';
import type { Settings } from '../settings.ts';
import { withScoreCounted } from '../stats/scores.ts';
import { DailyBudgetSpent } from '../stats/spending.ts';
import type { Runs } from '../store/runs.ts';
import type { StoreDocument } from '../store/store.ts';
import type { Contrast } from '../trials/contrast.ts';
import type { KnownRuns } from '../trials/known-runs.ts';
import type { Assessment } from './assess.ts';
import { isStill, RunMoved } from './claims.ts';
import type { Reflector } from './reflector.ts';
import { afterFailure, retryTimeOf } from './retries.ts';
import type { Batch, ReflectedRun } from './try-edits.ts';
import type { Wave } from './waves.ts';

interface Parts {
  runs: Runs;
  failures: FailureGroups;
  reflector: Reflector;
  assess(run: RunRecord): Promise<Assessment>;
  /** When this role's model last answered a call. */
  answeredAt(role: string | undefined): number;
  knownRuns(scope: Scope, inHand: RunRecord[]): KnownRuns;
  commitBatch(
    scope: Scope,
    batch: Omit<Batch, 'voice'>,
    report: LearnReport,
    note: (error: unknown) => void,
  ): Promise<void>;
  scoreDocuments(run: RunRecord): Promise<StoreDocument[]>;
  rollBackOnDrop(scope: Scope): Promise<void>;
  relay(run: RunRecord): Promise<void>;
  sampleSuccess(run: RunRecord): boolean;
  takeBack(run: RunRecord, next: () => Promise<RunRecord>): Promise<void>;
  events: Events;
  settings: Pick<Settings, 'batchSize' | 'passScore'>;
}

type Stage = 'reflecting' | 'curating';

const isLate = Symbol('late');

export const emptyReport = (): LearnReport => ({
  learned: [],
  skipped: [],
  failed: [],
  known: [],
  forgotten: [],
  applied: [],
  rejected: [],
  proposed: [],
  errors: [],
});

/** By the run's id, so that the share holds however many processes there are, and however short their lives. */
export const successSampler =
  (settings: Pick<Settings, 'successSampleRate'>) =>
  ({ id }: RunRecord): boolean =>
    hashOf(`sample\n${id}`) < settings.successSampleRate * 2 ** 32;

/** Learns from runs that this process has claimed: reflects in parallel, and curates each scope's batches in order. */
export class Pass {
  readonly report: LearnReport = emptyReport();
  readonly startedAt: number = Date.now();
  /** Set by an outage. No further run is reflected on. */
  isHalted = false;
  /** When a provider has said that it may be called again. */
  retryAt = 0;
  /** How many of the failed runs only wait for tomorrow's budget. */
  postponed = 0;
  readonly #parts: Parts;
  /** A check can add a signal to a run, which is then no longer the one that was claimed. */
  readonly #savedAs = new WeakMap<RunRecord, RunRecord>();
  /** What has been reflected on goes on to the Curator, or a run that always fails at once would hold up its wave for good. */
  #isCuratingHalted = false;
  #unclearAt: number | undefined;
  /** Scores and failures share documents, so counting them in parallel would only lose races. */
  readonly #oneCountAtATime = pLimit(1);

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  halt(error: unknown): void {
    this.isHalted = this.#isCuratingHalted = true;
    this.#note(error);
  }

  async learnScope(wave: Wave, scope: Scope, runs: RunRecord[]): Promise<void> {
    const known = this.#parts.knownRuns(scope, runs);
    const curate = (batch: ReflectedRun[]): Promise<void> => this.#curate(wave, scope, known, batch);
    // The Curator takes one batch at a time, so it starts while later runs are still reflected on.
    const reflections = runs.map((run) =>
      wave.stepLast(() => this.#guard('reflecting', [run], () => this.#reflect(run, known))),
    );
    // In order of their signals, so that of two lessons that disagree the later one is the newer bullet. Only a call
    // that hangs loses its place.
    const late: typeof reflections = [];
    const stuck = wave.stuck.then((): typeof isLate => isLate);
    const batch: ReflectedRun[] = [];
    for (const reflection of reflections) {
      const reflected = await Promise.race([reflection, stuck]);
      if (reflected === isLate) late.push(reflection);
      else if (reflected) batch.push(reflected);
      if (batch.length >= this.#parts.settings.batchSize) await curate(batch.splice(0));
    }
    await curate(batch);
    for (const reflection of late) {
      const reflected = await reflection;
      if (reflected) await curate([reflected]);
    }
    await this.#parts.rollBackOnDrop(scope).catch((error: unknown) => this.#note(error));
  }

  async #curate(wave: Wave, scope: Scope, known: KnownRuns, batch: ReflectedRun[]): Promise<void> {
    // One user's words must not get into another's lesson, nor a tenant's into the root's.
    // A batch's trials may cost more than a whole day's budget, so runs that it has stopped go on one by one.
    const parts = Map.groupBy(batch, (run) => (run.learning.isOverBudget ? run.id : voiceKeyOf(run)));
    for (const part of parts.values())
      await wave.step(() =>
        this.#guard('curating', part, () =>
          this.#commitOrSplit(scope, { runs: part, known, onProgress: wave.touch, spread: wave.spread }),
        ),
      );
  }

  /** The budget emits its own refusal, once a day. */
  #note(error: unknown): void {
    if (!(error instanceof DailyBudgetSpent)) this.report.errors.push(this.#parts.events.report(error));
    else if (!this.report.errors.includes(error)) this.report.errors.push(error);
  }

  /** It needs no model, so it goes ahead of all that may have to wait for one. */
  #count(run: RunRecord): Promise<void> {
    return this.#oneCountAtATime(async () => {
      if (withScoreCounted(run) !== run) await this.#save(run, withScoreCounted, this.#parts.scoreDocuments);
      await this.#parts.failures.count(run);
    });
  }

  async #reflect(claimed: RunRecord, known: KnownRuns): Promise<ReflectedRun | undefined> {
    let run = claimed;
    await this.#count(run);
    if (run.learning.checks.length > 0) {
      const { found, made } = await this.#parts.assess(run);
      run = await this.#save(run, (now) =>
        withLearning(withRetraction(now, found.reduce(withReplacedFeedback, now), this.#parts.settings.passScore), {
          checks: now.learning.checks.filter((check) => !made.includes(check)),
        }),
      );
      // A failure from here on must find the run as the check has left it.
      this.#savedAs.set(claimed, run);
      await this.#count(run);
    }
    await this.#parts.relay(run);
    if (run.learning.isRetracted) run = await this.#takeBack(claimed, run);
    const { signals, reflectedSignals, learnedSignals } = run.learning;
    if (signals === learnedSignals) {
      await this.#save(run, (now) =>
        now.learning.checks.length > 0 ? now : withStatus(now, now.reflection ? 'learned' : 'none'),
      );
      return undefined;
    }
    if (run.reflection && reflectedSignals === signals && (await known.hasAll(run.reflection.shownRunIds)))
      return run as ReflectedRun;

    const contrast = await this.#parts.reflector.contrastFor(run, known);
    const reason = this.#reasonToSkip(run, contrast);
    if (reason && !run.reflection && !claimed.learning.isRetracted) {
      await this.#save(run, (now) =>
        withLearning(now.learning.checks.length > 0 ? now : withStatus(now, 'skipped', reason), {
          learnedSignals: signals,
        }),
      );
      this.report.skipped.push(run.id);
      return undefined;
    }
    // A reopened run goes on even with nothing to say, so that its old votes are withdrawn.
    const reflection = reason
      ? { keyInsight: '', bulletTags: [] }
      : await this.#parts.reflector.reflectOn(run, contrast);
    const reflected = await this.#save(run, (now) =>
      withLearning({ ...now, reflection }, { reflectedSignals: signals }),
    );
    // Its groups come to know their lessons by way of it.
    await this.#count(reflected);
    return reflected as ReflectedRun;
  }

  async #takeBack(claimed: RunRecord, run: RunRecord): Promise<RunRecord> {
    let next = run;
    await this.#parts.takeBack(run, async () => {
      const now = await this.#parts.runs.read(run.scope, run.id);
      if (!isStill(run, now)) throw new RunMoved();
      next = nextVersion(
        withLearning(now, { isRetracted: undefined, taught: { bulletIds: [], proposalIds: [], refusals: [] } }),
      );
      return next;
    });
    this.#savedAs.set(claimed, next);
    return next;
  }

  #reasonToSkip(run: RunRecord, contrast: Contrast | undefined): string | undefined {
    const { reflector, settings, sampleSuccess } = this.#parts;
    if (run.feedback.length === 0 && !hasToolError(run)) return 'its feedback was withdrawn';
    if (run.holdout?.isHeldOut) return 'it was held out';
    const flaw = flawInOutcome(run);
    if (flaw) return flaw;
    if (!reflector.canReflectOn(run, contrast)) {
      return 'the compact prompts learn only from a failure with a comment, an expected output or a tool error';
    }
    const isSampledOut =
      !run.reflection && !isDemonstration(run) && isPlainSuccess(run, settings.passScore) && !sampleSuccess(run);
    return isSampledOut ? 'a success that was not sampled' : undefined;
  }

  /** One lesson that the Curator chokes on must not take the rest of its batch with it. */
  async #commitOrSplit(scope: Scope, { runs, ...rest }: Omit<Batch, 'voice'>): Promise<void> {
    const commit = (batch: ReflectedRun[]): Promise<void> =>
      this.#parts.commitBatch(scope, { ...rest, runs: batch }, this.report, (error) => this.#note(error));
    try {
      await commit(runs);
    } catch (error) {
      if (runs.length === 1 || !AceError.is(error) || faultOf(error) === 'outage') throw error;
      for (const run of runs) await this.#guard('curating', [run], () => commit([run]));
    }
  }

  /** Never rejects: whatever happens, the runs are kept and put back in line. */
  async #guard<Value>(stage: Stage, runs: RunRecord[], work: () => Promise<Value>): Promise<Value | undefined> {
    let putBack: RunPatch = (run) => withLearning(run, { readyAt: this.startedAt, dueAt: this.startedAt });
    try {
      if (!(stage === 'curating' ? this.#isCuratingHalted : this.isHalted)) return await work();
    } catch (thrown) {
      if (!(thrown instanceof RunMoved)) putBack = this.#fail(stage, runs, toAceError(thrown));
    }
    // If the store cannot take this, the claim runs out by itself.
    await Promise.allSettled(runs.map((run) => this.#save(this.#savedAs.get(run) ?? run, putBack)));
    return undefined;
  }

  #fail(stage: Stage, runs: RunRecord[], error: AceError): RunPatch {
    const runIds = runs.map(({ id }) => id);
    this.report.failed.push(...runIds);
    if (error instanceof DailyBudgetSpent) {
      // The pass goes on, so that scores are still counted and a drop is still seen.
      this.postponed += runs.length;
      this.#note(error);
    } else {
      this.retryAt = Math.max(this.retryAt, retryTimeOf(error));
      if (this.retryAt > 0 || this.#showsOutage(error)) {
        this.isHalted = true;
        this.#isCuratingHalted ||= stage === 'curating' || this.retryAt > 0 || AceError.is(error.cause, 'closed');
      }
      const { code, message, role, cause } = error;
      this.#note(new AceError(code, message, { role, cause, runIds }));
    }
    return (run) => afterFailure(run, error, this.#parts.answeredAt(error.role));
  }

  /** Two unclear failures do, with no answer between them. */
  #showsOutage(error: AceError): boolean {
    const fault = faultOf(error);
    if (fault !== 'unclear') return fault === 'outage';
    const isSecond = this.#unclearAt !== undefined && this.#parts.answeredAt(error.role) < this.#unclearAt;
    this.#unclearAt = Date.now();
    return isSecond;
  }

  async #save(
    run: RunRecord,
    patch: RunPatch,
    alongside?: (run: RunRecord) => Promise<StoreDocument[]>,
  ): Promise<RunRecord> {
    const ifStill: RunPatch = (now) => {
      if (!isStill(run, now)) throw new RunMoved();
      return patch(now);
    };
    const saved = await this.#parts.runs.update(run.scope, run.id, ifStill, { alongside });
    this.#savedAs.set(run, saved);
    return saved;
  }
}
