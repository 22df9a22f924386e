import type { Chain } from '../playbook/chain.ts';
import { targetsOf } from '../playbook/merge.ts';
import { fingerprintOf } from '../playbook/text.ts';
import type { Operation } from '../playbook/types.ts';
import { contentOf, sectionOf } from '../review/proposal-record.ts';
import { speakerKindOf, speakerOf } from '../runs/speaker.ts';
import type { TrialRecord } from '../runs/types.ts';
import { rivalsOf, type TriedChange } from './change.ts';
import type { KnownRuns } from './known-runs.ts';
import { hasSameInput, type KnownRun } from './standard.ts';
import { type Finding, Trial, type TrialParts, unfixed } from './trial.ts';
import { Allowance, type Answer } from './types.ts';

/** With the Reflector's call and the Curator's, a lesson costs 12 at most. */
const maxCalls = 10;
const maxAnswerLength = 2000;
export const maxNearest = 12;

export interface Setting {
  chain: Chain;
  known: KnownRuns;
  own: KnownRun;
  /** Whose runs may speak against the operation. */
  mayObject(operation: Operation): Promise<(other: KnownRun) => boolean>;
  /** The part of the change that is not in the operation. */
  extras: Pick<TriedChange, 'own' | 'contexts'>;
  onAnswer(): void;
}

export interface Tried {
  operation: Operation;
  finding: Finding;
}

export const describeAnswer = (answer: Answer | undefined): string | undefined =>
  answer &&
  [...answer.steps.flatMap((step) => (step.type === 'tool' ? `${step.name}(${step.input ?? ''})` : [])), answer.output]
    .filter(Boolean)
    .join('\n')
    .slice(0, maxAnswerLength)
    .toWellFormed();

export const textOf = (operation: Operation): string =>
  contentOf(operation) ?? `(Retire ${targetsOf(operation).join(', ')})`;

export const recordOf = ({ operation, finding }: Tried): TrialRecord => ({
  content: textOf(operation),
  verdict: finding.verdict,
  reason: finding.reason,
  before: describeAnswer(finding.before),
  after: describeAnswer(finding.after),
});

/** The wordings of one lesson, tried one after another within one allowance. */
export class Candidates {
  readonly tried: Tried[] = [];
  readonly allowance: Allowance = new Allowance(maxCalls);
  readonly #parts: TrialParts;
  readonly #setting: Setting;
  readonly #trial: Trial;

  constructor(parts: TrialParts, setting: Setting) {
    this.#parts = parts;
    this.#setting = setting;
    this.#trial = new Trial(parts, setting.chain, this.allowance, setting.onAnswer);
  }

  hasTried(operation: Operation): boolean {
    const keyOf = (each: Operation): string => `${each.type} ${fingerprintOf(textOf(each))}`;
    return this.tried.some((each) => keyOf(each.operation) === keyOf(operation));
  }

  /** `retiredIds` go with it. */
  async try(operation: Operation, retiredIds: string[] = []): Promise<Tried> {
    const { chain, own, extras } = this.#setting;
    const content = contentOf(operation);
    const rivals = extras.own || content === undefined ? [] : rivalsOf(this.#parts.retrieval.visible(chain), content);
    const removedIds = [...targetsOf(operation), ...retiredIds, ...rivals];
    const change = { ...extras, content, section: sectionOf(operation), removedIds };
    const finding =
      (await this.#earlierFailureOf(textOf(operation))) ??
      (await this.#trial.run(change, own, () => this.#neighbours(operation, removedIds)));
    const tried = { operation, finding };
    this.tried.push(tried);
    return tried;
  }

  async #earlierFailureOf(content: string): Promise<Finding | undefined> {
    const { known, own } = this.#setting;
    const isSameCase = ({ run, standard }: KnownRun): boolean =>
      run.id !== own.run.id &&
      hasSameInput(run, own.run) &&
      standard.text === own.standard.text &&
      run.instructions === own.run.instructions &&
      speakerKindOf(run) === speakerKindOf(own.run);
    const twins = await Promise.all(
      (await known.all())
        .filter(isSameCase)
        .slice(0, maxNearest)
        .map(({ run }) => known.read(run.id)),
    );
    const hasFailed = twins
      .flatMap((twin) => twin?.run.trials ?? [])
      .some((record) => record.reason === unfixed && fingerprintOf(record.content) === fingerprintOf(content));
    return hasFailed
      ? { verdict: 'failed', reason: `${unfixed}, as was found before`, fixed: [], kept: [], broken: [] }
      : undefined;
  }

  /** Those that an earlier wording broke, those that taught what would go, and then the nearest, the trusted first. */
  async #neighbours(operation: Operation, removedIds: string[]): Promise<KnownRun[]> {
    const { chain, known, own, mayObject } = this.#setting;
    const isHeard = await mayObject(operation);
    const keep = (other: KnownRun): boolean => other.run.id !== own.run.id && isHeard(other);
    const nearest = (await known.near(own.run.input ?? '', keep)).slice(0, maxNearest).map(({ run }) => run);
    const isTrusted = (run: KnownRun['run']): number => Number(speakerOf(run).isTrusted);
    const sourceIds = removedIds.flatMap((id) => chain.find(id)?.sources.slice(-2) ?? []);
    const brokenIds = this.tried.flatMap(({ finding }) => finding.broken);
    const ids = new Set([
      ...brokenIds,
      ...sourceIds,
      ...nearest.sort((a, b) => isTrusted(b) - isTrusted(a)).map(({ id }) => id),
    ]);
    const current = await Promise.all([...ids].map((id) => known.read(id)));
    return current.filter((other) => other !== undefined).filter(keep);
  }
}
