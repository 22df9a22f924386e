import type { AceEvents } from '../ace.ts';
import type { Events } from '../events.ts';
import type { Chain } from '../playbook/chain.ts';
import { profileOf } from '../playbook/compare.ts';
import { type Delta, targetsOf } from '../playbook/merge.ts';
import { operationSchema } from '../playbook/operation-schema.ts';
import { entryFingerprint, entryProfile } from '../playbook/state.ts';
import { fingerprintOf } from '../playbook/text.ts';
import type { Doubt, Operation } from '../playbook/types.ts';
import { coverage, mayRepeat } from '../review/likeness.ts';
import { contentOf } from '../review/proposal-record.ts';
import type { Proposals } from '../review/proposals.ts';
import type { RunsVoice } from '../review/voices.ts';
import type { PromptSet } from '../roles/prompts/types.ts';
import { hasWords, heardOf, isDemonstration, speakerOf } from '../runs/speaker.ts';
import type { Reflection, RunRecord, TrialRecord } from '../runs/types.ts';
import { hasToolError } from '../runs/whole-run.ts';
import { leakIn } from '../safety/redactor.ts';
import { screenLesson } from '../safety/screen.ts';
import type { Settings } from '../settings.ts';
import { Candidates, recordOf, type Tried } from '../trials/candidates.ts';
import type { KnownRuns } from '../trials/known-runs.ts';
import { type KnownRun, lacksFacts, standardOf } from '../trials/standard.ts';
import { findSubstitute, type Wordings } from '../trials/substitute.ts';
import type { TrialParts } from '../trials/trial.ts';
import type { Reflector } from './reflector.ts';
import { proposalsLike } from './repeats.ts';
import type { Wave } from './waves.ts';

export type ReflectedRun = RunRecord & { reflection: Reflection };

export type Edit = Delta['operations'][number] & { runIds: string[] };

export interface TryEditsParts extends TrialParts {
  proposals: Proposals;
  reflector: Reflector;
  prompts: PromptSet;
  /** Whether a bullet will be searched by the input that taught it. */
  keepsContexts: boolean;
  /** Rejects once the day's budget is spent. A lesson whose trial has begun is not stopped by it. */
  admit(): Promise<void>;
  events: Events;
  settings: Pick<Settings, 'passScore' | 'review' | 'redact' | 'dailyTokenBudget'>;
}

/** One speaker's runs, and what their lessons are tried against. */
export interface Batch {
  runs: ReflectedRun[];
  voice: RunsVoice;
  known: KnownRuns;
  /** Tells whoever watches for a hang that the work goes on. */
  onProgress(): void;
  spread: Wave['spread'];
}

interface Setting extends Batch {
  chain: Chain;
  /** The texts of the user's own lessons, by id. */
  own: Map<string, string>;
}

const operationOf = (edit: Edit): Operation | undefined => operationSchema.safeParse(edit.operation).data;

function textOf(edit: Edit): string | undefined {
  const operation = operationOf(edit);
  return operation && contentOf(operation);
}

/** A comment, an expected output or a tool's error says what is right. A score leaves it to be guessed. */
const isStated = (run: RunRecord): boolean => heardOf(run).some(hasWords) || hasToolError(run) || isDemonstration(run);

/** Where no wording passes: one that fixed its run, or else one that says what staff said. A trial can be wrong. */
function worthReview(tried: Tried[], own: KnownRun): Tried | undefined {
  const isStaffsWord = speakerOf(own.run).isTrusted && isStated(own.run);
  return (
    tried.find(({ finding }) => finding.isContested) ??
    tried.findLast(
      ({ operation }) => isStaffsWord && !!contentOf(operation) && !lacksFacts(contentOf(operation) ?? '', own),
    )
  );
}

/** Puts a batch's new lessons to their trials, and gives the edits that go on. */
export class EditTrials {
  readonly refusals: AceEvents['rejected'][] = [];
  /** By run id. */
  readonly records = new Map<string, TrialRecord[]>();
  readonly #parts: TryEditsParts;
  readonly #setting: Setting;

  constructor(parts: TryEditsParts, setting: Setting) {
    this.#parts = parts;
    this.#setting = setting;
  }

  async sift(edits: Edit[]): Promise<Edit[]> {
    const byRun = [...Map.groupBy(edits, (edit) => this.#teacherOf(edit))];
    const sift = async ([run, own]: (typeof byRun)[number]): Promise<Edit[]> => (run ? this.#siftFor(run, own) : own);
    if (this.#parts.settings.dailyTokenBudget === undefined) return (await this.#setting.spread(byRun, sift)).flat();
    // One at a time, so that only one lesson's trial can go past the budget.
    const kept: Edit[] = [];
    for (const each of byRun) {
      if (this.records.size > 0) await this.#parts.admit();
      kept.push(...(await sift(each)));
    }
    return kept;
  }

  /** Of the runs behind an edit, the one whose lesson it is most like, and then the latest. */
  #teacherOf(edit: Edit): ReflectedRun | undefined {
    const profile = profileOf(textOf(edit) ?? '');
    const likeness = ({ reflection }: ReflectedRun): number => coverage(profile, profileOf(reflection.keyInsight));
    const runs = this.#setting.runs.filter(({ id }) => edit.runIds.includes(id));
    return runs.toReversed().sort((a, b) => likeness(b) - likeness(a))[0];
  }

  async #siftFor(run: ReflectedRun, edits: Edit[]): Promise<Edit[]> {
    // Of a sub-agent's run, only its parent's feedback may be known. Its lesson is still tried on others.
    const exchange = this.#parts.reflector.exchangeOf(run);
    const standard = standardOf(exchange, this.#parts.settings.passScore) ?? { kind: 'score', text: '' };
    // What staff teach is shared, so the user's own lessons have no say in it.
    const own = { run: speakerOf(run).isTrusted ? { ...exchange, ownLessons: undefined } : exchange, standard };
    const lessons = edits.filter((edit) => this.#isNew(edit));
    const retirements = edits.filter((edit) => this.#retiredBy(edit).length > 0);
    // A retirement is tried with the lessons that come with it, or else by itself.
    const all = (lessons.length > 0 ? lessons : retirements).map((edit) => ({
      edit,
      candidates: this.#candidatesFor(own, edit),
    }));
    const results = new Map<Edit, Edit | undefined>();
    for (const { edit, candidates } of all) {
      const tried = await candidates.try(
        operationOf(edit) as Operation,
        retirements.flatMap((each) => this.#retiredBy(each)),
      );
      results.set(edit, tried.finding.verdict === 'failed' ? undefined : this.#withFinding(edit, tried));
    }
    const survivors = [...results.values()].filter((edit) => edit !== undefined);
    const hasSurvivor = survivors.length > 0;
    // What a lesson was to replace stays for as long as that lesson is not in use.
    if (lessons.length > 0 && survivors.every(({ doubt }) => doubt))
      for (const edit of retirements) results.set(edit, undefined);
    const kept = edits.flatMap((edit) => (results.has(edit) ? (results.get(edit) ?? []) : edit));

    const isOwed = (all.length > 0 && !hasSurvivor) || (lessons.length === 0 && this.#isMissed(own, edits));
    const first = all[0] ?? { edit: edits[0] as Edit, candidates: this.#candidatesFor(own, edits[0] as Edit) };
    const wordings = this.#wordingsFor(own, edits, first.candidates.tried);
    const substitute = isOwed ? await findSubstitute(first.candidates, own, wordings, this.#parts.events) : undefined;
    const tried = [...new Set([...all, first])].flatMap(({ candidates }) => candidates.tried);
    const chosen = substitute ?? (hasSurvivor ? undefined : worthReview(tried, own));
    if (tried.length > 0) this.records.set(run.id, tried.map(recordOf));
    for (const { operation, finding } of tried.filter((each) => each !== chosen && each.finding.verdict === 'failed')) {
      this.refusals.push({
        operation,
        reason: `it failed its trial: ${finding.reason}`,
        scope: run.scope,
        runIds: [run.id],
      });
    }
    if (!chosen) return kept;
    const { supersedes, runIds } = all.find(({ candidates }) => candidates.tried.includes(chosen))?.edit ?? first.edit;
    const edit = { operation: chosen.operation, supersedes, runIds: substitute ? [run.id] : runIds };
    const { verdict } = chosen.finding;
    return [...kept, verdict === 'passed' ? this.#withFinding(edit, chosen) : this.#inDoubt(edit, chosen)];
  }

  #retiredBy(edit: Edit): string[] {
    const operation = operationOf(edit);
    return operation?.type === 'retire' && this.#setting.chain.isActive(operation.id) ? [operation.id] : [];
  }

  /** Whether it would put a text into use that is not there yet. What a screen holds is not given to an agent. */
  #isNew(edit: Edit): boolean {
    const { chain, own, voice } = this.#setting;
    const [operation, content] = [operationOf(edit), textOf(edit)];
    if (!operation || content === undefined || !targetsOf(operation).every((id) => chain.isActive(id))) return false;
    if (this.#parts.settings.redact !== false && leakIn(content)) return false;
    if (this.#parts.settings.review !== 'none' && screenLesson(content, voice.testimony.trusted)) return false;
    // Whatever its text, it takes others out of use.
    if (operation.type === 'combine') return true;
    const [fingerprint, profile] = [fingerprintOf(content), profileOf(content)];
    const repeated = (edit.repeats ?? []).flatMap((id) => (chain.isActive(id) && chain.find(id)) || []);
    return !(
      this.#parts.retrieval.visible(chain).some((entry) => entryFingerprint(entry) === fingerprint) ||
      repeated.some((entry) => mayRepeat(profile, entryProfile(entry))) ||
      (voice.supportNeeded > 1 && [...own.values()].some((text) => fingerprintOf(text) === fingerprint))
    );
  }

  /** A weak Curator rewrites a bullet that does not exist, and a weak Reflector copies one that has nothing to say. */
  #isMissed(own: KnownRun, edits: Edit[]): boolean {
    const texts = edits.flatMap((edit) => textOf(edit) ?? []);
    const isLost = own.standard.kind !== 'approved' && texts.length > 0 && texts.every((text) => lacksFacts(text, own));
    return isLost || edits.some((edit) => this.#isMisaddressed(edit));
  }

  #isMisaddressed(edit: Edit): boolean {
    const operation = operationOf(edit);
    return operation?.type === 'update' && !this.#setting.chain.find(operation.id);
  }

  #wordingsFor({ run }: KnownRun, edits: Edit[], tried: Tried[]): Wordings {
    const { reflector, prompts } = this.#parts;
    const { chain, voice, onProgress } = this.#setting;
    const overwrites = ({ operation, finding }: Tried): boolean => {
      const profile = profileOf(contentOf(operation) ?? '');
      const targets = targetsOf(operation).flatMap((id) => chain.find(id) ?? []);
      return !!finding.isContested && targets.some((target) => coverage(entryProfile(target), profile) < 0.5);
    };
    const [misplaced] = [
      ...tried.filter(overwrites).flatMap(({ operation }) => contentOf(operation) ?? []),
      ...edits.filter((edit) => this.#isMisaddressed(edit)).map(textOf),
    ];
    // A user's words go in only as a model has weighed them.
    const mayRestate = prompts.rewritesLessons && voice.userKey === undefined && isStated(run);
    return {
      given: edits.flatMap((edit) => textOf(edit) ?? []),
      misplaced,
      rewrite: prompts.rewritesLessons
        ? (...failure) => reflector.rewrite(run, ...failure).finally(onProgress)
        : undefined,
      restate: mayRestate ? () => reflector.restate(run).finally(onProgress) : undefined,
      accepts: (content) =>
        this.#isNew({ operation: { type: 'add', content }, runIds: [] }) && !reflector.faultIn(content, run),
    };
  }

  #candidatesFor(own: KnownRun, { supersedes = [] }: Edit): Candidates {
    const { chain, known, voice, onProgress } = this.#setting;
    const { proposals, keepsContexts } = this.#parts;
    const isOwn = !!voice.isServable && voice.supportNeeded > 1;
    return new Candidates(this.#parts, {
      ...{ chain, known, own, onAnswer: onProgress },
      extras: {
        own: isOwn ? { superseded: supersedes.flatMap((id) => this.#setting.own.get(id) ?? []) } : undefined,
        contexts: keepsContexts ? [own.run.input ?? ''] : undefined,
      },
      async mayObject(operation) {
        const { isTrusted, userIds } = speakerOf(own.run);
        // Users' thumbs cannot veto staff.
        if (isTrusted) return ({ run }) => speakerOf(run).isTrusted || speakerOf(run).userIds.length === 0;
        const staysOwn = isOwn && (await proposalsLike(proposals, chain.scope, operation, voice.userKey)).length === 0;
        return ({ run }) => !staysOwn || speakerOf(run).userIds.join() === userIds.join();
      },
    });
  }

  #doubtOf(edit: Edit): Doubt | undefined {
    // An edit for which the Curator names no lesson is credited to the whole batch.
    const [teacher, profile] = [this.#teacherOf(edit), profileOf(textOf(edit) ?? '')];
    const runs = this.#setting.runs.filter(
      (run) =>
        run === teacher || (edit.runIds.includes(run.id) && mayRepeat(profile, profileOf(run.reflection.keyInsight))),
    );
    const reason = 'it was inferred from a score and could not be tried, so a second run has to teach it';
    return runs.length > 1 || runs.some(isStated) ? undefined : { reason, endsOnRepeat: true };
  }

  #withFinding(edit: Edit, { finding: { verdict, fixed, kept, broken } }: Tried): Edit {
    if (verdict === 'passed') return { ...edit, trial: { verdict, fixed, kept, broken } };
    return { ...edit, trial: { verdict: 'untried', fixed, kept, broken }, doubt: this.#doubtOf(edit) };
  }

  #inDoubt(edit: Edit, { finding: { verdict, fixed, kept, broken, reason, objectors = [] } }: Tried): Edit {
    const { userIds } = speakerOf(this.#setting.runs[0] as RunRecord);
    const isOthers = objectors.length > 0 && objectors.every((run) => speakerOf(run).userIds.join() !== userIds.join());
    return { ...edit, trial: { verdict, fixed, kept, broken }, doubt: { reason, isOthers } };
  }
}
