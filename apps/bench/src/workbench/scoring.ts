import { type Ace, type EvaluateReport, evaluate, type Journal, type Score } from '@ace/core';
import type { Agent } from './agent.ts';
import { type Verdict, verdictOf } from './checker.ts';
import type { Task } from './data.ts';
import type { Call, Office } from './office.ts';

export type Usage = EvaluateReport['usage'];

export interface ScoredTask {
  task: Task;
  calls: Call[];
  verdict: Verdict;
  usage: Usage;
}

export interface Scoring {
  office: Office;
  agent: Agent;
  onScored(row: ScoredTask): void;
}

/** Both fail, but a wrong change has to be undone. The figures count only right tasks. */
const scores: Record<Verdict, Score> = {
  right: 1,
  'no-change': { score: 0.25, comment: 'The task was not done: no data was changed.' },
  'wrong-change': { score: 0, comment: 'The data was changed, but not as the task asked.' },
};

export const metricOf =
  (office: Office) =>
  ({ example, output }: { example: Task; output: Call[] }): Score =>
    scores[verdictOf(office, output, example.expected)];

/** Each row is saved as it ends. An outage throws and saves nothing, so it never counts as a wrong answer. */
export async function scoreTasks(
  { office, agent, onScored }: Scoring,
  ace: Ace,
  tasks: readonly Task[],
  journal: Journal,
): Promise<ScoredTask[]> {
  const scored: ScoredTask[] = [];
  for (const task of tasks) {
    let saved = await journal.get(task.input);
    if (!saved) {
      const { rows, usage } = await evaluate({ ace, examples: [task], generate: agent, metric: metricOf(office) });
      if (rows[0]?.error) throw rows[0].error;
      saved = JSON.stringify({ calls: rows[0]?.output, usage });
      await journal.set(task.input, saved);
    }
    const { calls, usage } = JSON.parse(saved) as Pick<ScoredTask, 'calls' | 'usage'>;
    const row = { task, calls, verdict: verdictOf(office, calls, task.expected), usage };
    scored.push(row);
    onScored(row);
  }
  return scored;
}
