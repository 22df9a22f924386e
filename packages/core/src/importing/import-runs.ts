import * as z from 'zod/mini';
import { digestOf } from '../digest.ts';
import { AceError } from '../errors.ts';
import { type GroupPlace, GroupReader, largestFirst, type ReadParts } from '../failures/read-groups.ts';
import { admit } from '../forgetting/admit.ts';
import type { Background } from '../learning/background.ts';
import type { Learner } from '../learning/learner.ts';
import type { Reflector } from '../learning/reflector.ts';
import type { Lifecycle } from '../lifecycle.ts';
import { pacer } from '../pacer.ts';
import type { Scope } from '../playbook/types.ts';
import type { PolicyKeeper } from '../policy/keeper.ts';
import { recordedSchema, toRunRecord } from '../recording/recorded-run.ts';
import type { RunLog } from '../recording/run-log.ts';
import type { LearnReport } from '../reports.ts';
import type { ModelWatch } from '../roles/model-watch.ts';
import { hasSucceeded } from '../runs/feedback.ts';
import { withLearning } from '../runs/record.ts';
import type { RecordedRun } from '../runs/recorded.ts';
import type { RunRecord } from '../runs/types.ts';
import { hasLearningModels, type Settings } from '../settings.ts';
import type { Runs } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import type { Tenancy } from '../store/tenancy.ts';
import { callbackSchema, validate } from '../validate.ts';
import { Estimate } from './estimate.ts';
import { type Taken, takeIn } from './intake.ts';
import { Rehearsal } from './rehearsal.ts';
import { type Member, Reserves } from './reserves.ts';
import { Scoring, type ScoringParts } from './scoring.ts';
import { Successes } from './successes.ts';
import type { ImportOptions, ImportProgress, ImportReport, ImportStatus } from './types.ts';

export interface ImportParts extends ReadParts, ScoringParts {
  store: Store;
  runs: Runs;
  log: RunLog;
  tenancy: Tenancy;
  learner: Learner;
  background: Background;
  reflector: Reflector;
  watch: ModelWatch;
  lifecycle: Lifecycle;
  policy: PolicyKeeper;
  erase(scope: Scope, runId: string): Promise<unknown>;
  sampleSuccess(run: RunRecord): boolean;
  settings: Settings;
}

type RecordedRuns = AsyncIterable<RecordedRun> | Iterable<RecordedRun>;

interface Chosen extends Omit<ImportProgress['run'], 'status'> {
  createdAt: string;
  groupId: string | undefined;
}

const optionsSchema = z.strictObject({
  dryRun: z.optional(z.boolean()),
  signal: z.optional(z.custom<AbortSignal>((value) => 'aborted' in Object(value), 'must be an AbortSignal')),
  onProgress: callbackSchema<NonNullable<ImportOptions['onProgress']>>(),
});

const maxReported = 100;

/** Not of its feedback, which may be mended and imported again. */
const idOf = ({ scope, userId, history, input, steps, output, createdAt }: RecordedRun): string =>
  `import-${digestOf(scope, userId, history, input, steps, output, createdAt)}`;

async function* batchesOf(runs: RecordedRuns, size: number): AsyncGenerator<RecordedRun[]> {
  const batch: RecordedRun[] = [];
  for await (const run of runs) if (batch.push(run) === size) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}

/** One call of `runs.import`. Of the runs, it holds on only to the ids of those that it has chosen or may choose. */
class Import {
  readonly #parts: ImportParts;
  readonly #options: ImportOptions;
  readonly #rehearsal: Rehearsal | undefined;
  readonly #estimate: Estimate;
  readonly #scoring: Scoring;
  readonly #reserves: Reserves;
  readonly #successes = new Successes();
  readonly #chosen = new Map<string, Chosen>();
  readonly #groupScopes = new Map<string, Scope>();
  readonly #counts = { read: 0, known: 0, forgotten: 0, unscored: 0, skipped: 0, chosen: 0, learned: 0, failed: 0 };
  readonly #learned: Pick<LearnReport, 'applied' | 'rejected' | 'proposed' | 'errors'> = {
    ...{ applied: [], rejected: [], proposed: [], errors: [] },
  };
  #calls: number | undefined;
  #done = 0;

  constructor(parts: ImportParts, options: ImportOptions) {
    this.#parts = parts;
    this.#options = options;
    this.#rehearsal = options.dryRun ? new Rehearsal(parts.store, parts.settings.name) : undefined;
    this.#estimate = new Estimate(parts);
    this.#reserves = new Reserves(parts);
    this.#scoring = new Scoring(parts, !!options.dryRun, (error) => this.#addError(error));
  }

  async read(runs: RecordedRuns): Promise<void> {
    const { lifecycle, policy, settings } = this.#parts;
    const pause = pacer();
    // Only a judge or a metric gains from having several at a time.
    const size = settings.judge || settings.metric ? settings.concurrency : 1;
    if (this.#rehearsal) await policy.read();
    for await (const batch of batchesOf(runs, size)) {
      this.#options.signal?.throwIfAborted();
      if (!this.#rehearsal) {
        lifecycle.assertWritable();
        await policy.recent();
      }
      const records = batch.map((recorded, offset) => this.#recordOf(recorded, this.#counts.read + offset));
      const scored = await Promise.all(records.map((run, at) => this.#scoring.scored(run, batch[at] as RecordedRun)));
      for (const run of scored) await this.#readOne(run);
      await pause();
    }
    await this.#callUp(this.#reserves.lastWords());
  }

  async learn(): Promise<void> {
    const hasLearned = await this.#learnFrom([...this.#chosen.values()]);
    if (hasLearned) await this.#learnFrom(await this.#callUp(this.#reserves.forUntaught()));
  }

  /** The oldest first, so that of two lessons that disagree the later one holds. Gives whether it got through them. */
  async #learnFrom(runs: Chosen[]): Promise<boolean> {
    const { learner, background, lifecycle, watch, settings } = this.#parts;
    const chosen = runs.toSorted((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
    const size = settings.batchSize * settings.concurrency;
    const hasModels = hasLearningModels(settings);
    let isHalted = false;
    this.#calls ??= 0;
    for (let start = 0; start < chosen.length; start += size) {
      this.#options.signal?.throwIfAborted();
      lifecycle.assertWritable();
      const wave = chosen.slice(start, start + size);
      const released = await Promise.all(wave.map((each) => this.#release(each)));
      if (hasModels && !isHalted) {
        const before = watch.calls;
        const pass = await learner.learnNew(released, async (run) => ({ run, known: false }));
        this.#calls += watch.calls - before;
        this.#add(pass.report);
        isHalted = pass.isHalted;
      }
      // What is left is for a worker, or for this process once its model answers again.
      if (!hasModels || isHalted) background.notice(released[0]);
      if (hasModels) for (const each of wave) await this.#finish(each);
    }
    return hasModels && !isHalted && this.#counts.failed === 0;
  }

  async #callUp(members: Iterable<Member> | AsyncIterable<Member>): Promise<Chosen[]> {
    const called: Chosen[] = [];
    for await (const member of members) {
      const { index, id, scope, reason } = member;
      if (!this.#rehearsal && !(await this.#reserves.callUp(member))) continue;
      called.push(member);
      this.#chosen.set(JSON.stringify([scope, id]), member);
      this.#estimate.addChoice();
      this.#counts.skipped -= 1;
      this.#counts.chosen += 1;
      const run = { index, id, scope, status: 'chosen', reason } as const;
      this.#options.onProgress?.({ stage: 'learning', done: this.#done, total: this.#chosen.size, run });
    }
    return called;
  }

  async report(): Promise<ImportReport> {
    const documents = this.#rehearsal?.documents ?? this.#parts.documents;
    const places: GroupPlace[] = [];
    for (const [id, scope] of this.#groupScopes) {
      const stored = await documents.read({ scope, kind: 'failure', id });
      if (stored) places.push({ scope, id, count: stored.value.count });
    }
    const reader = new GroupReader(this.#parts);
    const chosen = Map.groupBy(this.#chosen.values(), ({ groupId }) => groupId);
    const groups: ImportReport['groups'] = [];
    for (const { scope, id } of places.sort(largestFirst)) {
      const stored = await documents.read({ scope, kind: 'failure', id });
      const group = stored && (await reader.read(stored, this.#rehearsal?.examplesOf(id)));
      if (group && groups.push({ ...group, chosen: (chosen.get(id) ?? []).map((each) => each.id) }) === maxReported)
        break;
    }
    const proposed = [];
    // A later run may have given a proposal the support that it lacked.
    for (const proposal of new Map(this.#learned.proposed.map((each) => [each.id, each])).values())
      if (await this.#parts.proposals.find(proposal.scope, proposal.id)) proposed.push(proposal);
    return {
      ...this.#learned,
      proposed,
      runs: this.#counts,
      groups,
      cost: this.#estimate.costOf(this.#calls, this.#scoring),
    };
  }

  #recordOf(recorded: RecordedRun, index: number): RunRecord {
    try {
      validate(recordedSchema, recorded, 'The run');
      const run = toRunRecord(this.#parts, { ...recorded, id: recorded.id ?? idOf(recorded) });
      return { ...run, imported: { isUndated: recorded.createdAt === undefined || undefined } };
    } catch (error) {
      if (!AceError.is(error)) throw error;
      throw new AceError(error.code, `The import stopped at run ${index + 1}. ${error.message}`, { cause: error });
    }
  }

  async #readOne(given: RunRecord): Promise<void> {
    const index = this.#counts.read++;
    const taken = await this.#take(given);
    const status: ImportStatus = taken ? this.#note(taken, index) : 'forgotten';
    const reason = status === 'skipped' ? taken?.run.learning.reason : undefined;
    this.#counts[status] += 1;
    const run = { index, id: given.id, scope: given.scope, status, reason };
    this.#options.onProgress?.({ stage: 'reading', done: index + 1, total: undefined, run });
  }

  async #take(given: RunRecord): Promise<Taken | undefined> {
    const { log, tenancy, tombstones, erase, settings } = this.#parts;
    const rehearsal = this.#rehearsal;
    let taken: Taken | undefined;
    const add = async (): Promise<{ run: RunRecord; known: boolean }> => {
      if (rehearsal?.isRepeat(given)) taken = { status: 'known', run: given, causes: [] };
      else if (rehearsal)
        taken = await takeIn({ runs: rehearsal.runs, documents: rehearsal.documents, settings }, given);
      else {
        await log.saveRun(given.scope, given.id);
        await tenancy.note(given);
        taken = await takeIn(this.#parts, given);
        await log.takeEarlyFeedback(given.scope, given.id);
      }
      return { run: taken.run, known: !!rehearsal || taken.status === 'known' };
    };
    return (await admit({ tombstones, add, erase }, given, !given.imported?.isUndated)) && taken;
  }

  #note(taken: Taken, index: number): Taken['status'] {
    const { run, causes } = taken;
    const {
      id,
      scope,
      createdAt,
      imported,
      learning: { groups = [] },
    } = run;
    const key = JSON.stringify([scope, id]);
    const status = taken.status === 'chosen' && this.#chosen.has(key) ? 'known' : taken.status;
    for (const { groupId } of groups) this.#groupScopes.set(groupId, scope);
    if (status !== 'known') this.#rehearsal?.note(taken);
    if (status === 'chosen' || status === 'skipped') {
      this.#estimate.add(run, causes, status === 'chosen');
      this.#reserves.note(taken, index);
    }
    if (status === 'chosen') {
      const groupId = groups.find((each) => each.key === imported?.chosenFor)?.groupId;
      this.#chosen.set(key, { index, id, scope, createdAt, groupId });
    }
    const isSuccess = hasSucceeded(run, this.#parts.settings.passScore) && !causes.some(({ call }) => call);
    if (isSuccess && !this.#rehearsal) this.#successes.add(run);
    return status;
  }

  /** Puts a chosen run in line, now that its success is known. */
  #release({ scope, id }: Chosen): Promise<RunRecord> {
    const { runs, settings } = this.#parts;
    return runs.update(scope, id, (run) => {
      if (run.learning.status !== 'pending' && run.learning.status !== 'failed') return run;
      const imported = run.imported && { ...run.imported, successId: this.#successes.nearestTo(run) };
      const [readyAt, dueAt] = [Date.now(), Date.now() + settings.settleMs];
      return withLearning({ ...run, imported }, { status: 'pending', reason: undefined, attempts: 0, readyAt, dueAt });
    });
  }

  #add(report: LearnReport): void {
    const { applied, rejected, proposed } = this.#learned;
    applied.push(...report.applied);
    rejected.push(...report.rejected);
    proposed.push(...report.proposed);
    for (const error of report.errors) this.#addError(error);
  }

  #addError(error: AceError): void {
    const { errors } = this.#learned;
    if (!errors.some(({ message }) => message === error.message)) errors.push(error);
  }

  async #finish({ index, id, scope }: Chosen): Promise<void> {
    const { status: stored, reason } = (await this.#parts.runs.read(scope, id))?.learning ?? {};
    const status =
      stored === undefined ? 'forgotten' : stored === 'learned' || stored === 'skipped' ? stored : 'failed';
    const why = status === 'failed' ? (reason ?? 'it was not reached, or another process took it up') : reason;
    this.#counts.chosen -= 1;
    this.#counts[status] += 1;
    const run = { index, id, scope, status, reason: why } as const;
    this.#options.onProgress?.({ stage: 'learning', done: ++this.#done, total: this.#chosen.size, run });
  }
}

export async function importRuns(
  parts: ImportParts,
  runs: RecordedRuns,
  given: ImportOptions = {},
): Promise<ImportReport> {
  const options = validate(optionsSchema, given, 'The configuration of the import');
  if (typeof runs !== 'object' || !(Symbol.iterator in Object(runs) || Symbol.asyncIterator in Object(runs)))
    throw new AceError('invalid-input', '`runs.import` takes a list of runs, or an iterable of them.');
  const job = new Import(parts, options);
  await job.read(runs);
  if (!options.dryRun) await job.learn();
  return job.report();
}
