import type { Ace } from './ace.ts';
import { AceError } from './errors.ts';
import type { Survey } from './inspect/survey/types.ts';
import type { WorkerOptions } from './learning/worker.ts';
import type { Scope } from './playbook/types.ts';
import type { PolicyKeeper } from './policy/keeper.ts';
import type { BeginCallOptions, Call } from './recording/types.ts';
import type { Proposals } from './review/proposals.ts';
import type { Settings } from './settings.ts';
import type { Documents } from './store/documents.ts';
import type { PlaybookCache } from './store/playbook-cache.ts';
import type { Playbooks } from './store/playbooks.ts';
import type { Runs } from './store/runs.ts';
import type { EvaluateOptions, EvaluateReport, Example, TrainOptions, TrainReport } from './training/types.ts';
import type { TryChange, TryEstimate, TryOptions } from './trials/try-types.ts';

/**
 * What the functions that are given an `Ace` ask of it. It is an ordinary member, so that it survives a spread and a
 * proxy, and runs in the copy of core that made it.
 */
export interface Internals {
  beginCall<Context>(options: BeginCallOptions<Context>): Promise<Call>;
  train<Row extends Example, Output>(options: TrainOptions<Row, Output>): Promise<TrainReport<Row, Output>>;
  evaluate<Row extends Example, Output>(options: EvaluateOptions<Row, Output>): Promise<EvaluateReport<Row, Output>>;
  runWorker(options: WorkerOptions): Promise<void>;
  feedbackAs(userId: string): Pick<Ace, 'feedback' | 'withdrawFeedback'>;
  inspected(): Inspected;
}

/** The parts that `inspect/` reads. */
interface Inspected {
  cache: PlaybookCache;
  documents: Documents;
  playbooks: Playbooks;
  proposals: Proposals;
  runs: Runs;
  policy: Pick<PolicyKeeper, 'read' | 'override'>;
  settings: Pick<Settings, 'learning'>;
  survey(): Promise<Survey>;
  estimateTry(scope: Scope, change: TryChange, options: TryOptions): Promise<TryEstimate>;
}

export function assertAce(ace: Ace): void {
  if (ace?.['~internal']) return;
  throw new AceError('invalid-input', '`ace` must come from createAce. To wrap one, keep all its members: { ...ace }.');
}

function internalsOf(ace: Ace): Internals {
  assertAce(ace);
  return ace['~internal'] as Internals;
}

export const inspect = (ace: Ace): Inspected => internalsOf(ace).inspected();

/** Gives and withdraws feedback as an API key or an outside agent, whose word is kept apart from everyone else's. */
export function feedbackAs(ace: Ace, userId: string): Pick<Ace, 'feedback' | 'withdrawFeedback'> {
  return internalsOf(ace).feedbackAs(userId);
}

/**
 * All that an adapter needs: call it before each request to the model, add the call's `block`, and tell the call what
 * came back. It never rejects, and waits for the store only as `deadlineMs` allows.
 *
 * @example
 * const call = await beginCall(ace, { transcript: { entries: [{ role: 'user', parts: [question] }] } });
 * call.reply({ text: await callMyModel(call.block, question) });
 */
export function beginCall<Context = undefined>(ace: Ace, options: BeginCallOptions<Context>): Promise<Call> {
  return internalsOf(ace).beginCall(options);
}

/** Learns from examples on a copy of the playbook, and publishes the version that does best on validation. */
export async function train<Row extends Example, Output = string>(
  options: TrainOptions<Row, Output>,
): Promise<TrainReport<Row, Output>> {
  return internalsOf(options?.ace).train(options);
}

/** Scores the playbook as it is now. Nothing is stored and nothing is learned. */
export async function evaluate<Row extends Example, Output = string>(
  options: EvaluateOptions<Row, Output>,
): Promise<EvaluateReport<Row, Output>> {
  return internalsOf(options?.ace).evaluate(options);
}

/**
 * Learns from the runs that any process has stored, and keeps this one alive. It rejects only if it cannot start:
 * later failures are `error` events, and are tried again.
 *
 * @example
 * await runWorker({ ace: createAce({ name: 'support', model, store, learning: 'external' }), signal });
 */
export async function runWorker(options: WorkerOptions): Promise<void> {
  return internalsOf(options?.ace).runWorker(options);
}
