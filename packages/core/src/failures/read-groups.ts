import * as z from 'zod/mini';
import { pacer } from '../pacer.ts';
import { isWithin, oncePerScope, scopeSchema } from '../playbook/scope.ts';
import type { Entry, Scope } from '../playbook/types.ts';
import { contentOf, toProposal } from '../review/proposal-record.ts';
import type { Proposals } from '../review/proposals.ts';
import type { RunRecord } from '../runs/types.ts';
import { requestOf } from '../runs/whole-run.ts';
import type { Settings } from '../settings.ts';
import type { Documents, Stored } from '../store/documents.ts';
import type { StoredGroup } from '../store/failure-kinds.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import type { Playbooks } from '../store/playbooks.ts';
import type { Runs } from '../store/runs.ts';
import { readTrace } from '../store/traces.ts';
import { dateOf, dayMs } from '../timers.ts';
import { countSchema, validate } from '../validate.ts';
import { type Cause, causesOf } from './causes.ts';
import type { FailureExample, FailureGroup, FailureLesson } from './types.ts';

export interface ReadParts {
  runs: Pick<Runs, 'read'>;
  documents: Documents;
  cache: PlaybookCache;
  playbooks: Playbooks;
  proposals: Proposals;
  settings: Pick<Settings, 'passScore'>;
}

export type TitledExample = FailureExample & { title: string };

export interface GroupPlace {
  scope: Scope;
  id: string;
  count: number;
}

const querySchema = z.strictObject({
  scope: z._default(scopeSchema, []),
  includeBelow: z.optional(z.boolean()),
  days: z.optional(countSchema),
  limit: z._default(countSchema, 50),
  offset: z._default(z.int().check(z.minimum(0), z.maximum(10_000)), 0),
});

export const maxExamples = 3;
const maxLength = 200;
const pageSize = 500;

function startOf(text: string): string {
  const line = text
    .slice(0, 4 * maxLength)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > maxLength ? `${line.slice(0, maxLength - 1).toWellFormed()}…` : line;
}

export const exampleOf = (run: RunRecord, { kind, title, text }: Cause): TitledExample => ({
  runId: run.id,
  createdAt: run.createdAt,
  input: startOf(kind === 'correction' ? (run.input ?? '') : requestOf(run)),
  text: startOf(text),
  title: startOf(title),
});

export const largestFirst = (a: GroupPlace, b: GroupPlace): number => b.count - a.count || (a.id < b.id ? -1 : 1);

/** A database may hand the keys back in any order. */
const datedOf = (days: StoredGroup['days']): FailureGroup['days'] =>
  Object.keys(days)
    .sort()
    .map((date) => ({ date, count: days[date] ?? 0 }));

function cameBackSince({ days, undated, latest }: StoredGroup, liveAt: string): FailureGroup['cameBack'] {
  const since = latest.filter(({ createdAt, isUndated }) => !isUndated && createdAt > liveAt);
  const later = datedOf(days)
    .map(({ date, count }) => ({ date, count: count - (undated[date] ?? 0) }))
    .filter(({ date, count }) => date > dateOf(liveAt) && count > 0);
  // On the day itself, only the latest runs can be placed before the lesson or after it.
  const sameDay = since.filter(({ createdAt }) => dateOf(createdAt) === dateOf(liveAt)).length;
  const count = later.reduce((sum, day) => sum + day.count, sameDay);
  return count === 0 ? undefined : { count, lastAt: since[0]?.createdAt ?? `${later.at(-1)?.date}T00:00:00.000Z` };
}

/** Makes stored groups readable. One serves one query. */
export class GroupReader {
  readonly #parts: ReadParts;
  readonly #chainOf = oncePerScope((scope) => this.#parts.cache.fresh(scope));
  readonly #historyOf = oncePerScope((scope) => this.#parts.playbooks.history(scope, { after: 0 }));

  constructor(parts: ReadParts) {
    this.#parts = parts;
  }

  /** Gives nothing for a group that has nothing left to show. `unstored` stands in for runs that a dry run has counted. */
  async read(
    { scope, id, value }: Stored<StoredGroup>,
    unstored: TitledExample[] = [],
  ): Promise<FailureGroup | undefined> {
    const { kind, count, occurrences } = value;
    if (kind === 'remark') return undefined;
    const examples: TitledExample[] = [];
    for (const { runId } of value.latest) {
      const example = unstored.find((each) => each.runId === runId) ?? (await this.#exampleIn(scope, runId, id));
      if (example && examples.push(example) === maxExamples) break;
    }
    const lessons = await this.#lessonsOf(scope, value.teacherIds);
    if (examples.length + lessons.length === 0) return undefined;
    const [liveAt] = lessons.flatMap((lesson) => lesson.liveAt ?? []).sort();
    const cameBack = liveAt && cameBackSince(value, liveAt);
    return {
      ...{ id, scope: [...scope], kind, title: examples[0]?.title ?? 'A failure whose runs have expired' },
      ...{ count, occurrences, lessons },
      days: datedOf(value.days),
      examples: examples.map(({ title: _, ...example }) => example),
      ...(cameBack && { cameBack }),
    };
  }

  async #exampleIn(scope: Scope, runId: string, id: string): Promise<TitledExample | undefined> {
    const run = await this.#parts.runs.read(scope, runId);
    const key = run?.learning.groups?.find(({ groupId }) => groupId === id)?.key;
    const cause = run && causesOf(run, this.#parts.settings.passScore).find((each) => each.key === key);
    return cause && exampleOf(run, cause);
  }

  /** By way of their runs, so that they follow approval, withdrawal and `forget`. */
  async #lessonsOf(scope: Scope, teacherIds: string[]): Promise<FailureLesson[]> {
    if (teacherIds.length === 0) return [];
    const { documents, proposals } = this.#parts;
    const isTheirs = (runIds: string[] = []): boolean => runIds.some((id) => teacherIds.includes(id));
    const chain = await this.#chainOf(scope);
    const taught = [...chain.state.entries.values()].filter(({ sources }) => isTheirs(sources));
    // A lesson that was combined or promoted lives on in another.
    const heirOf = ({ id, supersededBy = id }: Entry): string => (chain.isActive(supersededBy) ? supersededBy : id);
    const lessons: FailureLesson[] = [];
    for (const entry of [...new Set(taught.map(heirOf))].flatMap((id) => chain.find(id) ?? [])) {
      const { id, content } = entry;
      if (!chain.isActive(id)) lessons.push({ id, status: 'retired', content });
      else lessons.push({ id, status: 'live', content, liveAt: await this.#liveAtOf(entry, isTheirs) });
    }
    const traces = await Promise.all(teacherIds.map((runId) => readTrace(documents, scope, runId)));
    for (const id of new Set(traces.flatMap((trace) => trace?.value.proposalIds ?? []))) {
      const record = (await proposals.find(scope, id))?.record;
      const content = record && contentOf(record.operation);
      if (record?.status !== 'waiting' || content === undefined || !isTheirs(record.runIds)) continue;
      lessons.push({ id, status: toProposal(chain, record).isServed ? 'own' : 'waiting', content });
    }
    return lessons;
  }

  /** An older lesson that these runs had rewritten is theirs from then. */
  async #liveAtOf(
    { id, scope, createdAt, rewrittenIn }: Entry,
    isTheirs: (runIds?: string[]) => boolean,
  ): Promise<string> {
    if (!rewrittenIn) return createdAt;
    const history = await this.#historyOf(scope);
    const first = history.find(({ changes }) =>
      changes.some(({ after, runIds }) => after.id === id && isTheirs(runIds)),
    );
    return first?.createdAt ?? createdAt;
  }
}

export async function listFailures(parts: ReadParts, given: unknown = {}): Promise<FailureGroup[]> {
  const { scope, includeBelow, days, limit, offset } = validate(querySchema, given, 'The query');
  const since = days === undefined ? '' : dateOf(Math.max(0, Date.now() - (days - 1) * dayMs));
  const [pause, reader] = [pacer(), new GroupReader(parts)];
  const places: GroupPlace[] = [];
  // No two scopes have a group with the same id, so pages can follow each other by it.
  for (let after: string | undefined, isDone = false; !isDone; await pause()) {
    const page = await parts.documents.list('failure', {
      scope: includeBelow ? undefined : scope,
      after,
      limit: pageSize,
    });
    for (const { scope: at, id, value } of page) {
      const isRecent = Object.keys(value.days).some((date) => date >= since);
      if (isWithin(at, scope) && isRecent) places.push({ scope: at, id, count: value.count });
    }
    [after, isDone] = [page.at(-1)?.id, page.length < pageSize];
  }
  const groups: FailureGroup[] = [];
  for (const { scope: at, id } of places.sort(largestFirst)) {
    const stored = await parts.documents.read({ scope: at, kind: 'failure', id });
    const group = stored && (await reader.read(stored));
    if (group && groups.push(group) === offset + limit) break;
    await pause();
  }
  return groups.slice(offset);
}
