import type { Ace } from '../ace.ts';
import { inspect } from '../internals.ts';
import type { RunRecord } from '../runs/types.ts';
import { explainLessons, type RunLesson, type RunLessonQuery } from '../serving/run-lessons.ts';

/** The lessons that a run was sent, and then all others with the reason that it was not, from what was recorded then. */
export function lessonsOfRun(ace: Ace, run: RunRecord, query: RunLessonQuery): Promise<RunLesson[]> {
  return explainLessons(inspect(ace), run, query);
}
