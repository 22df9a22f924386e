import type { Chain } from '../playbook/chain.ts';
import type { Evidence } from '../playbook/types.ts';
import { speakerOf } from '../runs/speaker.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Retrieval } from '../search/retrieval.ts';
import { sentTo, type TriedChange } from './change.ts';
import type { Examiner, Result } from './examiner.ts';
import { checkByCode, hasSameInput, type KnownRun, outdates } from './standard.ts';
import type { Allowance, Answer, Sent } from './types.ts';

export interface TrialParts {
  examiner: Examiner;
  retrieval: Retrieval;
}

export interface Finding extends Evidence {
  reason: string;
  /** It failed only by what it did to other runs. */
  isContested?: boolean;
  /** The runs that it broke. */
  objectors?: RunRecord[];
  /** Its own run's answers. */
  before?: Answer | undefined;
  after?: Answer | undefined;
}

export const unfixed = 'it does not fix its run';

const maxNeighbours = 3;
/** Of the nearest runs, how many may speak for a lesson by wanting the same answer. */
const maxAgreeing = 5;
const minDisputing = 3;

/** A smaller fall in a metric's score may be noise. */
const minFall = 0.1;

/** Whether an answer that fails is worse than the other: that one passes, or at least scores clearly higher. */
export function isWorse({ answer: { score = 1 } }: Result, other: Result | undefined): boolean {
  return !!other?.passes || (other?.answer.score ?? 0) - score > minFall - Number.EPSILON;
}

const counted = (count: number): string => `${count} other run${count === 1 ? '' : 's'}`;

/** Tries changes to one playbook, within one allowance. An answer without any change is paid for once. */
export class Trial {
  readonly #parts: TrialParts;
  readonly #chain: Chain;
  readonly #allowance: Allowance;
  readonly #onAnswer: () => void;
  readonly #unchanged = new Map<string, Result | undefined>();
  /** The lesson's own run. A neighbour that was approved has no wrong answer to test the judge on. */
  #witness: KnownRun | undefined;

  constructor(parts: TrialParts, chain: Chain, allowance: Allowance, onAnswer: () => void = () => undefined) {
    this.#parts = parts;
    this.#chain = chain;
    this.#allowance = allowance;
    this.#onAnswer = onAnswer;
  }

  /** Does it fix its own run, and does it break the neighbours? They are asked for only if it gets that far. */
  async run(change: TriedChange, own: KnownRun, neighbours: () => Promise<KnownRun[]>): Promise<Finding> {
    this.#witness = own;
    const isScorable = this.#parts.examiner.canScore(own.run, own.standard);
    const { left } = this.#allowance;
    const before = isScorable ? await this.without(own) : undefined;
    const untried = (reason: string): Finding => ({ verdict: 'untried', reason, fixed: [], kept: [], broken: [] });
    // A model that was asked and gave no answer would give none for the neighbours.
    if (!before && this.#allowance.left < left) return untried('its run could not be answered again');
    const after = before?.passes === false ? await this.with(change, own, true) : undefined;
    const answers = { before: before?.answer, after: after?.answer };
    if (after?.passes === false) return { ...untried(unfixed), verdict: 'failed', ...answers };

    const why = before?.passes ? 'its run passes without it' : 'nothing could tell whether it fixes its run';
    const finding: Finding = after?.passes
      ? { ...untried('it fixes its run'), verdict: 'passed', fixed: [own.run.id], ...answers }
      : { ...untried(why), ...answers };
    const others = await neighbours();
    const isTrusted = speakerOf(own.run).isTrusted;
    const current = isTrusted ? inLightOf(own, others) : others;
    const agreeing = after ? agreeingWith(after.answer, own, others) : 0;
    // Feedback can be false, so more runs that want the new answer outweigh those that it breaks. Never staff's, though.
    const isOutweighed = (broken: KnownRun[]): boolean =>
      agreeing > broken.length && (isTrusted || !broken.some(({ run }) => speakerOf(run).isTrusted));
    const { kept, broken, isCutShort } = await this.onOthers(change, current, {
      mayGoOn: isOutweighed,
      isForced: !isTrusted && !!before && !!after && isDisputed(own, before.answer, after.answer, others),
    });
    const result = {
      ...finding,
      kept,
      broken: broken.map(({ run }) => run.id),
      objectors: broken.map(({ run }) => run),
    };
    if (isCutShort)
      return { ...result, verdict: 'untried', reason: 'its calls ran out before another run was answered' };
    if (broken.length === 0 || isOutweighed(broken)) return result;
    const reason = `it ${after?.passes ? 'fixes its run, but ' : ''}breaks ${counted(broken.length)}`;
    return { ...result, verdict: 'failed', reason, isContested: !!after?.passes };
  }

  /** Answers the first few runs whose block would change. One is broken if it fails, and does better without the change. */
  async onOthers(
    change: TriedChange,
    others: Iterable<KnownRun>,
    { mayGoOn, isForced }: { mayGoOn?: (broken: KnownRun[]) => boolean; isForced?: boolean } = {},
  ): Promise<{ kept: string[]; broken: KnownRun[]; isCutShort: boolean }> {
    const [kept, broken] = [[] as string[], [] as KnownRun[]];
    let [answered, scored] = [0, 0];
    for (const other of others) {
      if (answered === maxNeighbours || (broken.length > 0 && !mayGoOn?.(broken))) break;
      if (!this.#parts.examiner.canScore(other.run, other.standard)) continue;
      const sent = await this.changedBlock(change, other, isForced);
      if (!sent) continue;
      const { left } = this.#allowance;
      const after = await this.examine(other, sent);
      answered += Number(!!after || this.#allowance.left < left);
      if (after?.passes) kept.push(other.run.id);
      if (after?.passes === false && (await this.#breaks(change, other, after))) broken.push(other);
      if (after?.passes !== undefined) scored += 1;
      else if (!this.#allowance.has(1)) return { kept, broken, isCutShort: scored === 0 };
    }
    return { kept, broken, isCutShort: false };
  }

  /** If the calls run out before that is known, the run is taken to be right, so that no harm goes by for lack of them. */
  async #breaks(change: TriedChange, known: KnownRun, after: Result): Promise<boolean> {
    const before = await this.without(known);
    if (before?.passes === undefined) return !this.#allowance.has(1);
    // Training keeps a bullet with contexts away from a failure that it makes worse, and need not give it up.
    return change.contexts ? before.passes : isWorse(after, before);
  }

  /** What the run is sent with the change, unless that is just what it is sent without. */
  async changedBlock(change: TriedChange, known: KnownRun, isForced = false): Promise<Sent | undefined> {
    const sent = await this.#sentTo(known, change, isForced);
    return sent.text === (await this.#sentTo(known)).text ? undefined : sent;
  }

  async without(known: KnownRun): Promise<Result | undefined> {
    const { id } = known.run;
    if (!this.#unchanged.has(id)) this.#unchanged.set(id, await this.examine(known, await this.#sentTo(known)));
    return this.#unchanged.get(id);
  }

  async with(change: TriedChange, known: KnownRun, isForced = false): Promise<Result | undefined> {
    return this.examine(known, await this.#sentTo(known, change, isForced));
  }

  #sentTo({ run }: KnownRun, change?: TriedChange, isForced?: boolean): Promise<Sent> {
    return sentTo(this.#parts.retrieval, this.#chain, run, change, isForced);
  }

  examine(known: KnownRun, sent: Sent): Promise<Result | undefined> {
    return this.#parts.examiner.examine(known, sent, this.#allowance, this.#witness).finally(this.#onAnswer);
  }
}

/** Drops the runs that staff's feedback plainly outdates. For the other older ones, the judge is told of it. */
function* inLightOf(own: KnownRun, others: KnownRun[]): Generator<KnownRun> {
  const since = own.standard.kind === 'correction' ? own.standard.text : undefined;
  for (const other of others) {
    if (outdates(own, other)) continue;
    const { run, standard } = other;
    yield { run, standard: run.createdAt > own.run.createdAt ? standard : { ...standard, since } };
  }
}

/**
 * Whether most of the nearest runs wanted the old answer, and none the new. Under `select` their own bullets shield
 * them from the lesson, but not the next input like them. So they are sent it regardless.
 */
export function isDisputed(own: KnownRun, old: Answer, next: Answer, others: KnownRun[]): boolean {
  return agreeingWith(old, own, others) >= minDisputing && agreeingWith(next, own, others) === 0;
}

/** How many others, among the nearest, wanted this answer too. One user counts once, and so does one example. */
function agreeingWith(answer: Answer, own: KnownRun, others: KnownRun[]): number {
  const isEarlierEpoch = ({ run }: KnownRun): boolean =>
    run.createdAt === own.run.createdAt && !run.userId && hasSameInput(run, own.run);
  const agreeing = others
    .filter((other) => !isEarlierEpoch(other))
    .slice(0, maxAgreeing)
    .filter(({ run, standard }) => checkByCode(standard, run, answer) === 'passes')
    .map(({ run }) => run.userId ?? run.id);
  return new Set(agreeing.filter((who) => who !== own.run.userId)).size;
}
