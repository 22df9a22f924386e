import type { Background } from '../learning/background.ts';
import type { Learner } from '../learning/learner.ts';
import type { Lifecycle } from '../lifecycle.ts';
import type { LearnReport } from '../reports.ts';
import type { ModelWatch } from '../roles/model-watch.ts';
import { withLearning } from '../runs/record.ts';
import type { RunRecord } from '../runs/types.ts';
import { hasLearningModels, type Settings } from '../settings.ts';
import type { Runs } from '../store/runs.ts';
import type { Chosen, Progress } from './progress.ts';
import type { Successes } from './successes.ts';

export interface LessonParts {
  runs: Runs;
  learner: Learner;
  background: Background;
  watch: ModelWatch;
  lifecycle: Lifecycle;
  settings: Settings;
}

interface Job {
  progress: Progress;
  successes: Successes;
  signal: AbortSignal | undefined;
}

/** Learns from an import's chosen runs, and keeps what came of that. */
export class Lessons {
  readonly changes: Pick<LearnReport, 'applied' | 'rejected' | 'proposed'> = {
    applied: [],
    rejected: [],
    proposed: [],
  };
  /** The model calls that were made. Absent in a dry run. */
  calls: number | undefined;
  readonly #parts: LessonParts;
  readonly #job: Job;

  constructor(parts: LessonParts, job: Job) {
    this.#parts = parts;
    this.#job = job;
  }

  /** The oldest first, so that of two lessons that disagree the later one holds. Gives whether it got through them. */
  async learnFrom(runs: Chosen[]): Promise<boolean> {
    const { learner, background, lifecycle, watch, settings } = this.#parts;
    const chosen = runs.toSorted((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
    const size = settings.batchSize * settings.concurrency;
    const hasModels = hasLearningModels(settings);
    let isHalted = false;
    this.calls ??= 0;
    for (let start = 0; start < chosen.length; start += size) {
      this.#job.signal?.throwIfAborted();
      lifecycle.assertWritable();
      const wave = chosen.slice(start, start + size);
      const released = await Promise.all(wave.map((each) => this.#release(each)));
      if (hasModels && !isHalted) {
        const before = watch.calls;
        const pass = await learner.learnNew(released, async (run) => ({ run, known: false }));
        this.calls += watch.calls - before;
        this.#add(pass.report);
        isHalted = pass.isHalted;
      }
      // What is left is for a worker, or for this process once its model answers again.
      if (!hasModels || isHalted) background.notice(released[0]);
      if (hasModels) for (const each of wave) await this.#finish(each);
    }
    return hasModels && !isHalted && this.#job.progress.counts.failed === 0;
  }

  /** Puts a chosen run in line, now that its success is known. */
  #release({ scope, id }: Chosen): Promise<RunRecord> {
    const { runs, settings } = this.#parts;
    return runs.update(scope, id, (run) => {
      if (run.learning.status !== 'pending' && run.learning.status !== 'failed') return run;
      const imported = run.imported && { ...run.imported, successId: this.#job.successes.nearestTo(run) };
      const [readyAt, dueAt] = [Date.now(), Date.now() + settings.settleMs];
      return withLearning({ ...run, imported }, { status: 'pending', reason: undefined, attempts: 0, readyAt, dueAt });
    });
  }

  #add(report: LearnReport): void {
    const { applied, rejected, proposed } = this.changes;
    applied.push(...report.applied);
    rejected.push(...report.rejected);
    proposed.push(...report.proposed);
    for (const error of report.errors) this.#job.progress.addError(error);
  }

  async #finish({ index, id, scope }: Chosen): Promise<void> {
    const { status: stored, reason } = (await this.#parts.runs.read(scope, id))?.learning ?? {};
    const status =
      stored === undefined ? 'forgotten' : stored === 'learned' || stored === 'skipped' ? stored : 'failed';
    const why = status === 'failed' ? (reason ?? 'it was not reached, or another process took it up') : reason;
    this.#job.progress.finish({ index, id, scope, reason: why }, status);
  }
}
