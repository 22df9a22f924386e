import type { Ace } from '../ace.ts';
import { internalsOf } from '../internals.ts';
import type { RunRecord } from '../runs/types.ts';
import type { RunLesson, RunLessonQuery } from '../serving/run-lessons.ts';

/** The lessons that a run was sent, and then all others with the reason that it was not, from what was recorded then. */
export function lessonsOfRun(ace: Ace, run: RunRecord, query: RunLessonQuery): Promise<RunLesson[]> {
  return internalsOf(ace).lessonsOfRun(run, query);
}
