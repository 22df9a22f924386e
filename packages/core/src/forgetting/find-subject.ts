import { userKeyOf } from '../digest.ts';
import { isWithin, scopeKey } from '../playbook/scope.ts';
import type { Scope } from '../playbook/types.ts';
import { nextVersion, scheduled, withLearning, withStatus } from '../runs/record.ts';
import type { RunRecord } from '../runs/types.ts';
import { hasToolError } from '../runs/whole-run.ts';
import type { Settings } from '../settings.ts';
import type { Documents } from '../store/documents.ts';
import type { Subject } from '../store/notices.ts';
import type { Runs } from '../store/runs.ts';
import type { Tenancy } from '../store/tenancy.ts';
import { listLeads, runKeyOf, tenantKeyOf, wasCorrected } from '../store/traces.ts';
import type { Job } from './erase.ts';

export interface FindParts {
  runs: Runs;
  documents: Documents;
  tenancy: Tenancy;
  settings: Pick<Settings, 'name' | 'settleMs' | 'idleMs'>;
}

export interface Sought extends Subject {
  /** The scope or the run is another playbook's, so only the runs that its tools made here are sought. */
  isCallers?: boolean;
}

export const isWholeScope = ({ userId, runId, isCallers }: Sought): boolean =>
  userId === undefined && runId === undefined && !isCallers;

/** A scope that goes whole needs no search. */
const isSought = (subject: Sought, at: Scope): boolean => !(isWholeScope(subject) && isWithin(at, subject.scope));

/** The run with this id, or all that have had this name of the app's. */
async function runsNamed(runs: Runs, scope: Scope, name: string): Promise<RunRecord[]> {
  const found: RunRecord[] = [];
  for (let run = await runs.read(scope, name); run; ) {
    found.push(run);
    run = run.givenId === name && run.replaces ? await runs.read(scope, run.replaces) : undefined;
  }
  return found;
}

async function storedRuns(parts: FindParts, subject: Sought, key: string): Promise<RunRecord[]> {
  const { runs, tenancy, settings } = parts;
  const { scope, userId, runId, isCallers } = subject;
  if (runId !== undefined && !isCallers) return runsNamed(runs, scope, runId);
  if (userId === undefined && (isCallers || (await tenancy.callees()).includes(settings.name))) {
    const isCalled = ({ parent }: RunRecord): boolean =>
      !!parent &&
      (runId === undefined
        ? isWithin(parent.scope, scope)
        : parent.runId === runId && scopeKey(parent.scope) === scopeKey(scope));
    return runs.search(
      {},
      (run) => isSought(subject, run.scope) && (isCalled(run) || !!run.mayBelongTo?.includes(key)),
    );
  }
  const own = userId === undefined ? [] : await runs.search({ userId }, (run) => isWithin(run.scope, scope));
  if (userId !== undefined && !(await tenancy.hasStrays())) return own;
  // The root's runs that named no scope while a tool of this owner's was running, or that quote this owner's message.
  const ownIds = new Set(own.flatMap((run) => (run.scope.length === 0 ? run.id : [])));
  const isStray = ({ id, mayBelongTo }: RunRecord): boolean => !!mayBelongTo?.includes(key) && !ownIds.has(id);
  return [...own, ...(await runs.search({ scope: [] }, isStray))];
}

/**
 * A subject's runs, stored or long expired, and the runs that quote them. For a scope, it finds only its
 * sub-agents' runs outside it.
 */
export async function findSubject(parts: FindParts, subject: Sought): Promise<{ jobs: Job[]; found: RunRecord[] }> {
  const { scope, userId } = subject;
  const ownerKey = userId === undefined ? tenantKeyOf(scope) : userKeyOf(userId);
  const ownKey = subject.runId === undefined ? ownerKey : runKeyOf(scope, subject.runId);
  const runId = subject.isCallers ? undefined : subject.runId;
  const found = await storedRuns(parts, subject, ownKey);
  const keys = new Set([ownKey, ...(runId === undefined ? [] : found.map(({ id }) => runKeyOf(scope, id)))]);
  const leads = (await Promise.all([...keys].map((key) => listLeads(parts.documents, key))))
    .flat()
    .filter((lead) => (userId === undefined ? isSought(subject, lead.scope) : isWithin(lead.scope, scope)));
  const scopes = [...found, ...leads, ...(runId ? [{ scope }] : [])].map((each) => each.scope);
  const runsByScope = Map.groupBy(found, (run) => scopeKey(run.scope));
  const leadsByScope = Map.groupBy(leads, (lead) => scopeKey(lead.scope));

  const jobs: Job[] = [];
  for (const [key, at] of new Map(scopes.map((each) => [scopeKey(each), each]))) {
    const runs = runsByScope.get(key) ?? [];
    const ledTo = (isReply: boolean): string[] =>
      (leadsByScope.get(key) ?? []).flatMap(({ value }) =>
        value.isReply === isReply && !value.isBorrower ? value.runId : [],
      );
    const borrowerIds = (leadsByScope.get(key) ?? []).flatMap(({ value }) => (value.isBorrower ? value.runId : []));
    const runIds = new Set([
      ...runs.map(({ id }) => id),
      ...ledTo(false),
      ...(runId && key === scopeKey(scope) ? [runId] : []),
    ]);
    const others = (ids: string[]): string[] => [...new Set(ids)].filter((id) => !runIds.has(id));
    const answeredIds = others([...runs.flatMap(({ repliesTo }) => repliesTo ?? []), ...ledTo(true)]);
    const laterIds = others(runId && runs[0] ? await runsAfter(parts.runs, runs.at(-1) as RunRecord) : []);
    const answered = await readAll(parts.runs, at, answeredIds);
    jobs.push({
      scope: at,
      userKey: userId && ownKey,
      runIds: [...runIds],
      correctedIds: [...ledTo(true), ...borrowerIds, ...answered.filter(wasCorrected).map(({ id }) => id)],
      quoting: async () =>
        (await readAll(parts.runs, at, others([...answeredIds, ...laterIds])))
          .map((run) => (answeredIds.includes(run.id) ? withoutFollowUp(parts, run) : run))
          .map((run) => nextVersion(laterIds.includes(run.id) ? { ...run, history: [] } : run)),
    });
  }
  return { jobs, found };
}

async function readAll(runs: Runs, scope: Scope, ids: string[]): Promise<RunRecord[]> {
  return (await Promise.all(ids.map((id) => runs.read(scope, id)))).filter((run) => !!run);
}

/** The later runs of the run's conversation, which hold it in their history. */
async function runsAfter(runs: Runs, run: RunRecord): Promise<string[]> {
  const { scope, userId, conversationId, input = '', createdAt } = run;
  const opening = input.slice(0, 1000);
  const quotes = (later: RunRecord): boolean =>
    conversationId !== undefined && later.conversationId !== undefined
      ? later.conversationId === conversationId && later.history.length > 0
      : opening !== '' && later.history.some(({ role, text }) => role === 'user' && text.slice(0, 1000) === opening);
  const isLater = (other: RunRecord): boolean => other.createdAt >= createdAt && quotes(other);
  return (await runs.search({ scope, userId }, isLater)).map(({ id }) => id);
}

/** Whatever other signal the run has is learned from anew. */
function withoutFollowUp({ settings }: FindParts, run: RunRecord): RunRecord {
  const feedback = run.feedback.filter(({ source }) => source !== 'follow-up');
  const withdrawnFeedback = run.withdrawnFeedback?.filter(({ source }) => source !== 'follow-up');
  const reflection = wasCorrected(run) ? undefined : run.reflection;
  const trials = wasCorrected(run) ? undefined : run.trials;
  const { signals, learnedSignals, checks, status } = run.learning;
  const isOwed = (wasCorrected(run) || signals > learnedSignals) && (feedback.length > 0 || hasToolError(run));
  // A new signal stops a learner that is at work on the run.
  const next = withLearning(
    { ...run, feedback, withdrawnFeedback, reflection, trials, followUp: undefined, followUpFrom: undefined },
    {
      signals: signals + 1,
      learnedSignals: isOwed ? learnedSignals : signals + 1,
      checks: checks.filter((check) => check !== 'follow-up'),
    },
  );
  return scheduled(status === 'skipped' ? next : withStatus(next, reflection ? 'learned' : 'none'), settings);
}
