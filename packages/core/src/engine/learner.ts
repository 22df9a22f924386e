import pLimit from 'p-limit';
import { scopeKey } from '../playbook/scope.ts';
import { nextVersion, withLearning } from '../runs/record.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Engine } from './engine.ts';
import { Pass } from './pass.ts';

/**
 * A claim only saves other processes from paying for the same model calls. `flush` waits out less of it than the
 * background does, so that it soon picks up what a crashed process left.
 */
const claimMs = { readyAt: 30_000, dueAt: 300_000 };
const expiryIntervalMs = 3_600_000;

/** Finds and claims the runs to learn from. One pass runs at a time. */
export class Learner {
  readonly #engine: Engine;
  readonly #oneAtATime = pLimit(1);
  #successes = 0;
  #expiredAt = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Spreads the sampled successes evenly, starting with the first. */
  sampleSuccess(): boolean {
    const rate = this.#engine.settings.successSampleRate;
    return Math.ceil(this.#successes * rate) < Math.ceil(++this.#successes * rate);
  }

  /** Takes the runs whose time had come when the pass began, so that steady traffic cannot keep it going. It never rejects. */
  learnPending(by: 'readyAt' | 'dueAt'): Promise<Pass> {
    return this.#oneAtATime(async () => {
      const pass = new Pass(this.#engine);
      await this.#drain(pass, by).catch((error: unknown) => pass.halt(error));
      return pass;
    });
  }

  /** Stores all the runs before learning from any. It rejects only if they cannot be stored. */
  learnNew(runs: RunRecord[]): Promise<Pass> {
    const { store, settings, scheduler } = this.#engine;
    return this.#oneAtATime(async () => {
      const pass = new Pass(this.#engine);
      const stored = runs.map(nextVersion);
      for (const run of stored) await store.writeRun(settings.name, run);
      const pending = stored.filter(({ learning }) => learning.status === 'pending');
      for (let start = 0; start < pending.length && !pass.isHalted; start += this.#waveSize) {
        await this.#learnWave(pass, pending.slice(start, start + this.#waveSize)).catch((error) => pass.halt(error));
      }
      const { learned, skipped, failed } = pass.report;
      const reported = new Set([...learned, ...skipped, ...failed]);
      for (const { id, learning } of stored) {
        if (!reported.has(id)) (pass.isHalted && learning.status === 'pending' ? failed : skipped).push(id);
      }
      scheduler.notice();
      return pass;
    });
  }

  get #waveSize(): number {
    return this.#engine.settings.batchSize * this.#engine.settings.concurrency;
  }

  async #drain(pass: Pass, by: 'readyAt' | 'dueAt'): Promise<void> {
    const { store, settings } = this.#engine;
    await this.#expire();
    while (!pass.isHalted) {
      const failed = new Set(pass.report.failed);
      const query = { by, until: pass.startedAt, limit: this.#waveSize + failed.size };
      const runs = (await store.listPendingRuns(settings.name, query)).filter(({ id }) => !failed.has(id));
      if (runs.length === 0) return;
      await this.#learnWave(pass, runs.slice(0, this.#waveSize));
    }
  }

  async #learnWave(pass: Pass, runs: RunRecord[]): Promise<void> {
    const { store, settings } = this.#engine;
    const byScope = new Map<string, RunRecord[]>();
    for (const run of runs) {
      const times = { readyAt: Date.now() + claimMs.readyAt, dueAt: Date.now() + claimMs.dueAt };
      const claimed = nextVersion(withLearning({ ...run, outcome: run.outcome ?? 'abandoned' }, times));
      if (!(await store.writeRun(settings.name, claimed))) continue;
      byScope.set(scopeKey(run.scope), [...(byScope.get(scopeKey(run.scope)) ?? []), claimed]);
    }
    await Promise.all([...byScope.values()].map((group) => pass.learnScope((group[0] as RunRecord).scope, group)));
  }

  async #expire(): Promise<void> {
    const { store, settings } = this.#engine;
    if (Date.now() < this.#expiredAt + Math.min(expiryIntervalMs, settings.retention)) return;
    this.#expiredAt = Date.now();
    await store.expireRuns(settings.name, new Date(Math.max(0, Date.now() - settings.retention)).toISOString());
    await this.#engine.forgotten.expire();
  }
}
