import { digestOf } from '../digest.ts';
import { AceError } from '../errors.ts';
import { admit } from '../forgetting/admit.ts';
import type { Lifecycle } from '../lifecycle.ts';
import { pacer } from '../pacer.ts';
import type { Scope } from '../playbook/types.ts';
import type { PolicyKeeper } from '../policy/keeper.ts';
import { recordedSchema, toRunRecord } from '../recording/recorded-run.ts';
import type { RunLog } from '../recording/run-log.ts';
import { hasSucceeded } from '../runs/feedback.ts';
import type { RecordedRun } from '../runs/recorded.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Tenancy } from '../store/tenancy.ts';
import { validate } from '../validate.ts';
import type { Estimate } from './estimate.ts';
import { type Taken, takeIn } from './intake.ts';
import type { Progress } from './progress.ts';
import type { Rehearsal } from './rehearsal.ts';
import { withoutRepeatedErrors } from './repeated-errors.ts';
import type { Reserves } from './reserves.ts';
import type { Scoring, ScoringParts } from './scoring.ts';
import type { Successes } from './successes.ts';
import { marksOf, placed, type Version } from './versions.ts';

export interface ReadingParts extends ScoringParts {
  log: RunLog;
  tenancy: Tenancy;
  lifecycle: Lifecycle;
  policy: PolicyKeeper;
  erase(scope: Scope, runId: string): Promise<unknown>;
}

interface Job {
  progress: Progress;
  estimate: Estimate;
  scoring: Scoring;
  reserves: Reserves;
  successes: Successes;
  /** Of a dry run. */
  rehearsal: Rehearsal | undefined;
  signal: AbortSignal | undefined;
}

export type RecordedRuns = AsyncIterable<RecordedRun> | Iterable<RecordedRun>;

/** Not of its feedback, which may be mended and imported again. */
const idOf = ({ scope, userId, history, input, steps, output, createdAt }: RecordedRun): string =>
  `import-${digestOf(scope, userId, history, input, steps, output, createdAt)}`;

async function* batchesOf(runs: RecordedRuns, size: number): AsyncGenerator<RecordedRun[]> {
  const batch: RecordedRun[] = [];
  for await (const run of runs) if (batch.push(run) === size) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}

async function versionOf(
  parts: ReadingParts,
  { rehearsal }: Job,
  given: RecordedRun,
  index: number,
): Promise<Version & { recorded: RecordedRun }> {
  const { documents } = rehearsal ?? parts;
  try {
    validate(recordedSchema, given, 'The run');
    const recorded = await withoutRepeatedErrors(documents, { ...given, id: given.id ?? idOf(given) });
    const imported = { isUndated: given.createdAt === undefined || undefined };
    return { run: { ...toRunRecord(parts, recorded), imported }, marks: marksOf(parts.settings.name, given), recorded };
  } catch (error) {
    if (!AceError.is(error)) throw error;
    throw new AceError(error.code, `The import stopped at run ${index + 1}. ${error.message}`, { cause: error });
  }
}

/** Gives nothing if it has been forgotten. */
async function take(parts: ReadingParts, { rehearsal }: Job, offered: Version): Promise<Taken | undefined> {
  const { log, tenancy, tombstones, erase, settings } = parts;
  // The tombstones have to be asked about the id and the date under which it would be stored.
  const version = await placed((rehearsal ?? parts).documents, offered);
  const { run: given } = version;
  let taken: Taken | undefined;
  const add = async (): Promise<{ run: RunRecord; known: boolean }> => {
    if (rehearsal?.isRepeat(version)) taken = { status: 'known', run: given, causes: [] };
    else if (rehearsal)
      taken = await takeIn({ runs: rehearsal.runs, documents: rehearsal.documents, settings }, version);
    else {
      await log.saveRun(given.scope, given.id);
      await tenancy.note(given);
      taken = await takeIn(parts, version);
      await log.takeEarlyFeedback(given.scope, taken.run.id);
    }
    return { run: taken.run, known: !!rehearsal || !taken.isWritten };
  };
  return (await admit({ tombstones, add, erase }, given, !given.imported?.isUndated)) && taken;
}

function note({ settings }: ReadingParts, job: Job, taken: Taken): void {
  const { progress, estimate, reserves, successes, rehearsal } = job;
  const { run, causes } = taken;
  const { id, scope, createdAt, imported, learning } = run;
  const { groups = [] } = learning;
  const index = progress.counts.read;
  const status = taken.status === 'chosen' && progress.isChosen(run) ? 'known' : taken.status;
  for (const { groupId } of groups) progress.groupScopes.set(groupId, scope);
  if (status !== 'known' || taken.isWritten) rehearsal?.note(taken);
  if (status === 'chosen' || status === 'skipped') {
    estimate.add(run, causes, status === 'chosen');
    reserves.note(taken, index);
  }
  if (status === 'chosen') {
    const groupId = groups.find((each) => each.key === imported?.chosenFor)?.groupId;
    progress.choose({ index, id, scope, createdAt, groupId });
  }
  if (!rehearsal && hasSucceeded(run, settings.passScore) && !causes.some(({ call }) => call)) successes.add(run);
  progress.read({ index, id, scope, status, reason: status === 'skipped' ? learning.reason : undefined });
}

/** Scores, stores and groups each run, and chooses those to learn from. */
export async function readRuns(parts: ReadingParts, job: Job, runs: RecordedRuns): Promise<void> {
  const { lifecycle, policy, settings } = parts;
  const { progress, scoring, rehearsal, signal } = job;
  const pause = pacer();
  // Only a judge or a metric gains from having several at a time.
  const size = settings.judge || settings.metric ? settings.concurrency : 1;
  if (rehearsal) await policy.read();
  for await (const batch of batchesOf(runs, size)) {
    signal?.throwIfAborted();
    if (!rehearsal) {
      lifecycle.assertWritable();
      await policy.recent();
    }
    const versions = [];
    for (const given of batch)
      versions.push(await versionOf(parts, job, given, progress.counts.read + versions.length));
    const scored = versions.map(async (each) => ({ ...each, run: await scoring.scored(each, each.recorded) }));
    for (const { run, marks } of await Promise.all(scored)) {
      const taken = await take(parts, job, { run, marks });
      if (taken) note(parts, job, taken);
      else progress.read({ index: progress.counts.read, id: run.id, scope: run.scope, status: 'forgotten' });
    }
    await pause();
  }
}
