import type { RunRecord } from '../runs/types.ts';
import type { Allowance, Answerer } from '../trials/types.ts';
import type { Task } from './attempt.ts';
import type { Copy } from './copy.ts';
import { Meter } from './meter.ts';
import { scoreExample } from './score-example.ts';
import { outageWatch } from './scoring.ts';
import type { Example } from './types.ts';

/** Answers training's trials as its examples are answered: by the task's agent, and with its metric. */
export class ExampleTrials<Row extends Example, Output> {
  readonly #task: Task<Row, Output>;
  readonly #watchForOutage = outageWatch();
  readonly #byRunId = new Map<string, { example: Row; copy: Copy; score: number }>();
  readonly #spent = new Map<string, number>();
  readonly #begun = new WeakSet<Allowance>();

  constructor(task: Task<Row, Output>) {
    this.#task = task;
  }

  note(run: RunRecord, copy: Copy, { example, score }: { example: Row; score: number }): void {
    this.#byRunId.set(run.id, { example, copy, score });
  }

  /** Answers that were paid for before the run's lesson was written, and count towards its limit. */
  noteSpent({ id }: RunRecord, answers: number): void {
    this.#spent.set(id, answers);
  }

  /** A demonstration is left to `replay`, unless its task is an example's: that example's own run speaks for it. */
  answerer(replay: Answerer): Answerer {
    return async (run, sent, allowance) => {
      const noted = this.#byRunId.get(run.id);
      if (!noted) return run.learning.status === 'skipped' ? undefined : replay(run, sent, allowance);
      const { example, copy, score } = noted;
      // A trial begins with its lesson's own run.
      const spent = this.#begun.has(allowance) ? 0 : (this.#spent.get(run.id) ?? 0);
      for (let taken = 0; taken < spent; taken += 1) allowance.take();
      this.#begun.add(allowance);
      // Its first try was given just this.
      if (run.block?.text === sent.text && !sent.isAgain) return { output: run.output ?? '', steps: run.steps, score };
      if (!allowance.take()) return undefined;
      const scored = await scoreExample(this.#task, copy, example, { bullets: sent.bullets }).catch(
        (error: unknown) => {
          // At the end of the budget, the lessons that have been paid for go on untried. Validation still judges them.
          if (!Meter.isRefusal(error)) throw error;
        },
      );
      if (!scored) return undefined;
      const { row, toRun } = scored;
      this.#watchForOutage(row.error);
      const again = await toRun?.();
      // An agent that never asked for the playbook has not been shown the lesson.
      return (
        again?.block && {
          output: again.output ?? '',
          steps: again.steps,
          score: row.score,
        }
      );
    };
  }
}
