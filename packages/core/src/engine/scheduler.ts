import { AceError, messageOf } from '../errors.ts';
import type { RunRecord } from '../runs/types.ts';
import { backgroundTimer, sleep, type Timer } from '../timers.ts';
import type { Engine } from './engine.ts';

/** How often a process looks for work that others have left. It is also the pause after an outage. */
const pollMs = 30_000;

/** Decides when this process learns. It is never what makes learning correct: the store's compare-and-set is. */
export class Scheduler {
  readonly #engine: Engine;
  #timer: Timer | undefined;
  #wakeAt = Number.POSITIVE_INFINITY;
  #pausedUntil = 0;
  #working: Promise<void> | undefined;
  #isStopped: boolean;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#isStopped = engine.settings.learning !== 'background';
  }

  /** Timers start with the first run rather than in `createAce`, which some hosts run where timers are forbidden. */
  notice(run?: RunRecord): void {
    this.#wake(Math.min(run?.learning.dueAt ?? Number.POSITIVE_INFINITY, Date.now() + pollMs));
  }

  /** Hosts take such work only during the request, so it is registered before it is known what there will be to do. */
  finishAfterResponse(written: Promise<RunRecord | undefined>): void {
    const { settings, events } = this.#engine;
    if (!settings.waitUntil) return;
    const { promise: idle, resolve } = Promise.withResolvers<undefined>();
    const timer = backgroundTimer(() => resolve(undefined), settings.idleMs);
    const work = Promise.race([written, idle]).then(async (run) => {
      clearTimeout(timer);
      const dueAt = run?.learning.dueAt;
      if (this.#isStopped || dueAt === undefined || dueAt > Date.now() + settings.settleMs) return;
      // A timer may fire a millisecond before the clock agrees.
      await sleep(dueAt - Date.now() + 2);
      await this.#working;
      await this.#work();
    });
    try {
      settings.waitUntil(work);
    } catch (cause) {
      events.report(new AceError('callback-failed', `\`waitUntil\` threw: ${messageOf(cause)}`, { cause }));
    }
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  #wake(wanted: number): void {
    const at = Math.max(wanted, this.#pausedUntil);
    if (this.#isStopped || at >= this.#wakeAt) return;
    clearTimeout(this.#timer);
    this.#wakeAt = at;
    this.#timer = backgroundTimer(() => {
      this.#wakeAt = Number.POSITIVE_INFINITY;
      void Promise.resolve(this.#working).then(() => this.#work());
    }, at - Date.now());
  }

  #work(): Promise<void> {
    this.#working ??= this.#learnWhatIsDue().finally(() => {
      this.#working = undefined;
    });
    return this.#working;
  }

  async #learnWhatIsDue(): Promise<void> {
    const { learner, store, settings } = this.#engine;
    if (this.#isStopped) return;
    let next: RunRecord | undefined;
    if (Date.now() >= this.#pausedUntil) {
      const { isHalted } = await learner.learnPending('dueAt');
      if (isHalted) this.#pausedUntil = Date.now() + pollMs;
      const query = { by: 'dueAt', until: Date.now() + pollMs, limit: 1 } as const;
      // A store that is down has just been reported by the learner.
      [next] = await store.listPendingRuns(settings.name, query).catch(() => []);
    }
    this.notice(next);
  }
}
