import { digestOf } from '../digest.ts';
import type { Scope } from '../playbook/types.ts';
import type { Membership } from '../runs/marks.ts';
import { withLearning } from '../runs/record.ts';
import type { RunRecord } from '../runs/types.ts';
import { type Documents, deletionOf, type Stored, withValue } from '../store/documents.ts';
import type { CauseKind, StoredGroup } from '../store/failure-kinds.ts';
import type { Kinds } from '../store/kinds.ts';
import type { StoreDocument } from '../store/store.ts';
import { dateOf } from '../timers.ts';
import { type Cause, causesTaught, likenessOf } from './causes.ts';

/** For each scope. */
export const maxGroups = 300;
/** When a scope is full, the smallest of this many of its oldest groups makes room, and the others go to the back. */
const groupsWeighed = 4;
const maxDays = 366;
const maxLatest = 20;
const maxTeachers = 20;

const indexKey = (scope: Scope): { scope: Scope; kind: 'failure-index'; id: string } => ({
  scope,
  kind: 'failure-index',
  id: 'groups',
});

const emptyGroup = (kind: CauseKind): StoredGroup => ({
  ...{ kind, count: 0, occurrences: 0, days: {}, undated: {} },
  ...{ latest: [], teacherIds: [], chosen: [] },
});

function withDay(days: StoredGroup['days'], date: string, change: number): StoredGroup['days'] {
  const counts = Object.entries({ ...days, [date]: (days[date] ?? 0) + change }).filter(([, count]) => count > 0);
  return Object.fromEntries(counts.sort(([a], [b]) => (a < b ? -1 : 1)).slice(-maxDays));
}

export const withoutRuns = (group: StoredGroup, runIds: ReadonlySet<string>): StoredGroup => ({
  ...group,
  latest: group.latest.filter(({ runId }) => !runIds.has(runId)),
  teacherIds: group.teacherIds.filter((runId) => !runIds.has(runId)),
  chosen: group.chosen.filter(({ runId }) => !runIds.has(runId)),
});

function recounted(group: StoredGroup, run: RunRecord, before?: Membership, after?: Membership): StoredGroup {
  const { id: runId, createdAt, imported: { isUndated } = {} } = run;
  const change = Number(!!after) - Number(!!before);
  const rest = after ? group : withoutRuns(group, new Set([runId]));
  const others = rest.teacherIds.filter((id) => id !== runId);
  const teacherIds = after?.isTeacher ? [...others, runId] : others;
  return {
    ...rest,
    count: group.count + change,
    occurrences: group.occurrences + (after?.times ?? 0) - (before?.times ?? 0),
    days: withDay(group.days, dateOf(createdAt), change),
    undated: withDay(group.undated, dateOf(createdAt), isUndated ? change : 0),
    latest: [...(change > 0 ? [{ runId, createdAt, isUndated }] : []), ...rest.latest]
      .sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt))
      .slice(0, maxLatest),
    // The first lead to the lesson that it began with, and the last to the newest.
    teacherIds: teacherIds.length > maxTeachers ? teacherIds.toSpliced(maxTeachers / 2, 1) : teacherIds,
  };
}

const stateOf = (memberships: Omit<Membership, 'groupId'>[]): string =>
  memberships.map(({ key, times, isTeacher }) => [key, times, !!isTeacher]).join();

function standingOf(run: RunRecord, causes: Cause[]): Omit<Membership, 'groupId'>[] {
  const taught = causesTaught(run, causes);
  return causes.map((cause) => ({
    key: cause.key,
    times: cause.times,
    isTeacher: taught.includes(cause) || undefined,
  }));
}

export const isGrouped = (run: RunRecord, causes: Cause[]): boolean =>
  stateOf(standingOf(run, causes)) === stateOf(run.learning.groups ?? []);

/** One attempt at changing a scope's groups. Its documents are written with the run, which is what makes that count once. */
export class Regrouping {
  readonly #documents: Pick<Documents, 'read'>;
  readonly #scope: Scope;
  readonly #read = new Map<string, Stored<StoredGroup> | undefined>();
  /** `undefined` is a deletion. */
  readonly #changed = new Map<string, StoredGroup | undefined>();
  #storedIndex: Stored<Kinds['failure-index']> | undefined;
  #changedIndex: Kinds['failure-index'] | undefined;

  constructor(documents: Pick<Documents, 'read'>, scope: Scope) {
    this.#documents = documents;
    this.#scope = scope;
  }

  get documents(): StoreDocument[] {
    const groups = [...this.#changed].flatMap(([id, value]): StoreDocument[] => {
      const stored = this.#read.get(id);
      if (!value) return stored ? [deletionOf(stored)] : [];
      return [{ scope: this.#scope, kind: 'failure', id, version: (stored?.version ?? 0) + 1, value }];
    });
    const [stored, index] = [this.#storedIndex, this.#changedIndex];
    return stored && index ? [...groups, index.length > 0 ? withValue(stored, index) : deletionOf(stored)] : groups;
  }

  async get(id: string): Promise<StoredGroup | undefined> {
    if (this.#changed.has(id)) return this.#changed.get(id);
    if (!this.#read.has(id))
      this.#read.set(id, await this.#documents.read({ scope: this.#scope, kind: 'failure', id }));
    return this.#read.get(id)?.value;
  }

  /** Of a group that `get` has given. */
  set(id: string, group: StoredGroup): void {
    this.#changed.set(id, group);
  }

  /** Puts the run into the groups of these causes, and takes it out of any others. */
  async count(run: RunRecord, causes: Cause[]): Promise<RunRecord> {
    if (isGrouped(run, causes)) return run;
    const before = run.learning.groups ?? [];
    const after: Membership[] = [];
    for (const [index, standing] of standingOf(run, causes).entries()) {
      const groupId = before.find(({ key }) => key === standing.key)?.groupId;
      after.push({ ...standing, groupId: groupId ?? (await this.#groupFor(run, causes[index] as Cause, after)) });
    }
    for (const id of new Set([...before, ...after].map(({ groupId }) => groupId))) {
      const [was, now] = [before, after].map((list) => list.find(({ groupId }) => groupId === id));
      // It may have made room for another since.
      const group = await this.get(id);
      const next = group && recounted(group, run, was, now);
      if (next?.count === 0) await this.#remove(id);
      else if (next) this.set(id, next);
    }
    return withLearning(run, { groups: after.length > 0 ? after : undefined });
  }

  async #index(): Promise<Kinds['failure-index']> {
    const key = indexKey(this.#scope);
    this.#storedIndex ??= (await this.#documents.read(key)) ?? { ...key, version: 0, value: [] };
    return this.#changedIndex ?? this.#storedIndex.value;
  }

  async #remove(id: string): Promise<void> {
    this.#changed.set(id, undefined);
    this.#changedIndex = (await this.#index()).filter(({ groupId }) => groupId !== id);
  }

  async #groupFor(run: RunRecord, cause: Cause, joined: Membership[]): Promise<string> {
    let [bestId, best] = ['', 0];
    for (const signature of await this.#index()) {
      const likeness = likenessOf(cause, signature);
      if (likeness > best) [bestId, best] = [signature.groupId, likeness];
    }
    if (bestId && (await this.get(bestId))) return bestId;

    if (bestId) await this.#remove(bestId);
    if ((await this.#index()).length >= maxGroups) await this.#makeRoom(joined);
    // Not of the cause alone: a group that is made again must not take on the members of one that made room.
    const groupId = `f-${digestOf(run.scope, run.id, cause.key).slice(0, 12)}`;
    this.set(groupId, (await this.get(groupId)) ?? emptyGroup(cause.kind));
    this.#changedIndex = [...(await this.#index()), { groupId, ...cause.signature }];
    return groupId;
  }

  async #makeRoom(joined: Membership[]): Promise<void> {
    const index = await this.#index();
    const oldest = index
      .filter((each) => !joined.some(({ groupId }) => groupId === each.groupId))
      .slice(0, groupsWeighed);
    const counts = await Promise.all(oldest.map(async ({ groupId }) => (await this.get(groupId))?.count ?? 0));
    this.#changedIndex = [...index.filter((each) => !oldest.includes(each)), ...oldest];
    await this.#remove(oldest[counts.indexOf(Math.min(...counts))]?.groupId as string);
  }
}
