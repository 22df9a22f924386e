import { sha256Of } from '../digest.ts';
import { AceError, messageOf } from '../errors.ts';
import { describeFailure } from '../roles/faults.ts';
import type { Journal } from './types.ts';

type Saved<Value> = { value: Value } | { failure: string };

/**
 * Resumes by running everything again, with each finished call answered from the journal. The rest of training is
 * deterministic, so it asks the same questions until it reaches the point where it stopped.
 */
export class Replay {
  readonly #journal: Journal | undefined;
  readonly #occurrences = new Map<string, number>();
  readonly #failures = new Map<string, string>();

  constructor(journal: Journal | undefined) {
    this.#journal = journal;
  }

  /** With `keepsFailure`, a failure that the work got past happens again too, or else all that follows would differ. */
  async once<Value>(
    question: () => unknown,
    work: () => Promise<Value>,
    { keepsFailure = false } = {},
  ): Promise<{ value: Value; isReplayed: boolean }> {
    if (!this.#journal) return { value: await work(), isReplayed: false };
    const key = await this.#guard(() => this.#keyOf(question()));
    const saved = await this.read<Saved<Value>>(key);
    if (saved && 'failure' in saved) throw new AceError('model-failed', saved.failure, { role: 'generator' });
    if (saved) return { value: saved.value, isReplayed: true };
    const value = await work().catch((error: unknown) => {
      if (keepsFailure) this.#failures.set(key, describeFailure(error));
      throw error;
    });
    await this.write(key, { value });
    return { value, isReplayed: false };
  }

  /** The work has got past the failures so far. */
  async keepFailures(): Promise<void> {
    for (const [key, failure] of this.#failures) await this.write(key, { failure });
    this.#failures.clear();
  }

  /** The failures so far stopped the work, so a resumed run should try those calls again. */
  dropFailures(): void {
    this.#failures.clear();
  }

  read<Value>(key: string): Promise<Value | undefined> {
    return this.#guard(async () => {
      const text = await this.#journal?.get(key);
      return typeof text === 'string' ? (JSON.parse(text) as Value) : undefined;
    });
  }

  async write(key: string, value: unknown): Promise<void> {
    await this.#guard(() => this.#journal?.set(key, JSON.stringify(value)));
  }

  /** A question that is asked twice gets two answers, as it would without a journal. */
  #keyOf(question: unknown): string {
    const digest = sha256Of(question).slice(0, 32);
    const occurrence = (this.#occurrences.get(digest) ?? 0) + 1;
    this.#occurrences.set(digest, occurrence);
    return `${digest}-${occurrence}`;
  }

  async #guard<Value>(work: () => Value): Promise<Awaited<Value>> {
    try {
      return await work();
    } catch (cause) {
      throw new AceError('store-failed', `The journal failed: ${messageOf(cause)}`, { cause });
    }
  }
}
