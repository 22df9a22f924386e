import type { Cause } from '../failures/causes.ts';
import type { Reflector } from '../learning/reflector.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Settings } from '../settings.ts';
import type { Scoring } from './scoring.ts';
import type { ImportReport } from './types.ts';

interface Parts {
  reflector: Reflector;
  sampleSuccess(run: RunRecord): boolean;
  settings: Pick<Settings, 'trial' | 'reflectionRounds'>;
}

/** Its own run without the lesson and with it, and three others. The most that a trial may take is 10. */
const trialCalls = 5;

/** What learning from the chosen runs takes, beside learning from each. Every call is taken to be as long as the Reflector's. */
export class Estimate {
  readonly #parts: Parts;
  #chosen = 0;
  #each = 0;
  #tokens = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  add(run: RunRecord, causes: Cause[], isChosen: boolean): void {
    const { reflector, sampleSuccess } = this.#parts;
    if (!(isChosen || causes.length > 0 || sampleSuccess(run)) || !reflector.canReflectOn(run)) return;
    this.#each += 1;
    if (!isChosen) return;
    this.#chosen += 1;
    this.#tokens += reflector.tokensFor(run);
  }

  /** Of a run that was added as skipped. */
  addChoice(): void {
    this.#tokens += this.#tokens / Math.max(1, this.#chosen);
    this.#chosen += 1;
  }

  /** `made` is absent in a dry run. */
  costOf(made: number | undefined, { judged, judgeTokens }: Scoring): ImportReport['cost'] {
    const { trial, reflectionRounds } = this.#parts.settings;
    const expected = reflectionRounds + 1 + (trial ? trialCalls : 0);
    const calls = made ?? this.#chosen * expected;
    // The others would mostly teach the same again, which takes no trial.
    const saved = Math.max(0, this.#each - this.#chosen) * (reflectionRounds + 1);
    return {
      calls: judged + calls,
      tokens: Math.round((calls * this.#tokens) / Math.max(1, this.#chosen) + judgeTokens),
      callsForEachRun: judged + calls + saved,
    };
  }
}
