import * as z from 'zod/mini';
import { buryLessons } from '../editing/sync-tombstones.ts';
import { AceError } from '../errors.ts';
import type { Events } from '../events.ts';
import type { FailureGroups } from '../failures/groups.ts';
import { isAbove, isWithin, nameSchema, scopeKey, scopeSchema } from '../playbook/scope.ts';
import { isPersons } from '../playbook/state.ts';
import type { Scope } from '../playbook/types.ts';
import type { ForgetReport } from '../reports.ts';
import type { Proposals } from '../review/proposals.ts';
import { maxChildren } from '../runs/record.ts';
import type { RunAddress, RunRecord } from '../runs/types.ts';
import { deletionOf, earlyFeedbackKey } from '../store/documents.ts';
import type { Subject } from '../store/notices.ts';
import type { Tombstones } from '../store/tombstones.ts';
import { sleep } from '../timers.ts';
import { validate } from '../validate.ts';
import { type EraseParts, erase, type Job, study, teachersOf } from './erase.ts';
import { type FindParts, findSubject, isWholeScope, type Sought } from './find-subject.ts';
import type { Lineage } from './lineage.ts';

const subjectSchema = z
  .strictObject({
    // `exactOptional`, since a `userId` that is undefined by mistake would otherwise forget the whole scope.
    runId: z.exactOptional(nameSchema),
    userId: z.exactOptional(nameSchema),
    scope: z._default(scopeSchema, []),
  })
  .check(
    z.refine(({ runId, userId }) => runId === undefined || userId === undefined, 'Pass `runId` or `userId`, not both'),
    z.refine(
      ({ runId, userId, scope }) => runId ?? userId ?? scope.length > 0,
      'It needs a `runId`, a `userId` or a `scope` below the root',
    ),
  );

export interface ForgetParts extends EraseParts, FindParts {
  settings: EraseParts['settings'] & FindParts['settings'];
  proposals: Proposals;
  failures: FailureGroups;
  tombstones: Tombstones;
  events: Events;
  /** In whichever playbook it is. */
  forgetChild(child: RunAddress, visited: Set<string>): Promise<ForgetReport | undefined>;
  /** Calls `forgetCalled` on that playbook of this store. */
  forgetInCallee(name: string, subject: Subject, visited: Set<string>): Promise<ForgetReport>;
  /** Stores all that this process has buffered. */
  saveBuffered(): Promise<void>;
}

const countedFields = ['runs', 'bullets', 'reverted', 'votes', 'proposals'] as const;

const maxRunsAtOnce = 200;

interface Studied {
  job: Job;
  lineage: Lineage;
}

/** `visited` holds the sub-agents' runs that are being forgotten already, and each playbook that has been asked for a subject. */
export async function forget(
  parts: ForgetParts,
  given: unknown,
  visited: Set<string> = new Set(),
): Promise<ForgetReport> {
  const subject = validate(subjectSchema, given, 'What to forget');
  const { scope, runId } = subject;
  await parts.saveBuffered();
  const id = runId && ((await parts.runs.read(scope, runId))?.id ?? runId);
  await parts.tombstones.addSubject(subject);
  await parts.notices.postSubject({ ...subject, runId: id });
  const early = runId && (await parts.documents.read(earlyFeedbackKey(scope, runId)));
  if (early) await parts.documents.write([deletionOf(early)]);
  const report = await eraseSubject(parts, subject, visited);
  report.found ||= !!early;
  if (!report.found && runId !== undefined && scope.length === 0 && (await parts.tenancy.hasScopedRuns())) {
    const message = '`forget` found no such run in the root. If the run has a scope, it is still stored: pass `scope`.';
    parts.events.report(new AceError('not-found', message));
  }
  // A run that starts once this has resolved must not share its millisecond with the notice.
  await sleep(2);
  return report;
}

/** A user is the same in each playbook. A scope here may hold much that is not the caller's, and that stays. */
export async function forgetCalled(parts: ForgetParts, subject: Subject, visited: Set<string>): Promise<ForgetReport> {
  if (subject.userId !== undefined) await parts.tombstones.addSubject(subject);
  if (subject.runId === undefined) await parts.notices.postSubject(subject);
  return eraseRecords(parts, { ...subject, isCallers: subject.userId === undefined }, visited);
}

/** The playbooks to ask for sub-agents' runs to which no stored run leads, as when their parent has expired. */
async function calleesToAsk(parts: ForgetParts, subject: Sought, found: RunRecord[]): Promise<string[]> {
  const callees = await parts.tenancy.callees();
  if (subject.runId === undefined) return callees.filter((name) => name !== parts.settings.name);
  const listsAll = found.length > 0 && found.every(({ children = [] }) => children.length < maxChildren);
  return listsAll ? [] : callees;
}

export async function eraseSubject(
  parts: ForgetParts,
  subject: Subject,
  visited: Set<string> = new Set(),
): Promise<ForgetReport> {
  const report = await eraseRecords(parts, subject, visited);
  // Even if nothing was found: retention, or a call that failed at this point, may have left fragments.
  await parts.playbooks.scrub();
  return report;
}

/** The steps are ordered so that after a crash the same call finds all that is left. */
async function eraseRecords(parts: ForgetParts, subject: Sought, visited: Set<string>): Promise<ForgetReport> {
  const { playbooks, cache, notices } = parts;
  const isTotal = isWholeScope(subject);
  const scopesWithin = async (): Promise<Scope[]> =>
    (await playbooks.scopes()).filter((scope) => isWithin(scope, subject.scope));
  const report: ForgetReport = { found: false, runs: 0, bullets: 0, reverted: 0, votes: 0, proposals: 0, changes: [] };
  const add = (counts: Partial<ForgetReport> = {}): void => {
    for (const field of countedFields) report[field] += counts[field] ?? 0;
    report.changes = report.changes.concat(counts.changes ?? []);
    report.found ||= !!counts.found || countedFields.some((field) => report[field] > 0);
  };
  let { jobs: runJobs, found } = await findSubject(parts, subject);
  // A sub-agent's run holds its parent's text and feedback. It goes first, as its parent leads to it.
  const { isCallers: _, ...named } = subject;
  const keyIn = (name: string): string => JSON.stringify([name, named]);
  if (subject.runId === undefined) visited.add(keyIn(parts.settings.name));
  const callees = await calleesToAsk(parts, subject, found);
  for (const name of callees) {
    if (!visited.has(keyIn(name))) add(await parts.forgetInCallee(name, named, visited.add(keyIn(name))));
  }
  const children = found.flatMap((run) => run.children ?? []).filter((child) => !visited.has(JSON.stringify(child)));
  for (const child of children) add(await parts.forgetChild(child, visited.add(JSON.stringify(child))));
  if (children.length + callees.length > 0) ({ jobs: runJobs, found } = await findSubject(parts, subject));
  add({ runs: found.length });
  const ids = runJobs.flatMap(({ scope, runIds = [] }) => runIds.map((runId) => ({ scope, runId })));
  await parts.tombstones.addRuns(found, ids);
  await parts.failures.forget(found, runJobs);
  if (subject.userId !== undefined && found.length > maxRunsAtOnce) await dropAhead(parts, found);

  const whole = isTotal ? (await scopesWithin()).map((scope) => ({ scope, isTotal })) : [];
  add({ found: whole.length > 0 });
  const jobs = [...whole, ...runJobs];
  const studied = await studyUpwards(parts, jobs);
  for (const { job, lineage } of studied) await buryLessons(parts, job, lineage);
  const partial = studied.filter(({ job }) => !job.isTotal);
  const touched = partial.filter(({ lineage }) => lineage.touchedIds.size > 0);
  if (touched.length > 0) {
    for (const { job, lineage } of touched) await playbooks.dropBlocks(job.scope, [...lineage.touchedIds]);
    await notices.postTexts(
      touched.flatMap(({ lineage }) => [...lineage.touchedIds]),
      touched.flatMap(({ lineage }) => [...lineage.texts.keys()]),
    );
  }

  for (const job of await jobsBelow(parts, touched)) add(await erase(parts, job));
  for (const { job } of partial.reverse()) add(await erase(parts, job));
  // Until its bullet was gone, a scope below could vote on it again.
  for (const job of await jobsBelow(parts, touched)) add(await erase(parts, job));
  if (!isTotal) return report;

  for (const { scope } of whole) add(await contentsOf(parts, scope));
  add({ runs: await playbooks.deleteScope(subject.scope) });
  for (const { scope } of whole) await cache.fresh(scope);
  return report;
}

/** What they taught is still found after a crash, as it is once they expire. A reply alone leads to the run that it quotes. */
async function dropAhead(parts: ForgetParts, found: RunRecord[]): Promise<void> {
  for (const runs of Map.groupBy(found, ({ scope }) => scopeKey(scope)).values()) {
    const ids = new Set(runs.map(({ id }) => id));
    const plain = runs.filter(({ repliesTo }) => repliesTo === undefined || ids.has(repliesTo));
    if (plain[0])
      await parts.runs.drop(
        plain[0].scope,
        plain.map(({ id }) => id),
      );
  }
}

/** The deepest scopes first, since their text may have been promoted to those above. */
async function studyUpwards(parts: ForgetParts, jobs: Job[]): Promise<Studied[]> {
  const all = new Map<string, Job>();
  for (const { scope } of jobs) {
    for (const depth of scope.keys()) all.set(scopeKey(scope.slice(0, depth)), { scope: scope.slice(0, depth) });
  }
  for (const job of jobs) all.set(scopeKey(job.scope), job);

  const due = new Set(jobs);
  const studied: Studied[] = [];
  for (const given of [...all.values()].sort((a, b) => b.scope.length - a.scope.length)) {
    const below = studied.filter(({ job }) => isAbove(given.scope, job.scope));
    const job = {
      ...given,
      textsBelow: new Map(below.flatMap(({ lineage }) => [...lineage.texts])),
      inputsBelow: new Set(below.flatMap(({ lineage }) => [...lineage.inputs])),
      touchedBelow: new Set(below.flatMap(({ lineage }) => [...lineage.touchedIds])),
      runIdsBelow: new Set(below.flatMap(({ job }) => teachersOf(job))),
    };
    const sources = (await parts.cache.fresh(job.scope)).own().flatMap((entry) => entry.sources);
    const isDue = due.has(given) || sources.some((id) => job.runIdsBelow.has(id));
    if (!isDue && job.textsBelow.size + job.inputsBelow.size === 0) continue;
    const { lineage } = await study(parts, job);
    if (isDue || lineage.touchedIds.size + lineage.trimmedIds.size > 0) studied.push({ job, lineage });
  }
  return studied;
}

/** The scopes that have voted on an inherited bullet that goes, refer to it, or quote it in a proposal. */
async function jobsBelow(parts: ForgetParts, touched: Studied[]): Promise<Job[]> {
  if (touched.length === 0) return [];
  const proposals = await parts.documents.list('proposal');
  const jobs: Job[] = [];
  for (const scope of await parts.playbooks.scopes()) {
    const above = touched.filter(({ job }) => isAbove(job.scope, scope)).map(({ lineage }) => lineage);
    if (above.length === 0) continue;
    const erasedAbove = new Set(above.flatMap(({ erasedIds }) => [...erasedIds]));
    const touchedAbove = new Set(above.flatMap(({ touchedIds }) => [...touchedIds]));
    const { entries } = await parts.playbooks.read(scope, 0);
    const named = entries.flatMap(({ id, supersededBy = id, conflictsWith }) => [id, supersededBy, ...conflictsWith]);
    const quoted = proposals.flatMap(({ value }) => (scopeKey(value.scope) === scopeKey(scope) ? value.replaces : []));
    if (named.some((id) => erasedAbove.has(id)) || quoted.some(({ id }) => touchedAbove.has(id))) {
      jobs.push({ scope, erasedAbove, touchedAbove });
    }
  }
  return jobs;
}

async function contentsOf(parts: ForgetParts, scope: Scope): Promise<Partial<ForgetReport>> {
  const chain = await parts.cache.fresh(scope);
  const votes = [...chain.state.entries.values()].reduce((sum, { helpful, harmful }) => sum + helpful + harmful, 0);
  let proposals = (await parts.proposals.queued(scope)).length;
  for await (const page of parts.proposals.served(scope)) proposals += page.length;
  const changes = chain
    .own()
    .map((entry) => ({ scope, bulletId: entry.id, change: 'erased' as const, byPerson: isPersons(entry) }));
  return { bullets: changes.length, votes, proposals, changes };
}
