import { AceError, messageOf } from '../errors.ts';
import type { Events } from '../events.ts';
import type { Successor } from '../recording/process/shared.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Settings } from '../settings.ts';
import type { Runs } from '../store/runs.ts';
import { backgroundTimer, sleep, type Timer } from '../timers.ts';
import type { Learner } from './learner.ts';
import { Shift } from './shift.ts';
import type { Turns } from './turns.ts';
import type { Waves } from './waves.ts';

interface Parts {
  runs: Runs;
  turns: Turns;
  learner: Learner;
  waves: Waves;
  saveBill(): Promise<void>;
  events: Events;
  settings: Pick<Settings, 'learning' | 'scheduler' | 'settleMs' | 'idleMs' | 'waitUntil'>;
}

/** How often a process looks for work that others have left. With a scheduler, that is only work whose turn was lost. */
const sweepMs = { alone: 30_000, scheduled: 300_000 };

/** Decides when this process learns. It is never what makes learning correct: the store's compare-and-set is. */
export class Background {
  readonly #parts: Parts;
  readonly #shift: Shift;
  readonly #sweepMs: number;
  #timer: Timer | undefined;
  #wakeAt = Number.POSITIVE_INFINITY;
  #working: Promise<void> | undefined;
  #isStopped: boolean;
  #successor: Successor | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#sweepMs = parts.settings.scheduler ? sweepMs.scheduled : sweepMs.alone;
    this.#shift = new Shift(parts.runs, parts.turns, this.#sweepMs, () => parts.learner.learnDue());
    this.#isStopped = parts.settings.learning !== 'background';
  }

  /** Timers start with the first run rather than in `createAce`, which some hosts run where timers are forbidden. */
  notice(run?: RunRecord): void {
    this.#successor?.notice(run);
    const dueAt = run?.learning.dueAt ?? Number.POSITIVE_INFINITY;
    const { learning, settleMs } = this.#parts.settings;
    // Workers find later work by their sweep.
    if (learning === 'external' && dueAt <= Date.now() + settleMs) void this.#parts.turns.request();
    this.#wake(Math.min(dueAt, Date.now() + this.#sweepMs));
  }

  get finishesAfterResponse(): boolean {
    return this.#parts.settings.waitUntil !== undefined;
  }

  /** Hosts take such work only during the request, so it is registered before it is known what there will be to do. */
  finishAfterResponse(written: Promise<RunRecord | undefined>): void {
    const { settings, events } = this.#parts;
    if (!settings.waitUntil) return;
    const { promise: idle, resolve } = Promise.withResolvers<undefined>();
    const timer = backgroundTimer(() => resolve(undefined), settings.idleMs);
    const work = Promise.race([written, idle]).then(async (run) => {
      clearTimeout(timer);
      await Promise.all([this.#parts.turns.requesting, this.#parts.saveBill()]);
      const dueAt = run?.learning.dueAt;
      if (this.#isStopped || dueAt === undefined || dueAt > Date.now() + settings.settleMs) return;
      // A timer may fire a millisecond before the clock agrees.
      await sleep(dueAt - Date.now() + 2);
      await this.#working;
      await this.#work();
      await this.#parts.waves.allDone();
    });
    try {
      settings.waitUntil(work);
    } catch (cause) {
      events.report(new AceError('callback-failed', `\`waitUntil\` threw: ${messageOf(cause)}`, { cause }));
    }
  }

  handOverTo(successor: Successor): void {
    // What this one was about to learn must not wait for the next run.
    if (Number.isFinite(this.#wakeAt)) successor.notice();
    this.#successor = successor;
  }

  get isLearning(): boolean {
    return !this.#isStopped || !!this.#successor?.isLearning;
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  #wake(wanted: number): void {
    const at = Math.max(wanted, this.#shift.pausedUntil);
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
    if (!this.#isStopped && !this.#successor?.isLearning) this.#wake(await this.#shift.work());
  }
}
