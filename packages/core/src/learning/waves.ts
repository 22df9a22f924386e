import pLimit, { type LimitFunction } from 'p-limit';
import { AceError } from '../errors.ts';
import type { ModelWatch } from '../roles/model-watch.ts';
import type { Settings } from '../settings.ts';
import { backgroundTimer, type Timer } from '../timers.ts';

/** The runs that were claimed together, as those who work on them see it. */
export interface Wave {
  /** Does one step, once fewer than `concurrency` are being done in this process. */
  step<Value>(work: () => Promise<Value>): Promise<Value>;
  /** For a long list of steps, which lets any other step go first. */
  stepLast<Value>(work: () => Promise<Value>): Promise<Value>;
  /** Within a step: works through the items, helped by any places that come free. After a failure no more are begun. */
  spread<Item, Value>(items: Item[], work: (item: Item) => Promise<Value>): Promise<Value[]>;
  /** Says that a step of many calls is getting on. */
  touch(): void;
  /** Resolves if a step hangs, after which others should not wait for it. */
  readonly stuck: Promise<void>;
}

interface Progress {
  activeAt: number;
  done: Promise<void>;
}

const pollMs = 500;
/** How long a shutdown waits for a model that has yet to answer. Platforms commonly allow 30 seconds in all. */
const firstAnswerMs = 20_000;
/** For the runs of stopped calls to be put back in line. */
const graceMs = 2000;

/** Says whether the work has ended, as soon as it has or `isEnough`. */
async function waitFor(
  work: Promise<unknown>,
  isEnough: () => boolean,
  setTimer: (callback: () => void, milliseconds: number) => Timer = backgroundTimer,
): Promise<boolean> {
  const { promise: enough, resolve } = Promise.withResolvers<boolean>();
  const look = (): void => {
    if (isEnough()) resolve(false);
    else timer = setTimer(look, pollMs);
  };
  let timer = setTimer(look, pollMs);
  return Promise.race([work.then(() => true), enough]).finally(() => clearTimeout(timer));
}

/** The step never waits for a place, since other steps that do the same may hold them all. */
const spreadOver =
  (step: Wave['step']): Wave['spread'] =>
  async <Item, Value>(items: Item[], work: (item: Item) => Promise<Value>) => {
    const begun: Promise<Value>[] = [];
    let hasFailed = false;
    async function take(): Promise<void> {
      while (!hasFailed && begun.length < items.length) {
        const value = work(items[begun.length] as Item);
        begun.push(value);
        await value.catch(() => {
          hasFailed = true;
        });
      }
    }
    for (let helper = 1; helper < items.length; helper += 1) void step(take);
    await take();
    await Promise.allSettled(begun);
    return Promise.all(begun);
  };

/** The waves that are in progress. One whose call hangs is left to itself, with its claims, and the next one starts. */
export class Waves {
  readonly #watch: ModelWatch;
  readonly #limit: LimitFunction;
  readonly #running = new Set<Progress>();

  constructor(watch: ModelWatch, { concurrency }: Pick<Settings, 'concurrency'>) {
    this.#watch = watch;
    this.#limit = pLimit(concurrency);
  }

  /** Resolves when the wave is done or stuck. `work` must not reject. */
  async start(work: (wave: Wave) => Promise<void>): Promise<{ done: Promise<void> }> {
    const limit = this.#limit;
    const { promise: stuck, resolve: leave } = Promise.withResolvers<void>();
    const progress: Progress = { activeAt: Date.now(), done: Promise.resolve() };
    const touch = (): void => {
      progress.activeAt = Date.now();
    };
    const step: Wave['step'] = (work) =>
      limit(() => {
        touch();
        return work().finally(touch);
      });
    const fewAtATime = pLimit(limit.concurrency);
    const stepLast: Wave['stepLast'] = (work) => fewAtATime(() => step(work));
    this.#running.add(progress);
    progress.done = work({ step, stepLast, spread: spreadOver(step), touch, stuck }).finally(() =>
      this.#running.delete(progress),
    );
    // With no room for another call, more claims would only keep runs from other processes.
    const isStuck = (): boolean =>
      Date.now() - progress.activeAt > this.#watch.patienceMs && limit.activeCount < limit.concurrency;
    if (!(await waitFor(progress.done, isStuck))) leave();
    return progress;
  }

  /** Waits for those in progress now, however long they take. */
  async allDone(): Promise<void> {
    await Promise.all([...this.#running].map(({ done }) => done));
  }

  /** Like `allDone`, unless they hang while the model has answered others. */
  async doneOrHanging(): Promise<void> {
    const waves = [...this.#running];
    await waitFor(this.allDone(), () => this.#watch.hasAnswered && this.#hang(waves));
  }

  /** Waits for the work and for all waves. Once only calls that hang are left, it ends them. */
  async finish(work: Promise<unknown>): Promise<void> {
    const finished = work.then(() => this.allDone());
    // Nothing else may be keeping the process alive.
    const holding = (callback: () => void, milliseconds: number): Timer => setTimeout(callback, milliseconds);
    if (await waitFor(finished, () => this.#running.size > 0 && this.#hang([...this.#running]), holding)) return;
    this.#watch.stopCalls(new AceError('closed', 'It had not answered at shutdown. Its runs stay in line.'));
    const until = Date.now() + graceMs;
    await waitFor(finished, () => Date.now() >= until, holding);
  }

  #hang(waves: Progress[]): boolean {
    const limitMs = this.#watch.hasAnswered ? 2 * this.#watch.patienceMs : firstAnswerMs;
    return waves.every((wave) => !this.#running.has(wave) || Date.now() - wave.activeAt > limitMs);
  }
}
