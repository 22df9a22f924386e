import * as z from 'zod/mini';
import { AceError } from '../errors.ts';
import type { ReadParts } from '../failures/read-groups.ts';
import type { Reflector } from '../learning/reflector.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Store } from '../store/store.ts';
import { callbackSchema, validate } from '../validate.ts';
import { Estimate } from './estimate.ts';
import { type LessonParts, Lessons } from './lessons.ts';
import { type Chosen, Progress } from './progress.ts';
import { type ReadingParts, type RecordedRuns, readRuns } from './reading.ts';
import { Rehearsal } from './rehearsal.ts';
import { reportOf } from './report.ts';
import { type Member, Reserves } from './reserves.ts';
import { Scoring } from './scoring.ts';
import { Successes } from './successes.ts';
import type { ImportOptions, ImportReport } from './types.ts';

export type ImportParts = ReadingParts &
  LessonParts &
  ReadParts & {
    store: Store;
    reflector: Reflector;
    sampleSuccess(run: RunRecord): boolean;
  };

const optionsSchema = z.strictObject({
  dryRun: z.optional(z.boolean()),
  signal: z.optional(z.custom<AbortSignal>((value) => 'aborted' in Object(value), 'must be an AbortSignal')),
  onProgress: callbackSchema<NonNullable<ImportOptions['onProgress']>>(),
});

export async function importRuns(
  parts: ImportParts,
  runs: RecordedRuns,
  given: ImportOptions = {},
): Promise<ImportReport> {
  const { dryRun = false, signal, onProgress } = validate(optionsSchema, given, 'The configuration of the import');
  if (typeof runs !== 'object' || !(Symbol.iterator in Object(runs) || Symbol.asyncIterator in Object(runs)))
    throw new AceError('invalid-input', '`runs.import` takes a list of runs, or an iterable of them.');
  const [progress, estimate, reserves] = [new Progress(onProgress), new Estimate(parts), new Reserves(parts)];
  const job = {
    ...{ progress, estimate, reserves, signal },
    successes: new Successes(),
    scoring: new Scoring(parts, dryRun, (error) => progress.addError(error)),
    rehearsal: dryRun ? new Rehearsal(parts.store, parts.settings.name) : undefined,
  };
  const lessons = new Lessons(parts, job);

  async function callUp(members: Iterable<Member> | AsyncIterable<Member>): Promise<Chosen[]> {
    const called: Chosen[] = [];
    for await (const member of members) {
      if (!dryRun && !(await reserves.callUp(member))) continue;
      called.push(member);
      estimate.addChoice();
      progress.callUp(member);
    }
    return called;
  }

  await readRuns(parts, job, runs);
  await callUp(reserves.lastWords());
  if (!dryRun && (await lessons.learnFrom(progress.chosen)))
    await lessons.learnFrom(await callUp(reserves.forUntaught()));
  return reportOf(parts, job, lessons);
}
