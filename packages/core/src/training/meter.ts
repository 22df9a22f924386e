import { AceError } from '../errors.ts';
import type { Usage } from '../model.ts';
import type { RoleUsage, TaskOptions } from './types.ts';

interface Cost {
  calls: number;
  tokens: number;
}

interface Mark extends Cost {
  startedRows: number;
}

/** Rows cost more as the playbook grows, so the estimate follows the latest ones and leaves a margin. */
const recentRows = 20;
const tokenMargin = 1.2;

/** Counts model calls and tokens, and refuses a call past the budget. */
export class Meter {
  readonly usage: RoleUsage = {};
  replayedCalls = 0;
  readonly #budget: Cost;
  readonly #spent: Cost = { calls: 0, tokens: 0 };
  /** What the agent and the judge had spent when each of the latest rows ended. */
  readonly #marks: Mark[] = [{ calls: 0, tokens: 0, startedRows: 0 }];
  #startedRows = 0;
  #reservedRows = 0;

  constructor({ maxModelCalls, maxModelTokens }: Pick<TaskOptions, 'maxModelCalls' | 'maxModelTokens'>) {
    this.#budget = {
      calls: maxModelCalls ?? Number.POSITIVE_INFINITY,
      tokens: maxModelTokens ?? Number.POSITIVE_INFINITY,
    };
  }

  static isRefusal(error: unknown): boolean {
    return AceError.is(error, 'budget-spent');
  }

  /** Sets aside what it will take to score this many rows later. */
  reserve(rows: number): void {
    this.#reservedRows = rows;
  }

  /** How many examples can still be tried, reflected on and curated. */
  affordableExamples({ answers, batchSize }: { answers: number; batchSize: number }): number {
    const perExample = answers * this.#perRow().calls + 1;
    const perBatch = batchSize * perExample + 1;
    const { calls } = this.#left();
    if (!Number.isFinite(calls)) return calls;
    return Math.floor(calls / perBatch) * batchSize + Math.max(0, Math.floor(((calls % perBatch) - 1) / perExample));
  }

  admit(role: string): void {
    const { calls, tokens } = this.#left();
    if (calls <= 0 || tokens <= 0) {
      throw new AceError('budget-spent', `${calls <= 0 ? 'maxModelCalls' : 'maxModelTokens'} has been reached.`);
    }
    this.add(role, 1);
  }

  add(role: string, calls: number, { inputTokens = 0, outputTokens = 0 }: Usage = {}): void {
    this.usage[role] ??= { calls: 0, inputTokens: 0, outputTokens: 0 };
    const usage = this.usage[role];
    usage.calls += calls;
    usage.inputTokens += inputTokens;
    usage.outputTokens += outputTokens;
    this.#spent.calls += calls;
    this.#spent.tokens += inputTokens + outputTokens;
  }

  startRow(): void {
    this.#startedRows += 1;
  }

  endRow(): void {
    if (this.#spent.tokens === 0 && Number.isFinite(this.#budget.tokens)) {
      throw new AceError('invalid-input', 'maxModelTokens needs a model that reports its usage. Use maxModelCalls.');
    }
    const scoring = [this.usage.generator, this.usage.judge].filter((usage) => usage !== undefined);
    this.#marks.push({
      startedRows: this.#startedRows,
      calls: scoring.reduce((sum, { calls }) => sum + calls, 0),
      tokens: scoring.reduce((sum, { inputTokens, outputTokens }) => sum + inputTokens + outputTokens, 0),
    });
    if (this.#marks.length > recentRows + 1) this.#marks.shift();
  }

  #perRow(): Cost {
    const [first, last, rows] = [this.#marks[0] as Mark, this.#marks.at(-1) as Mark, this.#marks.length - 1 || 1];
    return {
      // A call counts from its start and its tokens from its end, so rows in flight have only added calls.
      calls: Math.max(1, Math.round((last.calls - first.calls) / (last.startedRows - first.startedRows || 1))),
      tokens: (tokenMargin * (last.tokens - first.tokens)) / rows,
    };
  }

  #left(): Cost {
    const perRow = this.#perRow();
    const left = (unit: keyof Cost): number =>
      this.#budget[unit] - this.#spent[unit] - this.#reservedRows * perRow[unit];
    return { calls: left('calls'), tokens: left('tokens') };
  }
}
