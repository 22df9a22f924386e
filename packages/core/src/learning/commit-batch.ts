import type { AceEvents } from '../ace.ts';
import { userKeyOf } from '../digest.ts';
import type { PlaybookWriter, Written } from '../editing/playbook-writer.ts';
import type { Events } from '../events.ts';
import type { Chain } from '../playbook/chain.ts';
import type { Draft } from '../playbook/draft.ts';
import { ballotOf } from '../playbook/operations.ts';
import type { Scope } from '../playbook/types.ts';
import type { LearnReport } from '../reports.ts';
import { anonymousKey } from '../review/teaching.ts';
import type { RunsVoice } from '../review/voices.ts';
import { nextVersion, withLearning, withStatus } from '../runs/record.ts';
import { speakerOf } from '../runs/speaker.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Runs } from '../store/runs.ts';
import { trialsWithoutBorrowed, withoutBorrowed } from './borrowing.ts';
import { isStill, RunMoved } from './claims.ts';
import { type CurateParts, curate } from './curate.ts';
import type { Batch, ReflectedRun } from './try-edits.ts';

interface Parts extends CurateParts {
  writer: PlaybookWriter;
  runs: Runs;
  voiceOf(scope: Scope, runs: RunRecord[]): Promise<RunsVoice>;
  events: Events;
}

const maxConflicts = 12;

/** A settlement has no trial, so two bullets that are combined take the text of the newest that has passed one. */
function inTriedWords(operation: unknown, chain: Chain): unknown {
  const { type, ids } = Object(operation);
  const entries = type === 'combine' && Array.isArray(ids) ? ids.flatMap((id) => chain.find(id) ?? []) : [];
  const tried = entries.filter(({ trial }) => trial?.verdict === 'passed').sort((a, b) => b.changedIn - a.changedIn);
  return tried[0] ? { type, ids, content: tried[0].content } : operation;
}

/** Puts the conflicts that a revision raised to the Curator. Those that it does not settle stay listed. */
async function settleConflicts(
  parts: Parts,
  scope: Scope,
  written: Written,
  { runIds, curatedAt }: { runIds: string[]; curatedAt: number },
): Promise<Written | undefined> {
  const raised = new Set(written.changes.filter(({ type }) => type === 'conflict').map(({ after }) => after.id));
  if (raised.size === 0 || !parts.prompts.settlesConflicts) return undefined;
  const chain = await parts.cache.fresh(scope);
  const readRevision = chain.state.revision;
  const conflicts = chain
    .conflicts(raised)
    // What a person wrote while the lesson was being curated only looks older than it. That is theirs to settle.
    .filter(({ older }) => (chain.local(older.id)?.editedIn ?? 0) <= curatedAt)
    .slice(0, maxConflicts);
  if (conflicts.length === 0) return undefined;

  const proposed = await parts.rolesFor(scope).settle({ conflicts });
  const pairs = conflicts.map(({ older, newer }): [string, string] => [older.id, newer.id]);
  const delta = {
    operations: proposed.map(({ operation }) => ({ operation: inTriedWords(operation, chain) })),
    curator: { readRevision, shownIds: new Set(pairs.flat()), settling: pairs },
  };
  return parts.writer.apply(scope, delta, { source: 'learned', runIds });
}

const fresh = (ids: string[]): string[] => [...new Set(ids)];

/** What came of one run's lesson. */
function taughtBy(run: RunRecord, draft: Draft, refusals: AceEvents['rejected'][]): RunRecord['learning']['taught'] {
  const own = refusals.filter(({ runIds }) => runIds.includes(run.id));
  const repeated = own.flatMap(({ cause }) => (cause?.type === 'duplicate' ? cause.id : []));
  const changed = draft.changes.filter(({ runIds }) => runIds?.includes(run.id)).map(({ after }) => after.id);
  const backed = [...draft.written.entries.values()].filter(({ sources }) => sources.includes(run.id));
  const { bulletIds = [], proposalIds = [] } = run.learning.taught ?? {};
  return {
    bulletIds: fresh([...bulletIds, ...changed, ...backed.map(({ id }) => id), ...repeated]),
    proposalIds: fresh([...proposalIds, ...(draft.credits.get(run.id) ?? [])]),
    refusals: fresh(own.flatMap(({ reason, cause }) => (cause?.type === 'duplicate' ? [] : reason))),
  };
}

/** Whoever spoke on the run before, its votes are under one of these. */
const ballotsOf = (run: RunRecord): string[] =>
  [
    { runId: run.id },
    ...[anonymousKey, ...speakerOf(run).userIds.map(userKeyOf)].map((userKey) => ({ userKey })),
  ].flatMap((voter) => ballotOf(voter) ?? []);

/** Curates the runs' lessons, and writes the delta and marks the runs learned in one transaction. Adds to `report`. */
export async function commitBatch(
  parts: Parts,
  scope: Scope,
  batch: Omit<Batch, 'voice'>,
  report: LearnReport,
  note: (error: unknown) => void,
): Promise<void> {
  const { runs, known } = batch;
  const runIds = runs.map(({ id }) => id);
  const voice = await parts.voiceOf(scope, runs);
  const { delta, refusals, supersededIds, lenders, shown, beside, trials } = await curate(parts, scope, {
    ...batch,
    voice,
  });
  const { testimony } = voice;
  const isAnswered = [...trials.values()].flat().some(({ before }) => before !== undefined);
  const sent = isAnswered ? parts.retrieval.visible(await parts.cache.fresh(scope)) : [];
  const markLearned = async (run: ReflectedRun): Promise<RunRecord> => {
    const now = await parts.runs.read(scope, run.id);
    // If a run that the Reflector saw has been forgotten since, this one is reflected on again.
    if (!isStill(run, now) || !(await known.hasAll(run.reflection.shownRunIds))) throw new RunMoved();
    const lent = { bullets: shown(run), runs: beside(run), testimony };
    const reflection = withoutBorrowed(run, lent);
    const records = trials.get(run.id);
    const tried = records && trialsWithoutBorrowed(run, records, { ...lent, bullets: [...lent.bullets, ...sent] });
    const learned = withLearning(
      {
        ...now,
        reflection,
        trials: tried,
        ...(now.imported && { imported: { ...now.imported, successId: undefined } }),
      },
      { learnedSignals: run.learning.signals, attempts: 0 },
    );
    return nextVersion(now.learning.checks.length > 0 ? learned : withStatus(learned, 'learned'));
  };
  const reopened = runs.filter(({ learning }) => learning.learnedSignals > 0);
  const written = await parts.writer.apply(scope, delta, {
    ...{ source: 'learned', runIds, voice, supersededIds },
    teachers: runs.map((run) => ({ ...run, lenders: lenders.get(run.id) })),
    revoting: { runIds: reopened.map(({ id }) => id), ballots: reopened.flatMap(ballotsOf) },
    runs: () => Promise.all(runs.map(markLearned)),
    withResult(run, draft, rejected) {
      const own = rejected.map((each) => {
        const { runIds = [] } = delta.operations.find(({ operation }) => operation === each.operation) ?? {};
        return { ...each, scope, runIds };
      });
      return withLearning(run, { taught: taughtBy(run, draft, [...refusals, ...own]) });
    },
  });
  // Only now, since a batch that fails is curated again.
  for (const refusal of refusals) parts.events.emit('rejected', refusal);
  const rejected = refusals.map(({ operation, reason }) => ({ operation, reason }));
  const settled = await settleConflicts(parts, scope, written, {
    runIds,
    curatedAt: delta.curator?.readRevision ?? 0,
  }).catch((error: unknown) => {
    note(error);
    return undefined;
  });
  report.learned.push(...runIds);
  report.applied.push(...written.applied, ...(settled?.applied ?? []));
  report.rejected.push(...rejected, ...written.rejected, ...(settled?.rejected ?? []));
  const proposed = [...report.proposed, ...written.proposed, ...(settled?.proposed ?? [])];
  const passed = new Set(written.changes.map(({ proposalId }) => proposalId));
  report.proposed = [...new Map(proposed.map((each) => [each.id, each])).values()].filter(({ id }) => !passed.has(id));
}
