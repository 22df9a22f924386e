import type { Engine } from '../engine/engine.ts';
import { isOutage } from '../engine/failures.ts';
import { reflectOn, reflectorInput } from '../engine/reflect.ts';
import { AceError } from '../errors.ts';
import { withLearning } from '../runs/record.ts';
import type { Reflection, RunRecord } from '../runs/types.ts';
import { runTrial, type Task } from './trial.ts';
import type { Example } from './types.ts';

/** Tries a failed example again with its lesson until that works. Gives the first run with the last lesson. */
export async function retryWithLesson<Row extends Example, Output>(
  task: Task<Row, Output>,
  engine: Engine,
  example: Row,
  run: RunRecord,
  rounds: number,
): Promise<RunRecord> {
  if (engine.roles.set.canReflectOn?.(reflectorInput(engine, run)) === false) return run;
  let reflection: Reflection | undefined;
  try {
    reflection = await reflectOn(engine, run);
    for (let round = 0; round < rounds && reflection.keyInsight; round += 1) {
      const lesson = reflection.keyInsight;
      const retry = await runTrial(task, engine, example, lesson);
      if (!retry.run || retry.row.score >= engine.settings.passScore) break;
      const next = await reflectOn(engine, retry.run, { lesson, status: 'failed' });
      if (next.keyInsight === lesson) break;
      // The votes are about the first try, which is the run that is kept.
      reflection = { ...next, bulletTags: reflection.bulletTags };
    }
  } catch (error) {
    if (!AceError.is(error) || error.role !== 'reflector' || isOutage(error)) throw error;
    engine.events.report(error);
  }
  return reflection ? withLearning({ ...run, reflection }, { reflectedSignals: run.learning.signals }) : run;
}
