import type { Ace, Outcome, Run, Step } from '@ace/core';
import { thinkingAliasesIn } from '@ace/core/adapter';
import { closeToolCalls, openToolCalls } from './open-tool-calls.ts';
import type { Finish, ReplyPart } from './protocol.ts';
import { modelStepId, Reply } from './reply.ts';
import type { Stamp } from './stamps.ts';

interface AttemptOptions {
  ace: Ace;
  run: Run;
  step: number;
  signal: AbortSignal | undefined;
  /** Whether a retry would come under a new run id. */
  isDisposable: boolean;
  resume(): Promise<Run>;
  onEnd(outcome: Outcome): void;
}

/** Records one call of the model into its run. No method throws, and only the first ending counts. */
export class Attempt {
  readonly stamp: Stamp;
  readonly reply: Reply = new Reply();
  readonly #options: AttemptOptions;
  #isOver = false;

  constructor(options: AttemptOptions) {
    this.#options = options;
    this.stamp = { runId: options.run.id, step: options.step };
    // When a stream has stalled, nothing else tells of the abort.
    options.signal?.addEventListener('abort', this.#onAbort);
  }

  get signal(): AbortSignal | undefined {
    return this.#options.signal;
  }

  see(part: ReplyPart): void {
    if (this.#isOver) return;
    this.guard(() => {
      for (const alias of thinkingAliasesIn([part])) this.#options.run.alias(alias);
      if (part.type === 'tool-call') openToolCalls(this.stamp);
      const wasEmpty = this.reply.isEmpty;
      this.reply.add(part);
      // The id is about to reach the app, and a stream whose reader leaves may never end.
      if (wasEmpty && !this.reply.isEmpty)
        this.#options.run.record({ type: 'model', id: modelStepId(this.stamp.step) });
    });
  }

  finish(finish: Finish): void {
    this.guard(() => this.#end(this.reply.outcome(finish), finish));
  }

  /** The call threw, or its stream ended without a finish. */
  stop(outcome: 'failed' | 'aborted'): void {
    this.guard(() => this.#end(this.reply.hasError ? 'failed' : this.signal?.aborted ? 'aborted' : outcome));
  }

  /** Changes the outcome afterwards, for what only the app's callbacks are told. */
  async amend(outcome: Outcome, steps: () => Step[] = () => []): Promise<void> {
    closeToolCalls(this.stamp.runId);
    const run = await this.#options.resume();
    this.guard(() => {
      for (const step of steps()) run.record(step);
    });
    void run.end({ outcome, output: this.reply.text || undefined });
  }

  guard<Value>(action: () => Value): Value | undefined {
    try {
      return action();
    } catch (error) {
      this.#options.ace.reportError(error);
      return undefined;
    }
  }

  readonly #onAbort = (): void => this.stop('aborted');

  #end(outcome: Outcome, finish?: Finish): void {
    if (this.#isOver) return;
    this.#isOver = true;
    const { run, step, isDisposable, onEnd } = this.#options;
    this.signal?.removeEventListener('abort', this.#onAbort);
    if (outcome !== 'waiting') closeToolCalls(run.id);

    if (!finish && this.reply.isEmpty && isDisposable) {
      run.discard();
      return;
    }
    if (finish || !this.reply.isEmpty) for (const recorded of this.reply.steps(step, finish)) run.record(recorded);
    void run.end({ outcome, output: this.reply.text || undefined });
    onEnd(outcome);
  }
}
