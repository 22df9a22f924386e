import pLimit from 'p-limit';
import { z } from 'zod';
import { engineOf } from '../engine/create-ace.ts';
import type { Engine } from '../engine/engine.ts';
import { scopeOrRoot } from '../engine/runs-api.ts';
import type { AceError } from '../errors.ts';
import type { Chain } from '../playbook/chain.ts';
import { validate } from '../validate.ts';
import { Copies, snapshotOf } from './copies.ts';
import { mean, scoreInterval } from './intervals.ts';
import { runTrial, type Task } from './trial.ts';
import type { EvaluateOptions, Evaluation, Example, Progress, RoleUsage } from './types.ts';

/** This many failures of the agent in a row mean that it is down, not that the rows are hard. */
const maxFailuresInARow = 5;

/** Gives a function to call with each row's error, if any. It throws once too many rows in a row have failed. */
export function outageWatch(limit = maxFailuresInARow): (error: AceError | undefined) => void {
  let failuresInARow = 0;
  return (error) => {
    // A reply that cannot be read is a wrong answer; only a call that fails points to an outage.
    failuresInARow = error && error.code !== 'unreadable-reply' ? failuresInARow + 1 : 0;
    if (failuresInARow >= limit) throw error;
  };
}

export const rowsSchema = z.array(z.object({ input: z.string() })).min(1, 'must hold at least one example');
export const evaluateSchema = z.object({
  examples: rowsSchema,
  metric: z.custom((value) => typeof value === 'function', 'must be a function'),
});

export async function openTask<Row extends Example, Output>(
  options: EvaluateOptions<Row, Output>,
): Promise<{ task: Task<Row, Output>; start: Chain }> {
  const copies = new Copies(engineOf(options.ace), scopeOrRoot(options.scope), options.signal);
  return { task: { ...options, copies }, start: snapshotOf(await copies.real.cache.fresh(copies.scope)) };
}

export function notify<Row extends Example, Output>(task: Task<Row, Output>, progress: Progress): void {
  task.copies.real.events.callSafely('`onProgress`', () => task.onProgress?.(progress));
}

/** Runs `work` on each item, several at once. After a failure it starts no more, and lets those in flight end. */
export async function inParallel<Item, Value>(
  engine: Engine,
  items: readonly Item[],
  work: (item: Item) => Promise<Value>,
): Promise<Value[]> {
  const failures: unknown[] = [];
  const values = await pLimit(engine.settings.concurrency).map(items, async (item) =>
    failures.length > 0 ? undefined : work(item).catch((error: unknown) => void failures.push(error)),
  );
  if (failures.length > 0) throw failures[0];
  return values as Value[];
}

export async function scoreRows<Row extends Example, Output>(
  task: Task<Row, Output>,
  playbook: Chain,
  examples: readonly Row[],
  phase: Progress['phase'],
): Promise<Evaluation<Row, Output>> {
  const engine = await task.copies.engineOn(playbook);
  let done = 0;
  const watch = outageWatch(Math.min(maxFailuresInARow, examples.length));
  const rows = await inParallel(engine, examples, async (example) => {
    const { row } = await runTrial(task, engine, example);
    watch(row.error);
    notify(task, { phase, done: ++done, total: examples.length });
    return row;
  });
  const scores = rows.map(({ score }) => score);
  return { score: mean(scores), interval: scoreInterval(scores), rows };
}

/** Scores the playbook as it is now. Nothing is stored and nothing is learned. */
export async function evaluate<Row extends Example, Output = string>(
  options: EvaluateOptions<Row, Output>,
): Promise<Evaluation<Row, Output> & { usage: RoleUsage }> {
  validate(evaluateSchema, options, 'The call of evaluate');
  const { task, start } = await openTask(options);
  return { ...(await scoreRows(task, start, options.examples, 'evaluation')), usage: task.copies.meter.usage };
}
