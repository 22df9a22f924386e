import { AceError } from '../errors.ts';
import type { Usage } from '../model.ts';
import type { RoleUsage } from './types.ts';

/** Counts model calls and tokens, and refuses a call past the limit. */
export class Meter {
  readonly usage: RoleUsage = {};
  limit = Number.POSITIVE_INFINITY;
  calls = 0;

  static isRefusal(error: unknown): boolean {
    return AceError.is(error, 'budget-spent');
  }

  admit(role: string): void {
    if (this.calls >= this.limit) {
      throw new AceError('budget-spent', 'maxModelCalls has been reached.');
    }
    this.add(role, 1);
  }

  add(role: string, calls: number, tokens: Usage = {}): void {
    this.usage[role] ??= { calls: 0, inputTokens: 0, outputTokens: 0 };
    const usage = this.usage[role];
    this.calls += calls;
    usage.calls += calls;
    usage.inputTokens += tokens.inputTokens ?? 0;
    usage.outputTokens += tokens.outputTokens ?? 0;
  }
}
