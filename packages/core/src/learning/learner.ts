import pLimit from 'p-limit';
import type { AceError } from '../errors.ts';
import type { Added } from '../forgetting/admit.ts';
import type { Retention } from '../forgetting/retention.ts';
import { scopeKey } from '../playbook/scope.ts';
import type { PolicyKeeper } from '../policy/keeper.ts';
import type { RunLog } from '../recording/run-log.ts';
import { isOutage } from '../roles/faults.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Settings } from '../settings.ts';
import type { Spending } from '../stats/spending.ts';
import type { Runs } from '../store/runs.ts';
import { detached, inSpan, instruments, markFailed } from '../telemetry.ts';
import { withClaims } from './claims.ts';
import { indexer } from './find-runs/find-runs.ts';
import type { Pass } from './pass.ts';
import type { Waves } from './waves.ts';

interface Parts {
  runs: Runs;
  log: RunLog;
  retention: Retention;
  spending: Spending;
  waves: Waves;
  policy: PolicyKeeper;
  newPass(): Pass;
  settings: Pick<Settings, 'name' | 'batchSize' | 'concurrency'>;
}

/** The background takes a backlog in several passes, so that no report grows with it. */
const maxBackgroundRuns = 1000;

/** A pass, with the waves that it has started. */
interface Round {
  pass: Pass;
  waves: Promise<void>[];
  /** Lets the next pass begin. */
  release(): void;
}

/** Finds and claims the runs to learn from. One pass runs at a time, but for waves that are stuck. */
export class Learner {
  readonly #parts: Parts;
  readonly #indexSome: () => Promise<void>;
  readonly #oneAtATime = pLimit(1);
  /** Set when a provider asks for a pause, which even `flush` obeys. */
  #rest: { until: number; error: AceError | undefined } = { until: 0, error: undefined };

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#indexSome = indexer(parts.runs);
  }

  /** Learns all that is ready, and waits for what earlier passes still have in hand. It never rejects. */
  async learnReady(isStopped: () => boolean = () => false): Promise<Pass> {
    const pass = await this.#inPass((round) => this.#drain(round, 'readyAt', isStopped));
    await this.#parts.waves.doneOrHanging();
    return pass;
  }

  /** Learns what is due, and does not wait for a wave that is stuck. `onEnd` does. It never rejects. */
  learnDue(isStopped: () => boolean = () => false, onEnd?: (pass: Pass) => void): Promise<Pass> {
    return new Promise((resolve) => {
      void detached(() => this.#inPass((round) => this.#drain(round, 'dueAt', isStopped), resolve)).then(onEnd);
    });
  }

  /** Stores all the runs before learning from any. It rejects only if they cannot be stored. */
  learnNew(
    runs: RunRecord[],
    add: (run: RunRecord, index: number) => Promise<Added | undefined> = (run) => this.#parts.log.add(run),
  ): Promise<Pass> {
    return this.#inPass(async (round) => {
      const { pass } = round;
      await this.#parts.policy.sync();
      const stored: RunRecord[] = [];
      for (const [index, recorded] of runs.entries()) {
        const added = await add(recorded, index);
        if (!added) pass.report.forgotten.push(recorded.id);
        else if (added.known) pass.report.known.push(recorded.id);
        else stored.push(added.run);
      }
      const pending = stored.filter(({ learning }) => learning.status === 'pending');
      await this.#traced(round, async () => {
        for (let start = 0; start < pending.length && !pass.isHalted; start += this.#waveSize) {
          await this.#learnWave(round, pending.slice(start, start + this.#waveSize));
        }
      });
      const { learned, skipped, failed } = pass.report;
      const reported = new Set([...learned, ...skipped, ...failed]);
      for (const { id, learning } of stored) {
        if (!reported.has(id)) (pass.isHalted && learning.status === 'pending' ? failed : skipped).push(id);
      }
    });
  }

  async #inPass(work: (round: Round) => Promise<void>, onRelease?: (pass: Pass) => void): Promise<Pass> {
    const { promise: released, resolve: unlock } = Promise.withResolvers<void>();
    await new Promise<void>((enter) => {
      void this.#oneAtATime(() => {
        enter();
        return released;
      });
    });
    const pass = this.#parts.newPass();
    const { until, error } = this.#rest;
    if (error && Date.now() < until) {
      pass.isHalted = true;
      pass.report.errors.push(error);
    }
    const release = (): void => {
      if (pass.retryAt > this.#rest.until)
        this.#rest = { until: pass.retryAt, error: pass.report.errors.findLast(isOutage) };
      unlock();
      onRelease?.(pass);
    };
    await work({ pass, waves: [], release }).finally(release);
    return pass;
  }

  /** It never rejects. */
  #traced({ pass, waves, release }: Round, work: () => Promise<void>): Promise<void> {
    const attributes = { 'ace.name': this.#parts.settings.name };
    return inSpan('ace.learn', attributes, async (span) => {
      await work().catch((error: unknown) => pass.halt(error));
      release();
      await Promise.all(waves);
      for (const outcome of ['learned', 'skipped', 'failed'] as const) {
        const { length } = pass.report[outcome];
        span.setAttribute(`ace.runs.${outcome}`, length);
        instruments().runs.add(length, { ...attributes, 'ace.outcome': outcome });
      }
      if (pass.report.errors[0]) markFailed(span, pass.report.errors[0]);
    });
  }

  get #waveSize(): number {
    return this.#parts.settings.batchSize * this.#parts.settings.concurrency;
  }

  /**
   * Takes the runs whose time had come when the pass began, so that steady traffic cannot keep it going. Once it
   * `isStopped`, it finishes the runs in hand.
   */
  async #drain(round: Round, by: 'readyAt' | 'dueAt', isStopped: () => boolean): Promise<void> {
    const { pass } = round;
    try {
      await this.#parts.policy.sync();
      await this.#parts.retention.sweepIfDue();
      await this.#parts.spending.releaseWaiting();
      let runs = await this.#nextWave(pass, by);
      // A look that finds nothing leaves no span.
      if (isStopped()) return;
      if (runs.length === 0) return await this.#indexSome();
      await this.#traced(round, async () => {
        for (let taken = 0; runs.length > 0 && !isStopped(); runs = await this.#nextWave(pass, by)) {
          await this.#learnWave(round, runs);
          taken += runs.length;
          if (by === 'dueAt' && taken >= maxBackgroundRuns) return;
        }
      });
    } catch (error) {
      pass.halt(error);
    }
  }

  async #nextWave(pass: Pass, by: 'readyAt' | 'dueAt'): Promise<RunRecord[]> {
    if (pass.isHalted) return [];
    await this.#parts.policy.recent();
    const failed = new Set(pass.report.failed);
    const limit = this.#waveSize + pass.report.failed.length - pass.postponed;
    const runs = await this.#parts.runs.listPending({ by, until: pass.startedAt, limit });
    // Callers choose ids, so two scopes may have the same. Only a run that has a reason has failed.
    return runs.filter(({ id, learning }) => !(failed.has(id) && learning.reason)).slice(0, this.#waveSize);
  }

  async #learnWave({ pass, waves }: Round, runs: RunRecord[]): Promise<void> {
    const { done } = await this.#parts.waves.start((wave) =>
      withClaims(this.#parts.runs, runs, async (claimed) => {
        const groups = [...Map.groupBy(claimed, ({ scope }) => scopeKey(scope)).values()];
        await Promise.all(groups.map((group) => pass.learnScope(wave, (group[0] as RunRecord).scope, group)));
      }).catch((error: unknown) => pass.halt(error)),
    );
    waves.push(done);
  }
}
