import { AceError } from '../errors.ts';
import type { Events } from '../events.ts';
import type { Scope } from '../playbook/types.ts';
import { askMetric, feedbackFromScore } from '../recording/metric.ts';
import { isOutage } from '../roles/faults.ts';
import type { PromptSet } from '../roles/prompts/types.ts';
import type { Roles } from '../roles/roles.ts';
import { hasSucceeded } from '../runs/feedback.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Settings } from '../settings.ts';
import { givenStepsOf } from './replay.ts';
import { checkByCode, type KnownRun, type Standard } from './standard.ts';
import type { Allowance, Answer, Answerer, Sent } from './types.ts';

interface Parts {
  answer: Answerer;
  /** Whether that is a replay, which takes over the calls before the deciding step. */
  isReplay: boolean;
  rolesFor(scope: Scope): Roles;
  prompts: PromptSet;
  events: Events;
  settings: Pick<Settings, 'metric' | 'modelTimeoutMs' | 'passScore'>;
}

/** `passes` is absent where nothing could tell. */
export interface Result {
  answer: Answer;
  passes: boolean | undefined;
}

const keptChecks = 10;
const maxWrongShare = 0.2;

/** Has a run answered again, and says whether the answer is right. */
export class Examiner {
  readonly #parts: Parts;
  readonly #believed = new WeakMap<RunRecord, boolean>();
  /** Whether the judge passed each of the latest answers that were known to be wrong. */
  #slips: boolean[] = [];

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Whether an answer other than the recorded one could be told from a wrong one. */
  canScore(run: RunRecord, { kind }: Standard): boolean {
    return kind !== 'score' || !this.#parts.isReplay || this.#usesMetric(run);
  }

  /**
   * The judge is tested on the wrong answer of `witness`. It rejects only in an outage, so that the run waits and no
   * lesson goes untried because of one.
   */
  async examine(
    known: KnownRun,
    sent: Sent,
    allowance: Allowance,
    witness: KnownRun = known,
  ): Promise<Result | undefined> {
    try {
      const answer = await this.#parts.answer(known.run, sent, allowance);
      if (!answer) return undefined;
      const score = answer.score ?? (await this.#measure(known, answer));
      if (score === undefined) return { answer, passes: await this.#check(known, answer, allowance, witness) };
      return { answer: { ...answer, score }, passes: score >= this.#parts.settings.passScore };
    } catch (error) {
      if (!AceError.is(error) || isOutage(error)) throw error;
      this.#parts.events.report(error);
      return undefined;
    }
  }

  #usesMetric({ feedback }: RunRecord): boolean {
    return !!this.#parts.settings.metric && feedback.length > 0 && feedback.every(({ source }) => source === 'metric');
  }

  async #measure({ run, standard }: KnownRun, { output, steps, isPartial }: Answer): Promise<number | undefined> {
    if (!this.#usesMetric(run) || standard.kind === 'error' || isPartial) return undefined;
    const score = await askMetric(this.#parts.settings, { ...run, output, steps, feedback: [] });
    return score === undefined ? undefined : (feedbackFromScore(score, 'metric').score ?? 0);
  }

  async #check(
    { run, standard }: KnownRun,
    answer: Answer,
    allowance: Allowance,
    witness: KnownRun,
  ): Promise<boolean | undefined> {
    const { prompts } = this.#parts;
    const check = checkByCode(standard, run, answer);
    if (check === 'passes' || (check === 'fails' && !standard.since)) return check === 'passes';
    if (prompts.judgesTrials && standard.kind !== 'score' && (await this.#isBelieved(witness, allowance))) {
      if (allowance.take()) return this.#judge(run, standard, answer);
    }
    return check && check === 'likely';
  }

  /** A judge has to fail an answer that is known to be wrong. One that keeps passing those is right only by chance. */
  async #isBelieved({ run, standard }: KnownRun, allowance: Allowance): Promise<boolean> {
    const isKnownWrong = run.output !== undefined && !hasSucceeded(run, this.#parts.settings.passScore);
    if ((isKnownWrong || standard.kind === 'error') && standard.kind !== 'score' && !this.#believed.has(run)) {
      if (!allowance.has(2) || !allowance.take()) return false;
      const passes = await this.#judge(run, standard, { output: run.output ?? '', steps: run.steps });
      this.#believed.set(run, passes === false);
      if (passes !== undefined) this.#slips = [...this.#slips, passes].slice(-keptChecks);
    }
    const slips = this.#slips.filter(Boolean).length;
    return this.#believed.get(run) !== false && slips <= maxWrongShare * this.#slips.length;
  }

  #judge(run: RunRecord, standard: Standard, { output, steps, isPartial }: Answer): Promise<boolean | undefined> {
    const given = this.#parts.isReplay ? givenStepsOf(run).length : 0;
    const again = { ...run, output, steps, outcome: isPartial ? 'cut-off' : 'completed' } as const;
    return this.#parts.rolesFor(run.scope).judgeTrial({ run: again, given, original: run, standard });
  }
}
