import { profileOf } from '../playbook/compare.ts';
import { Draft } from '../playbook/draft.ts';
import { type Gate, targetsOf } from '../playbook/merge.ts';
import { applyOperation, type Provenance, Refusal } from '../playbook/operations.ts';
import type { Doubt, Operation, ProposalRecord, Teaching } from '../playbook/types.ts';
import { missingFrom } from '../safety/terms.ts';
import { mayRepeat, reverses } from './likeness.ts';
import {
  agreedPartOf,
  contentOf,
  isServed,
  isStale,
  leadingOf,
  namingOnly,
  supportersOf,
  withTeachings,
} from './proposal-record.ts';
import {
  anonymousKey,
  costOf,
  joined,
  keepWordings,
  maxOwnTokens,
  repeatedBy,
  teachingOf,
  textOf,
  type Voice,
} from './teaching.ts';

/** For each scope, and for waiting and rejected proposals apart. Users' own lessons are not counted. */
export const maxProposals = 200;
/** For each user in a scope: of their own lessons, and of their other proposals. */
const maxOfUser = 20;

const byAge = (a: ProposalRecord, b: ProposalRecord): number => a.updatedAt.localeCompare(b.updatedAt);

const isOneUsers = ({ teachings }: ProposalRecord): boolean =>
  teachings.every(({ userKey }) => userKey !== undefined && userKey === teachings[0]?.userKey);

/** A lesson that has failed a trial stays in doubt until it passes one, however often it is taught. */
function doubtAfter(twin: ProposalRecord | undefined, { doubt, trial, runIds }: Provenance): Doubt | undefined {
  if (doubt && !doubt.endsOnRepeat) return doubt;
  if (twin?.doubt && !twin.doubt.endsOnRepeat && trial?.verdict !== 'passed') return twin.doubt;
  return twin?.runIds.some((id) => !runIds.includes(id)) ? undefined : doubt;
}

const withTrialRuns = (record: ProposalRecord, keep: (runId: string) => boolean): ProposalRecord => ({
  ...record,
  teachings: record.teachings.map(({ trial, ...teaching }) => ({
    ...teaching,
    trial: trial && namingOnly(trial, keep),
  })),
});

/** The proposals of one scope that bear on a draft, and what the draft does to them. */
export class ProposalQueue {
  /** By id. `undefined` is a deletion. */
  readonly changed = new Map<string, ProposalRecord | undefined>();
  /** What made room for something newer. */
  readonly dropped: { teaching: Teaching; reason: string }[] = [];
  isFull = false;
  readonly #draft: Draft;
  readonly #records = new Map<string, ProposalRecord>();
  readonly #isSameLesson: (a: string, b: string) => boolean;

  constructor(draft: Draft, isSameLesson: (a: string, b: string) => boolean) {
    this.#draft = draft;
    this.#isSameLesson = isSameLesson;
  }

  get records(): ProposalRecord[] {
    return [...this.#records.values()];
  }

  load(record: ProposalRecord): void {
    this.#records.set(record.id, record);
  }

  get(id: string): ProposalRecord | undefined {
    return this.#records.get(id);
  }

  remove(id: string): void {
    this.#records.delete(id);
    this.changed.set(id, undefined);
  }

  reject(record: ProposalRecord): void {
    const others = this.#queued('rejected').filter(({ id }) => id !== record.id);
    if (others.length >= maxProposals) this.remove((others[0] as ProposalRecord).id);
    const { now, by } = this.#draft.context;
    this.#put({ ...record, status: 'rejected', rejectedBy: by, updatedAt: now });
  }

  /** Gives the teachings that had no other run. */
  withdraw(record: ProposalRecord, runId: string): Teaching[] {
    if (!record.teachings.some(({ runIds }) => runIds.includes(runId))) return [];
    const without = (teaching: Teaching): Teaching => ({
      ...teaching,
      runIds: teaching.runIds.filter((id) => id !== runId),
    });
    const gone = record.teachings.filter(({ runIds }) => runIds.join() === runId);
    const kept = record.teachings.filter((teaching) => !gone.includes(teaching)).map(without);
    if (kept.length === 0) this.remove(record.id);
    else this.#put(withTeachings(record, kept));
    return gone;
  }

  forgetTrialRuns(runIds: ReadonlySet<string>): void {
    for (const record of this.records) {
      const next = withTrialRuns(record, (id) => !runIds.has(id));
      if (JSON.stringify(next) !== JSON.stringify(record)) this.#put(next);
    }
  }

  /** A proposal goes with its last teaching. */
  dropTeachings(record: ProposalRecord, goes: (teaching: Teaching) => boolean): Teaching[] {
    const gone = record.teachings.filter(goes);
    const kept = record.teachings.filter((teaching) => !gone.includes(teaching));
    if (kept.length === 0) this.remove(record.id);
    else if (gone.length > 0) this.#put(withTeachings(record, kept));
    return gone;
  }

  admit(given: Operation, provenance: Provenance, voice: Voice): ReturnType<Gate> {
    const draft = this.#draft;
    const repeated = given.type === 'add' ? repeatedBy(draft, given.content, provenance, voice) : undefined;
    // The merge refuses a repeat, and adds its runs to the bullet's sources.
    if (repeated) return { operation: { ...given, content: repeated.content } as Operation, provenance };
    const { userKey, flags } = voice;
    const supportNeeded = given.type === 'keep' ? 0 : voice.supportNeeded;
    const isFree = flags.length === 0 && supportNeeded <= 1;
    const operation = isFree && !provenance.doubt ? given : asItWouldApply(draft, given, provenance);
    const twins = this.records.filter((record) => this.#isTwin(record, operation, provenance));
    const rejected = twins.find(({ status }) => status === 'rejected');
    if (rejected) throw new Refusal(`a person rejected the same change: ${rejected.id}`);
    // Wording that a screen caught neither lends its support to clean wording nor holds it up.
    const twin = twins.find((record) => record.flags.length > 0 === flags.length > 0);
    const content = contentOf(operation);
    const theirs = this.records.flatMap(({ teachings }) => teachings.filter((each) => each.userKey === userKey));
    const doubt = doubtAfter(twin, provenance);
    const mayPass = isFree && !doubt;
    const isServable = voice.isServable && (!doubt || doubt.isOthers);
    const teaching = teachingOf(draft, operation, provenance.runIds, { ...voice, isServable }, theirs);
    // A repeat of a user's own lesson is not tried again.
    teaching.trial = provenance.trial ?? twin?.teachings.findLast((each) => textOf(each) === content)?.trial;
    if (mayPass && !twin) {
      if (content) keepWordings(draft, { teachings: [teaching], flags, operation }, content);
      return { operation: teaching.operation, provenance };
    }
    if (teaching.isServed) this.#supersede(teaching, provenance, twin);

    const earlier = twin ?? this.#create(teaching, flags);
    const record = withTeachings(
      { ...earlier, supportNeeded, doubt, updatedAt: draft.context.now },
      joined(earlier, teaching, voice),
    );
    draft.credit(provenance.runIds, record.id);

    // Of several wordings, only this one has been tried on the others' runs.
    const isTried = (provenance.trial?.kept.length ?? 0) > 0;
    const leading = mayPass || isTried ? (record.teachings.at(-1) as Teaching) : leadingOf(record.teachings);
    const isSupported = supportersOf(record).length >= supportNeeded && leading.unconfirmed.length === 0;
    if (!mayPass && (flags.length > 0 || doubt || !isSupported)) {
      this.#put(record);
      if (userKey && userKey !== anonymousKey) this.#keepWithinBudget(userKey, record);
      return undefined;
    }
    const shared = mayPass ? teaching.operation : agreedPartOf(draft, leading, record.teachings);
    if (content) keepWordings(draft, record, contentOf(shared) as string);
    // A wording with private parts says more than the shared one, and stays its user's.
    const isPrivate = (each: Teaching): boolean =>
      each !== leading && each.isServed && missingFrom(contentOf(shared) ?? '', each.unconfirmed).length > 0;
    this.dropTeachings(record, (each) => !isPrivate(each));
    const runIds = content === undefined ? record.runIds : leading.runIds;
    // The trial was of the latest wording.
    const trial = contentOf(shared) === content ? provenance.trial : undefined;
    return {
      operation: shared,
      provenance: { ...provenance, trial, runIds, confirmedBy: record.runIds, proposalId: record.id },
    };
  }

  /** A user's new lesson takes the place of their own that it turns round, or that the Curator has rewritten. */
  #supersede(teaching: Teaching, { supersedes = [] }: Provenance, twin: ProposalRecord | undefined): void {
    const profile = profileOf(textOf(teaching));
    for (const record of this.records.filter((each) => each !== twin && isServed(each))) {
      const goes = (old: Teaching): boolean =>
        old.userKey === teaching.userKey &&
        (supersedes.includes(record.id) || reverses(profile, profileOf(textOf(old))));
      const runIds = this.dropTeachings(record, goes).flatMap((old) => old.runIds);
      if (runIds.length > 0) teaching.superseded = [...(teaching.superseded ?? []), ...runIds];
    }
  }

  #isTwin(record: ProposalRecord, operation: Operation, { repeats = [] }: Provenance): boolean {
    const shapeOf = (each: Operation): string => [each.type, ...targetsOf(each).toSorted()].join();
    if (shapeOf(record.operation) !== shapeOf(operation) || isStale(this.#draft, record)) return false;
    const content = contentOf(operation);
    if (content === undefined || contentOf(record.operation) === undefined) {
      return operation.type !== 'update' || JSON.stringify(record.operation) === JSON.stringify(operation);
    }
    const wordings = [...new Set(record.teachings.map(textOf))];
    if (wordings.some((wording) => this.#isSameLesson(wording, content))) return true;
    return repeats.includes(record.id) && wordings.every((each) => mayRepeat(profileOf(each), profileOf(content)));
  }

  #create(teaching: Teaching, flags: string[]): ProposalRecord {
    const draft = this.#draft;
    if (!teaching.isServed) this.#makeRoom(teaching);
    const { operation } = teaching;
    const { now } = draft.context;
    // Ids sort by age, since stores list by id.
    const order = Date.parse(now).toString(36) + this.changed.size.toString(36).padStart(2, '0');
    return {
      id: `p-${order}${crypto.randomUUID().slice(0, 8)}`,
      scope: draft.scope,
      status: 'waiting',
      operation,
      replaces: targetsOf(operation).map((id) => ({ id, content: draft.find(id)?.content ?? '' })),
      flags,
      runIds: [],
      teachings: [],
      supportNeeded: 0,
      createdAt: now,
      updatedAt: now,
    };
  }

  /** A user's newest lesson takes the place of their oldest. */
  #keepWithinBudget(userKey: string, newest: ProposalRecord): void {
    const isTheirs = (teaching: Teaching): boolean => teaching.userKey === userKey;
    const latestIn = ({ teachings }: ProposalRecord): Teaching => teachings.findLast(isTheirs) as Teaching;
    const added = latestIn(newest);
    const earlier = this.records
      .filter((record) => record.id !== newest.id && record.status === 'waiting' && record.teachings.some(isTheirs))
      .filter((record) => latestIn(record).isServed === added.isServed)
      .sort((a, b) => byAge(b, a) || b.id.localeCompare(a.id));
    let [count, tokens] = [1, costOf(added)];
    for (const record of earlier) {
      const teaching = latestIn(record);
      count += 1;
      tokens += costOf(teaching);
      if (count <= maxOfUser && (!added.isServed || tokens <= maxOwnTokens)) continue;
      this.dropTeachings(record, isTheirs);
      this.dropped.push({ teaching, reason: 'it made room for a newer lesson of the same user' });
    }
  }

  /**
   * Whoever holds the most places gives one up, so that a flood shuts out nobody else. Lessons that only one user ever
   * teaches would otherwise fill the queue for good.
   */
  #makeRoom({ userKey }: Teaching): void {
    const waiting = this.#queued('waiting');
    if (waiting.length < maxProposals) return;
    const isUnflagged = ({ flags }: ProposalRecord): boolean => flags.length === 0;
    const bySpeaker = Map.groupBy(waiting.filter(isOneUsers), ({ teachings }) => teachings[0]?.userKey);
    const [most = []] = [...bySpeaker.values()].sort((a, b) => b.length - a.length);
    const stale = waiting.find((record) => isStale(this.#draft, record));
    const spare =
      stale ??
      (most.length > 1 ? (most.find(isUnflagged) ?? most[0]) : undefined) ??
      waiting.filter(isUnflagged).sort((a, b) => supportersOf(a).length - supportersOf(b).length)[0] ??
      (userKey === undefined ? most[0] : undefined);
    this.isFull ||= !stale && !(spare && isUnflagged(spare));
    if (!spare) throw new Refusal(`the review queue is full: ${maxProposals} proposals are waiting`);
    this.remove(spare.id);
    const teaching = { ...leadingOf(spare.teachings), runIds: spare.runIds };
    this.dropped.push({ teaching, reason: 'its proposal made room in a full review queue' });
  }

  #queued(status: ProposalRecord['status']): ProposalRecord[] {
    return this.records.filter((record) => record.status === status && !isServed(record)).sort(byAge);
  }

  #put(given: ProposalRecord): void {
    // `forget` opens an own lesson only by way of the runs that taught it, so it may name no others.
    const record = isServed(given) ? withTrialRuns(given, (id) => given.runIds.includes(id)) : given;
    this.#records.set(record.id, record);
    this.changed.set(record.id, record);
  }
}

/** Tries the operation on a scratch draft, so that nobody is asked to review what would be refused anyway. */
function asItWouldApply(draft: Draft, operation: Operation, provenance: Provenance): Operation {
  const scratch = new Draft(draft, { ...draft.context, firstNumber: 0, priorVotes: [] });
  const { id, section, content } = scratch.find(applyOperation(scratch, operation, provenance)) ?? {};
  if (content === undefined || contentOf(operation) === undefined) return operation;
  if (operation.type === 'update' && id !== operation.id) return { type: 'add', section, content };
  return { ...operation, content } as Operation;
}
